"""A small network that scores the candidates of a document: its sentences, or its phrases.

A candidate is a row of features and a bag of words. The features and the sum of the words' vectors
feed one layer of ReLU units.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays, Floats, Ints, segment_sum

# Few enough that their units stay in the processor's cache.
ROWS_AT_ONCE = 512


class Inputs(NamedTuple):
    """features is (candidates, features). Candidate rows[e] has weights[e] of the word words[e]."""

    features: Floats
    rows: Ints
    words: Ints
    weights: Floats

    def take(self, kept: Ints) -> Inputs:
        renumbered = np.full(len(self.features), -1)
        renumbered[kept] = np.arange(len(kept))
        rows = renumbered[self.rows]
        inside = rows >= 0
        return Inputs(self.features[kept], rows[inside], self.words[inside], self.weights[inside])


class Ranker(NamedTuple):
    limits: Floats  # (2, features): an input far from those of training counts as one at the edge
    hidden: Floats  # (features, units)
    vectors: Floats  # (width, words)
    word_hidden: Floats  # (width, units)
    offset: Floats  # (units,)
    output: Floats  # (units,)

    @classmethod
    def stored(cls, arrays: Arrays, words: int) -> Ranker:
        """Raises ValueError unless the arrays fit together, as those of a damaged model may not."""
        ranker = cls(*(arrays[name].astype(np.float64) for name in cls._fields))
        (features, units), width = ranker.hidden.shape, len(ranker.vectors)
        matrices = [(2, features), (features, units), (width, words), (width, units)]
        if [array.shape for array in ranker] != [*matrices, (units,), (units,)]:
            raise ValueError("the ranker's arrays do not fit together")
        return ranker

    def arrays(self) -> Arrays:
        return {name: array.astype(np.float32) for name, array in self._asdict().items()}

    def __call__(self, inputs: Inputs) -> Floats:
        features, bags = inputs.features, self._bags(inputs)
        scores = np.empty(len(features))
        for start in range(0, len(scores), ROWS_AT_ONCE):
            some = slice(start, start + ROWS_AT_ONCE)
            units = self._units(self._limited(features[some]), bags[:, some])
            scores[some] = units @ self.output
        return scores

    def forward(self, inputs: Inputs) -> tuple[Floats, Floats, Floats]:
        """The features within their limits, the bags (width, candidates), and the units."""
        features, bags = self._limited(inputs.features), self._bags(inputs)
        return features, bags, self._units(features, bags)

    def _limited(self, features: Floats) -> Floats:
        raised = np.maximum(features, self.limits[0])  # twice as quick as np.clip
        return np.minimum(raised, self.limits[1], out=raised)

    def _bags(self, inputs: Inputs) -> Floats:
        features, rows, words, weights = inputs
        return np.array(
            [segment_sum(rows, row.take(words) * weights, len(features)) for row in self.vectors]
        )

    def _units(self, features: Floats, bags: Floats) -> Floats:
        units = features @ self.hidden
        units += bags.T @ self.word_hidden
        units += self.offset
        return np.maximum(units, 0, out=units)

    def backward(self, inputs: Inputs, layers: tuple[Floats, ...], at_scores: Floats) -> Arrays:
        """For all arrays but `limits`, from the gradient for each candidate's score."""
        features, bags, units = layers
        at_units = at_scores[:, None] * self.output * (units > 0)
        at_words = (self.word_hidden @ at_units.T)[:, inputs.rows] * inputs.weights
        at_vectors = np.array(
            [segment_sum(inputs.words, row, self.vectors.shape[1]) for row in at_words]
        )
        gradients = features.T @ at_units, at_vectors, bags @ at_units, at_units.sum(0)
        return dict(zip(self._fields[1:], (*gradients, at_scores @ units), strict=True))
