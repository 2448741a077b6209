"""Scores the tags of a word from the vectors of the five words around it."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of, owners
from trk.tagging.weights import Nodes

MARGIN = 6.0

REACH = 2
WINDOW = np.arange(-REACH, REACH + 1)
# BLAS rounds by the shape of a product, so all products have this many rows.
BLOCK = 192


def padded(items: Ints, bounds: Ints, outside: int) -> tuple[Ints, Ints]:
    """The items with REACH times `outside` around each sentence, and the new place of each."""
    places = np.arange(len(items)) + REACH * (owners(bounds) + 1)
    line = np.full(len(items) + REACH * len(bounds), outside)
    line[places] = items
    return line, places


def logits(arrays: Arrays, vectors: Floats, windows: Ints, contexts: Ints) -> Floats:
    """windows (words, 5) are rows of `vectors`. The result is (words, tags)."""
    size = len(windows)
    windows = np.pad(windows, ((0, -size % BLOCK), (0, 0))).reshape(-1, BLOCK, len(WINDOW))
    contexts = np.pad(contexts, (0, -size % BLOCK)).reshape(-1, BLOCK)
    scores = np.empty((len(windows), BLOCK, len(arrays["output_bias"])), np.float32)
    zeros = np.zeros((BLOCK, len(arrays["output"])), np.float32)
    for window, context, out in zip(windows, contexts, scores, strict=True):
        hidden = vectors.take(window, axis=0).reshape(BLOCK, -1) @ arrays["hidden"]
        hidden += arrays["context"].take(context, axis=0)
        np.matmul(np.maximum(hidden, zeros, out=hidden), arrays["output"], out=out)
    scores += arrays["output_bias"]
    return scores.reshape(-1, scores.shape[2])[:size]


def likely(logits: Floats) -> Nodes:
    """A node for each tag that is near enough to the word's best."""
    best = np.take_along_axis(logits, logits.argmax(axis=1)[:, None], axis=1)
    logits -= best
    cells = (logits.ravel() > -MARGIN).nonzero()[0]
    words, tags = np.divmod(cells, logits.shape[1])
    return Nodes(tags, np.exp(logits.take(cells)), bounds_of(np.bincount(words)))
