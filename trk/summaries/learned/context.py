"""The features that the second edition added: a sentence against its paragraph and its document."""

from itertools import pairwise

import numpy as np

from trk.arrays import (
    Array,
    Floats,
    positions,
    run_bounds,
    safe_divide,
    segment_ids,
    segment_sum,
    sizes_of,
)
from trk.text.documents import Batch
from trk.text.term_matrix import SENTENCE_BITS, TermMatrix

# Added to a sentence's length, or one lucky word would make the shortest ones stand out.
EXTRA_WORDS = 4
_MIXER = 0x2545F4914F6CDD1D


def paragraph_features(batch: Batch) -> list[Array]:
    bounds = np.append(batch.opens_block.nonzero()[0], len(batch))
    paragraph, place = segment_ids(bounds), positions(bounds)
    size = sizes_of(bounds)[paragraph]
    before = paragraph - paragraph[batch.text_bounds[batch.text_of]]
    return [place == 0, place == size - 1, *np.log1p([place, size, before])]


def neighbour_features(batch: Batch, features: list[Array]) -> Floats:
    """The same features of the sentence before and the one after, or 0 where the text has none."""
    own = np.array(features)
    both = np.zeros((2, *own.shape))
    same_text = batch.text_of[1:] == batch.text_of[:-1]
    both[0, :, 1:], both[1, :, :-1] = own[:, :-1] * same_text, own[:, 1:] * same_text
    return both.reshape(2 * len(own), -1)


def document_features(batch: Batch, features: list[Array]) -> list[Array]:
    """For each feature, its document's mean, and how many deviations the sentence is from that."""
    document, sizes = segment_ids(batch.bounds), sizes_of(batch.bounds)

    def mean(values: Array) -> Floats:
        return safe_divide(segment_sum(document, values, len(sizes)), sizes)[document]

    means = [*map(mean, features)]
    gaps = [values - usual for values, usual in zip(features, means, strict=True)]
    return [*means, *(gap / (np.sqrt(mean(gap * gap)) + 0.01) for gap in gaps)]


def consensus_features(batch: Batch, rarities: Floats) -> list[Array]:
    """How much the document uses the sentence's terms. `rarities` are those of the columns."""
    matrix = batch.shared(TermMatrix)
    others = (matrix.frequencies - 1) / matrix.sizes
    by_term = others, np.sqrt(others), rarities, rarities * np.log(matrix.frequencies)
    return [
        segment_sum(matrix.sentences, values.take(matrix.columns), len(batch))
        / (batch.word_counts + EXTRA_WORDS)
        for values in by_term
    ]


def pair_features(batch: Batch) -> Floats:
    """How often the document repeats its word pairs that hold 0, 1 and 2 terms: (3, sentences)."""
    terms, sentence_of = batch.terms, segment_ids(batch.word_bounds)
    # One integer holds a hash of the pair, then its kind, then its sentence, so that a plain sort
    # brings equal pairs together. A sentence's last word is paired with nothing.
    following = np.append(terms[1:], terms[:1])
    following[batch.word_bounds[1:][batch.word_counts > 0] - 1] = 0
    keys = (terms * _MIXER + following) * _MIXER & -4 << SENTENCE_BITS
    keys |= ((terms > 0).astype(np.int64) + (following > 0)) << SENTENCE_BITS | sentence_of
    bounds = batch.word_bounds[batch.bounds]
    for start, end in pairwise(bounds.tolist()):
        keys[start:end].sort()
    counts = sizes_of(run_bounds(keys >> SENTENCE_BITS, segment_ids(bounds)))
    repeated = counts[counts > 1]
    kinds, sentences = np.divmod(
        keys[(counts > 1).repeat(counts)] & (4 << SENTENCE_BITS) - 1, 1 << SENTENCE_BITS
    )
    totals = segment_sum(
        kinds * len(batch) + sentences, np.log(repeated).repeat(repeated), 3 * len(batch)
    )
    return totals.reshape(3, -1) / (batch.word_counts + EXTRA_WORDS)
