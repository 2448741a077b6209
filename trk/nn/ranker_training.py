"""Fits a ranker by Adam, with a rate that falls to 0."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from trk.arrays import Floats, Ints, bounds_of
from trk.nn.optimizers import Adam
from trk.nn.ranker import Inputs, Ranker
from trk.nn.ranking_loss import ranking_gradient

UNITS = 64
WORD_WIDTH = 4
DOCUMENTS_A_STEP = 16
MAX_CANDIDATES = 400  # of one document in one step
LEARNING_RATE = 8e-3
WEIGHT_DECAY, SQUARE_DECAY = 0.05, 0.995
# Added to Adam's divisor for word vectors, so that a rare word moves little.
WORD_EPSILON = 3e-3
# This share of documents is seen with no words, so that other languages are scored well too.
WORDLESS_SHARE = 0.15
WORD_DROPOUT = 0.2
MAX_DEVIATIONS = 6


class TrainingExample(NamedTuple):
    """One document, and the data set that it is from.

    For each candidate, `targets` is its worth, which is above 0 for some, and `costs` is the share
    of the budget that it would take.
    """

    inputs: Inputs
    targets: Floats
    costs: Floats
    source: str


def fit_ranker(
    training_set: Sequence[TrainingExample],
    words: int,
    epochs: int,
    seed: int,
    progress: Callable[[int, int], None],
    width: int = WORD_WIDTH,
) -> Ranker:
    random = np.random.default_rng(seed)
    features = np.vstack([example.inputs.features for example in training_set])
    mean, spread = features.mean(axis=0), features.std(axis=0)
    scale = 1 / np.where(spread > 1e-6, spread, np.inf)  # a feature that never varied is ignored
    weights = untrained(len(mean), words, random, width)._asdict()
    limits = weights.pop("limits")
    word_optimizer = Adam({"vectors": weights.pop("vectors")}, SQUARE_DECAY, WORD_EPSILON)
    optimizer = Adam(weights, SQUARE_DECAY, 1e-8)
    ranker = Ranker(limits, **optimizer.weights, **word_optimizer.weights)
    # A small source is drawn more often than its size says, so that no genre drowns another.
    sizes = Counter(example.source for example in training_set)
    chances = np.array([sizes[example.source] ** -0.5 for example in training_set])
    steps = epochs * max(len(training_set) // DOCUMENTS_A_STEP, 10)
    for step in range(1, steps + 1):
        drawn = random.choice(len(training_set), DOCUMENTS_A_STEP, p=chances / chances.sum())
        inputs, *goal = _minibatch([training_set[i] for i in drawn], random)
        layers = ranker.forward(inputs._replace(features=(inputs.features - mean) * scale))
        at_scores = ranking_gradient(layers[-1] @ ranker.output, *goal)
        gradients = ranker.backward(inputs, layers, at_scores)
        rate = LEARNING_RATE * min(1, step / 30) * (1 - step / steps)
        for each in (optimizer, word_optimizer):
            each.step(gradients, rate, WEIGHT_DECAY)
        progress(step, steps)
    # Folded into the first layer, the scaling costs nothing in use.
    hidden = ranker.hidden * scale[:, None]
    offset = ranker.offset - mean @ hidden
    return ranker._replace(limits=mean + limits * spread, hidden=hidden, offset=offset)


def untrained(
    features: int, words: int, random: np.random.Generator, width: int = WORD_WIDTH
) -> Ranker:
    return Ranker(
        limits=np.outer([-MAX_DEVIATIONS, MAX_DEVIATIONS], np.ones(features)),
        hidden=random.normal(0, features**-0.5, (features, UNITS)),
        vectors=np.zeros((width, words)),
        word_hidden=random.normal(0, 0.3, (width, UNITS)),
        offset=np.zeros(UNITS),
        output=random.normal(0, 0.1 / UNITS**0.5, UNITS),
    )


def _minibatch(
    examples: list[TrainingExample], random: np.random.Generator
) -> tuple[Inputs, Floats, Floats, Ints]:
    """The examples of one step, end to end: inputs, shares of targets, costs and bounds."""
    parts, shares, all_costs, first = [], [], [], 0
    for inputs, targets, costs, _ in examples:
        if len(targets) > MAX_CANDIDATES:
            kept = random.choice(len(targets), MAX_CANDIDATES, replace=False)
            inputs, targets = inputs.take(kept), targets[kept] + 1e-9
            costs = costs[kept] * len(costs) / MAX_CANDIDATES
        seen = (random.random(len(inputs.rows)) > WORD_DROPOUT) & (random.random() > WORDLESS_SHARE)
        weights = inputs.weights * seen / (1 - WORD_DROPOUT)
        parts.append(inputs._replace(rows=inputs.rows + first, weights=weights))
        shares.append(targets / targets.sum())
        all_costs.append(costs * max(1, 2 / costs.sum()))  # a choice is of half at most
        first += len(targets)
    joined = Inputs(*map(np.concatenate, zip(*parts, strict=True)))
    return joined, np.concatenate(shares), np.concatenate(all_costs), bounds_of([*map(len, shares)])
