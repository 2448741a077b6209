"""Fits a scorer by Adam, with a rate that falls to 0."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from trk.arrays import Floats, Ints, bounds_of
from trk.scoring.loss import errors
from trk.scoring.network import Evidence, Scorer

UNITS = 64
WORD_WIDTH = 4
DOCUMENTS_A_STEP = 16
MAX_CANDIDATES = 400  # of one document in one step
LEARNING_RATE = 8e-3
WEIGHT_DECAY = 0.05
# Added to Adam's divisor for word vectors, so that a rare word moves little.
WORD_DAMPER = 3e-3
# This share of documents is seen with no words, so that other languages are scored well too.
WORDLESS_SHARE = 0.15
WORD_DROPOUT = 0.2
MAX_DEVIATIONS = 6


class Lesson(NamedTuple):
    """One document, and the data set that it is from.

    For each candidate, `credit` is its worth, which is above 0 for some, and `costs` is the share
    of the budget that it would take.
    """

    evidence: Evidence
    credit: Floats
    costs: Floats
    source: str


def fit_scorer(
    lessons: Sequence[Lesson],
    words: int,
    epochs: int,
    seed: int,
    progress: Callable[[int, int], None],
) -> Scorer:
    random = np.random.default_rng(seed)
    signals = np.vstack([lesson.evidence.signals for lesson in lessons])
    mean, spread = signals.mean(axis=0), signals.std(axis=0)
    scale = 1 / np.where(spread > 1e-6, spread, np.inf)  # a signal that never varied is ignored
    scorer = untrained(len(mean), words, random)
    # A small source is drawn more often than its size says, so that no genre drowns another.
    sizes = Counter(lesson.source for lesson in lessons)
    chances = np.array([sizes[lesson.source] ** -0.5 for lesson in lessons])
    moments = [np.zeros((2, *array.shape)) for array in scorer[1:]]
    steps = epochs * max(len(lessons) // DOCUMENTS_A_STEP, 10)
    for step in range(1, steps + 1):
        drawn = random.choice(len(lessons), DOCUMENTS_A_STEP, p=chances / chances.sum())
        evidence, *goal = _together([lessons[i] for i in drawn], random)
        layers = scorer.layers(evidence._replace(signals=(evidence.signals - mean) * scale))
        gradients = scorer.gradients(evidence, layers, errors(layers[-1] @ scorer.output, *goal))
        rate = LEARNING_RATE * min(1, step / 30) * (1 - step / steps)
        for array, gradient, (drift, square) in zip(scorer[1:], gradients, moments, strict=True):
            drift += 0.1 * (gradient - drift)
            square += 0.005 * (gradient**2 - square)
            damper = WORD_DAMPER if array is scorer.vectors else 1e-8
            array *= 1 - rate * WEIGHT_DECAY
            array -= rate * drift / (np.sqrt(square / (1 - 0.995**step)) + damper)
        progress(step, steps)
    # Folded into the first layer, the scaling costs nothing in use.
    hidden = scorer.hidden * scale[:, None]
    limits = mean + scorer.limits * spread
    return scorer._replace(limits=limits, hidden=hidden, offset=scorer.offset - mean @ hidden)


def untrained(signals: int, words: int, random: np.random.Generator) -> Scorer:
    return Scorer(
        limits=np.outer([-MAX_DEVIATIONS, MAX_DEVIATIONS], np.ones(signals)),
        hidden=random.normal(0, signals**-0.5, (signals, UNITS)),
        vectors=np.zeros((WORD_WIDTH, words)),
        word_hidden=random.normal(0, 0.3, (WORD_WIDTH, UNITS)),
        offset=np.zeros(UNITS),
        output=random.normal(0, 0.1 / UNITS**0.5, UNITS),
    )


def _together(
    lessons: list[Lesson], random: np.random.Generator
) -> tuple[Evidence, Floats, Floats, Ints]:
    """The lessons of one step, end to end: evidence, shares of credit, costs and bounds."""
    parts, shares, all_costs, first = [], [], [], 0
    for evidence, credit, costs, _ in lessons:
        if len(credit) > MAX_CANDIDATES:
            kept = random.choice(len(credit), MAX_CANDIDATES, replace=False)
            evidence, credit = evidence.take(kept), credit[kept] + 1e-9
            costs = costs[kept] * len(costs) / MAX_CANDIDATES
        seen = (random.random(len(evidence.rows)) > WORD_DROPOUT) & (
            random.random() > WORDLESS_SHARE
        )
        weights = evidence.weights * seen / (1 - WORD_DROPOUT)
        parts.append(evidence._replace(rows=evidence.rows + first, weights=weights))
        shares.append(credit / credit.sum())
        all_costs.append(costs * max(1, 2 / costs.sum()))  # a choice is of half at most
        first += len(credit)
    joined = Evidence(*map(np.concatenate, zip(*parts, strict=True)))
    return joined, np.concatenate(shares), np.concatenate(all_costs), bounds_of([*map(len, shares)])
