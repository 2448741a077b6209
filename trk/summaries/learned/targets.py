"""What each sentence would add to a summary, judged by the references: the target of training."""

import numpy as np
from scipy.special import gammaincc

from trk.arrays import Floats, Ints, segment_ids, segment_sum
from trk.summaries.learned.context import EXTRA_WORDS
from trk.text.documents import Batch, Document

# The distances between two words that make a gram, and its worth: as in ROUGE-1, -2 and -SU4.
GRAMS = [((0,), 1.0), ((1,), 2.0), ((2, 3, 4, 5), 0.2)]


def sentence_targets(document: Document, references: list[str]) -> Floats:
    """Expected matches a word: (sentences,).

    A gram earns nothing when the rest of the summary is likely to hold it already, as with "the".
    """
    bounds = document.batch.word_bounds[document.span.start : document.span.stop + 1]
    terms, sentence_of = document.batch.terms[bounds[0] : bounds[-1]], segment_ids(bounds)
    wanted = Batch(references, document.language)
    each_reference = np.split(wanted.terms, wanted.word_bounds[wanted.text_bounds[1:-1]])
    targets = np.zeros(len(document))
    for distances, worth in GRAMS:
        keys, starts = _grams(terms, distances)
        grams, gram, counts = np.unique(keys, return_inverse=True, return_counts=True)
        gain = np.zeros(len(grams))
        for reference in each_reference:
            needed, times = np.unique(_grams(reference, distances)[0], return_counts=True)
            _, here, there = np.intersect1d(grams, needed, assume_unique=True, return_indices=True)
            elsewhere = (counts[here] - 1) * min(len(reference) / max(len(terms), 1), 0.5)
            gain[here] += gammaincc(times[there], elsewhere)  # P(Poisson(elsewhere) < times)
        gram, sentence = np.divmod(
            np.unique(gram * len(targets) + sentence_of[starts]), len(targets)
        )
        targets += worth * segment_sum(sentence, gain[gram], len(targets))
    return targets / (np.diff(bounds) + EXTRA_WORDS)


def _grams(terms: Ints, distances: tuple[int, ...]) -> tuple[Ints, Ints]:
    """A number for each pair of terms at one of the distances, and where the pair starts."""
    starts = [np.arange(len(terms) - distance) for distance in distances]
    keys = [terms[s] * 1_000_003 + terms[s + d] for s, d in zip(starts, distances, strict=True)]
    return np.concatenate(keys), np.concatenate(starts)
