"""A small network that scores the candidates of a document: its sentences, or its phrases.

A candidate is a row of signals and a bag of words. The words' vectors are summed, joined to the
signals, and passed through one layer of ReLU units. Training moves the softmax of a document's
scores toward its candidates' shares of the credit (ListNet; Cao et al. 2007).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of, sums

UNITS = 64
WORD_WIDTH = 4
DOCUMENTS_A_STEP = 16
MAX_CANDIDATES_A_STEP = 400
LEARNING_RATE = 8e-3
WEIGHT_DECAY = 0.05
# Added to Adam's divisor for word vectors, so that a rare word moves little.
WORD_DAMPER = 3e-3
# This share of documents is seen with no words, so that other languages are scored well too.
WORDLESS_SHARE = 0.15
WORD_DROPOUT = 0.2
MAX_DEVIATIONS = 6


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


class Lesson(NamedTuple):
    """One document: its candidates, the credit that each earns, and the data set it is from."""

    evidence: Evidence
    credit: Floats
    source: str


class Scorer:
    def __init__(self, arrays: Arrays) -> None:
        self.mean, self.spread, self.hidden, self.offset, self.output, self.vectors = (
            arrays[name].astype(np.float64) for name in _NAMES
        )

    def check(self, vocabulary: int) -> None:
        """Raise ValueError unless the arrays fit together, as those of a damaged model may not."""
        signals, units = len(self.mean), len(self.offset)
        shapes = [
            (signals,),
            (signals,),
            (signals + WORD_WIDTH, units),
            (units,),
            (units,),
            (WORD_WIDTH, vocabulary),
        ]
        if [getattr(self, name).shape for name in _NAMES] != shapes:
            raise ValueError("the scorer's arrays do not fit together")

    def __call__(self, evidence: Evidence) -> Floats:
        return self._layers(evidence)[1] @ self.output

    def _layers(self, evidence: Evidence) -> tuple[Floats, Floats]:
        signals, rows, words, weights = evidence
        inputs = np.empty((len(signals), len(self.hidden)))
        scaled = np.divide(signals - self.mean, self.spread, out=inputs[:, :-WORD_WIDTH])
        scaled.clip(-MAX_DEVIATIONS, MAX_DEVIATIONS, out=scaled)
        for column, vector in enumerate(self.vectors, -WORD_WIDTH):
            inputs[:, column] = sums(rows, vector.take(words) * weights, len(signals))
        units = inputs @ self.hidden
        units += self.offset
        return inputs, np.maximum(units, 0, out=units)

    def gradients(self, evidence: Evidence, targets: Floats, bounds: Ints) -> list[Floats]:
        """Of the mean cross-entropy over documents, for hidden, offset, output and vectors."""
        inputs, units = self._layers(evidence)
        errors = (softmax(units @ self.output, bounds) - targets) / (len(bounds) - 1)
        at_units = errors[:, None] * self.output * (units > 0)
        at_words = (self.hidden[-WORD_WIDTH:] @ at_units.T)[:, evidence.rows] * evidence.weights
        at_vectors = [sums(evidence.words, row, self.vectors.shape[1]) for row in at_words]
        return [inputs.T @ at_units, at_units.sum(axis=0), errors @ units, np.array(at_vectors)]


_NAMES = ("mean", "spread", "hidden", "offset", "output", "vectors")


def softmax(scores: Floats, bounds: Ints) -> Floats:
    """Within each group, of which none is empty."""
    sizes = np.diff(bounds)
    shares = np.exp(scores - np.maximum.reduceat(scores, bounds[:-1]).repeat(sizes))
    return shares / np.add.reduceat(shares, bounds[:-1]).repeat(sizes)


def fit_scorer(
    lessons: Sequence[Lesson],
    vocabulary: int,
    epochs: int,
    seed: int,
    progress: Callable[[int, int], None],
) -> Arrays:
    """Adam, with a rate that falls to 0. Every lesson has some credit."""
    random = np.random.default_rng(seed)
    scorer = _untrained(
        np.vstack([lesson.evidence.signals for lesson in lessons]), vocabulary, random
    )
    # A small source is drawn more often than its size says, so that no genre drowns another.
    sizes = Counter(lesson.source for lesson in lessons)
    chances = np.array([sizes[lesson.source] ** -0.5 for lesson in lessons])
    parameters = [scorer.hidden, scorer.offset, scorer.output, scorer.vectors]
    means, squares = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    steps = max(epochs * len(lessons) // DOCUMENTS_A_STEP, 10 * epochs)
    for step in range(1, steps + 1):
        drawn = random.choice(len(lessons), DOCUMENTS_A_STEP, p=chances / chances.sum())
        gradients = scorer.gradients(*_together([lessons[i] for i in drawn], random))
        rate = LEARNING_RATE * min(1, step / 30) * (1 - step / steps)
        for parameter, gradient, mean, square in zip(
            parameters, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient**2 - square)
            damper = WORD_DAMPER if parameter is scorer.vectors else 1e-8
            parameter *= 1 - rate * WEIGHT_DECAY
            parameter -= rate * mean / (np.sqrt(square / (1 - 0.995**step)) + damper)
        progress(step, steps)
    return {name: getattr(scorer, name).astype(np.float32) for name in _NAMES}


def _untrained(signals: Floats, vocabulary: int, random: np.random.Generator) -> Scorer:
    width = signals.shape[1]
    scales = np.array([width**-0.5] * width + [0.3] * WORD_WIDTH)
    spread = signals.std(axis=0)
    arrays = [
        signals.mean(axis=0),
        np.where(spread > 1e-6, spread, np.inf),  # a signal that never varied is ignored
        random.normal(size=(len(scales), UNITS)) * scales[:, None],
        np.zeros(UNITS),
        random.normal(0, 0.1 / UNITS**0.5, UNITS),
        np.zeros((WORD_WIDTH, vocabulary)),
    ]
    return Scorer(dict(zip(_NAMES, arrays, strict=True)))


def _together(lessons: list[Lesson], random: np.random.Generator) -> tuple[Evidence, Floats, Ints]:
    """The lessons of one step, end to end, with their targets and bounds."""
    parts, targets, first = [], [], 0
    for evidence, credit, _ in lessons:
        if len(credit) > MAX_CANDIDATES_A_STEP:
            kept = random.choice(len(credit), MAX_CANDIDATES_A_STEP, replace=False)
            evidence, credit = evidence.take(kept), credit[kept] + 1e-9
        seen = random.random(len(evidence.rows)) > WORD_DROPOUT
        weights = evidence.weights * seen * (random.random() > WORDLESS_SHARE) / (1 - WORD_DROPOUT)
        parts.append(evidence._replace(rows=evidence.rows + first, weights=weights))
        targets.append(credit / credit.sum())
        first += len(credit)
    joined = Evidence(*map(np.concatenate, zip(*parts, strict=True)))
    return joined, np.concatenate(targets), bounds_of([*map(len, targets)])
