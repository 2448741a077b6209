"""Supervised TextRank (Cruz, Troyano and Enríquez 2006): an edge weighs P(w|t)·P(t|t')."""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays, Bools, Floats, Ints, bounds_of, safe_divide
from trk.formats.model import pack_strings, unpack_strings
from trk.learning import Progress
from trk.tagging.hmm import stacking
from trk.tagging.lattice import Lattice
from trk.tagging.sentences import Examples, Sentences
from trk.tagging.weights import Nodes, TagWeights

FOLDS = 10
# Two unknown words in a row are joined by the square of this many edges.
MAX_UNKNOWN_TAGS = 128


class Counts(NamedTuple):
    """`lexicon` has P(w|t) for each known word's tags, then a last word for all unknown ones."""

    numbers: dict[str, int]
    lexicon: Nodes
    arrays: Arrays


def weigh(sentences: Sentences, counts: Counts) -> TagWeights:
    """The paper's method: HMM probabilities as edge weights, and a tree over both walks."""
    unknown = len(counts.numbers)
    numbers = np.array([counts.numbers.get(word, unknown) for word in sentences.types])
    weights = _weights(numbers[sentences.type_of], counts.lexicon, counts.arrays)
    return weights._replace(combine=partial(stacking.decide, counts.arrays))


def prepare(arrays: Arrays) -> Counts:
    numbers = {word: i for i, word in enumerate(unpack_strings(arrays["words"]))}
    stacking.check(arrays)
    return Counts(numbers, _lexicon(arrays), arrays)


def fit(examples: Examples, *, seed: int, progress: Progress) -> Arrays:
    """The tree learns from walks over held-out folds, or it would never meet an unknown word."""
    proposals, answers = [], []
    folds = examples.folds(FOLDS).tolist()
    for done, (first, last) in enumerate(pairwise(folds)):
        progress(done, len(folds))
        held_out = slice(*examples.bounds[[first, last]])
        kept = np.ones(len(examples), bool)
        kept[held_out] = False
        arrays = _estimate(examples, kept)
        weights = _weights(examples.type_of[held_out], _lexicon(arrays), arrays)
        lattice = Lattice(weights, examples.bounds[first : last + 1] - held_out.start)
        proposals.append(stacking.proposals(lattice.walk(False), lattice.walk(True)))
        answers.append(examples.tags[held_out][lattice.ambiguous])
    tree = stacking.fit(np.vstack(proposals), np.hstack(answers), len(examples.tagset), seed)
    progress(len(folds), len(folds))
    everything = np.ones(len(examples), bool)
    return _estimate(examples, everything) | tree | {"words": pack_strings(examples.types)}


def _estimate(examples: Examples, kept: Bools) -> Arrays:
    """P(w|t) = C(w, t) / C(t) and P(t|t') = C(t', t) / C(t'), over the `kept` words."""
    size, tags = len(examples.tagset), examples.tags[kept]
    pairs, counts = np.unique(examples.type_of[kept] * size + tags, return_counts=True)
    words, word_tags = np.divmod(pairs, size)
    totals = np.bincount(tags, minlength=size)
    unknown_tags = np.arange(min(size, MAX_UNKNOWN_TAGS))

    def following(neighbours: Ints) -> Floats:
        bigrams = np.bincount(neighbours[kept] * size + tags, minlength=(size + 1) * size)
        bigrams = bigrams.reshape(size + 1, size)
        return safe_divide(bigrams, np.append(totals, bigrams[-1].sum())[:, None])

    forward, inverse = map(following, examples.neighbours())
    sizes = np.bincount(words, minlength=len(examples.types))
    return {
        "tags": np.append(word_tags, unknown_tags),
        "emissions": np.append(counts / totals[word_tags], np.ones(len(unknown_tags))),
        "bounds": bounds_of(np.append(sizes, len(unknown_tags))),
        "forward": forward,
        "inverse": inverse,
    }


def _lexicon(arrays: Arrays) -> Nodes:
    return Nodes(arrays["tags"], arrays["emissions"], arrays["bounds"])


def _weights(numbers: Ints, lexicon: Nodes, arrays: Arrays) -> TagWeights:
    is_known = lexicon.bounds[numbers + 1] > lexicon.bounds[numbers]
    nodes = lexicon.of_words(np.where(is_known, numbers, len(lexicon.bounds) - 2))
    return TagWeights(nodes, arrays["forward"], arrays["inverse"], even_restart=True)
