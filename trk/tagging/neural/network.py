"""Scores the tags of a word from the vectors of the five words around it.

BLAS rounds a row differently by its place in a matrix, which would let a sentence's tags depend on
its batch. So inputs are whole numbers and weights lie on a grid, and no sum is ever rounded.
"""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of, segment_ids
from trk.tagging.weights import Nodes

REACH = 2
WINDOW = np.arange(-REACH, REACH + 1)
# The largest whole number that a layer takes in, and what 1 stands for among the hidden units.
MAX_INPUT = 1023
HIDDEN_STEP = 1 / 32
# A tag whose logit is this far behind the word's best gets no node: no walk would make it win.
MARGIN = 4.0
# As many words as keep the hidden layer in the processor's cache.
WORDS_AT_ONCE = 256


def padded(items: Ints, bounds: Ints, outside: int) -> tuple[Ints, Ints]:
    """The items with REACH times `outside` around each sentence, and the new place of each."""
    places = np.arange(len(items)) + REACH * (segment_ids(bounds) + 1)
    line = np.full(len(items) + REACH * len(bounds), outside)
    line[places] = items
    return line, places


def embed(arrays: Arrays, rows: Ints) -> Floats:
    """Each type's vector, from its rows (features, types). One more stands for no word."""
    total = np.tile(arrays["base"], (rows.shape[1] + 1, 1))
    total[-1] = arrays["outside"]
    for feature in rows:
        total[:-1] += arrays["vectors"].take(feature, axis=0)
    return total.astype(np.float32).clip(-MAX_INPUT, MAX_INPUT)


def hidden_units(arrays: Arrays, vectors: Floats, windows: Ints, contexts: Ints) -> Ints:
    """windows (words, 5) are rows of `vectors`, and contexts is (kinds, words)."""
    units = np.empty((len(windows), arrays["hidden"].shape[1]), np.int16)
    for some in _chunks(len(windows)):
        inputs = vectors.take(windows[some], axis=0)
        hidden = inputs.reshape(len(inputs), -1) @ arrays["hidden"]
        for context in contexts[:, some]:
            hidden += arrays["context"].take(context, axis=0)
        units[some] = np.rint(hidden.clip(0, MAX_INPUT, out=hidden), out=hidden)
    return units


def likely_tags(arrays: Arrays, units: Ints) -> Nodes:
    """From the words' `hidden_units`."""
    logits = np.empty((len(units), len(arrays["output_bias"])), np.float32)
    for some in _chunks(len(units)):
        np.matmul(units[some].astype(np.float32), arrays["output"], out=logits[some])
    logits += arrays["output_bias"]
    logits -= logits[np.arange(len(logits)), logits.argmax(axis=1), None]
    cells = (logits.ravel() > -MARGIN).nonzero()[0]
    words, tags = np.divmod(cells, logits.shape[1])
    return Nodes(tags, np.exp(logits.take(cells)), bounds_of(np.bincount(words)))


def _chunks(words: int) -> list[slice]:
    return [slice(first, first + WORDS_AT_ONCE) for first in range(0, words, WORDS_AT_ONCE)]
