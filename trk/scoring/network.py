"""A small network that scores the candidates of a document: its sentences, or its phrases.

A candidate is a row of signals and a bag of words. The signals and the sum of the words' vectors
feed one layer of ReLU units.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays, Floats, Ints, sums


class Evidence(NamedTuple):
    """signals is (candidates, signals). Candidate rows[e] has weights[e] of the word words[e]."""

    signals: Floats
    rows: Ints
    words: Ints
    weights: Floats

    def take(self, kept: Ints) -> Evidence:
        renumbered = np.full(len(self.signals), -1)
        renumbered[kept] = np.arange(len(kept))
        rows = renumbered[self.rows]
        inside = rows >= 0
        return Evidence(self.signals[kept], rows[inside], self.words[inside], self.weights[inside])


class Scorer(NamedTuple):
    limits: Floats  # (2, signals): an input far from those of training counts as one at the edge
    hidden: Floats  # (signals, units)
    vectors: Floats  # (width, words)
    word_hidden: Floats  # (width, units)
    offset: Floats  # (units,)
    output: Floats  # (units,)

    @classmethod
    def stored(cls, arrays: Arrays, words: int) -> Scorer:
        """Raises ValueError unless the arrays fit together, as those of a damaged model may not."""
        scorer = cls(*(arrays[name].astype(np.float64) for name in cls._fields))
        (signals, units), width = scorer.hidden.shape, len(scorer.vectors)
        shapes = [
            (2, signals),
            (signals, units),
            (width, words),
            (width, units),
            (units,),
            (units,),
        ]
        if [array.shape for array in scorer] != shapes:
            raise ValueError("the scorer's arrays do not fit together")
        return scorer

    def arrays(self) -> Arrays:
        return {name: array.astype(np.float32) for name, array in self._asdict().items()}

    def __call__(self, evidence: Evidence) -> Floats:
        return self.layers(evidence)[-1] @ self.output

    def layers(self, evidence: Evidence) -> tuple[Floats, Floats, Floats]:
        """The signals within their limits, the bags (width, candidates), and the units."""
        signals, rows, words, weights = evidence
        signals = signals.clip(*self.limits)
        bags = np.array(
            [sums(rows, row.take(words) * weights, len(signals)) for row in self.vectors]
        )
        units = signals @ self.hidden
        units += bags.T @ self.word_hidden
        units += self.offset
        return signals, bags, np.maximum(units, 0, out=units)

    def gradients(
        self, evidence: Evidence, layers: tuple[Floats, ...], errors: Floats
    ) -> list[Floats]:
        """For all arrays but `limits`, from the gradient for each candidate's score."""
        signals, bags, units = layers
        at_units = errors[:, None] * self.output * (units > 0)
        at_words = (self.word_hidden @ at_units.T)[:, evidence.rows] * evidence.weights
        at_vectors = np.array(
            [sums(evidence.words, row, self.vectors.shape[1]) for row in at_words]
        )
        return [signals.T @ at_units, at_vectors, bags @ at_units, at_units.sum(0), errors @ units]
