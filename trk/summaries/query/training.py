"""Fits the question weighting through the walk, so that PageRank falls on the evidence.

The loss is the cross-entropy between the scores and each sentence's evidence per word.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Arrays, Floats, bounds_of, segment_ids
from trk.errors import TrkError
from trk.learning import Example, Progress
from trk.nn.optimizers import Adam
from trk.summaries.query.features import FEATURES, PreparedDocument
from trk.summaries.query.weighting import BACK, DAMPING, FORWARD, OUTPUTS, WalkNetwork
from trk.text.documents import Document

UNITS, STEPS, RATE, DECAY = 64, 2500, 0.02, 7e-4
# A data set's share of a step is this power of its size, so that a small one counts but is not
# learned by heart.
QUESTIONS_A_STEP, SIZE_POWER, STEPS_A_QUESTION = 48, 0.45, 5
# Whether evidence is marked by the sentence or by the passage is the habit of a data set. These
# shares of each target go to its best sentence and to its whole paragraphs, so that the network
# offers first the one and then the other in any kind of text.
SENTENCE_SHARE, PARAGRAPH_SHARE = 0.1, 0.1


class Question(NamedTuple):
    features: Floats  # (FEATURES, sentences)
    target: Floats  # (sentences,) sums to 1


def train_network(examples: Iterable[Example], seed: int, progress: Progress) -> WalkNetwork:
    """An example's answers are its questions: each a query, and its evidence as (start, end)."""
    sets: dict[str, list[Question]] = {}
    for document, questions, source in examples:
        if any(isinstance(question, str) for question in questions):
            raise TrkError("the weighting 'question' learns from records with `questions`")
        if usable := [*_questions(document, questions)]:
            sets.setdefault(source, []).extend(usable)
    if not sets:
        raise TrkError("nothing to train on: no question has both evidence and a word of its text")
    return _descend([*sets.values()], np.random.default_rng(seed), progress)


def _questions(document: Document, questions: Iterable[Any]) -> Iterator[Question]:
    batch, span, prepared = document.batch, document.span, PreparedDocument(document)
    offset = batch.offsets[batch.text_of[span.start]]
    starts, ends = batch.labelled_starts[span] - offset, batch.ends[span] - offset
    for query, evidence in questions:
        features, inside = prepared.fit(query).features, np.zeros(len(document))
        for start, end in evidence:
            inside += np.maximum(np.minimum(ends, end) - np.maximum(starts, start), 0)
        if features is None or not inside.any():
            continue
        density = inside / (batch.word_counts[span] + 1)
        around = np.isin(prepared.paragraphs, prepared.paragraphs[inside > 0])
        target = (1 - SENTENCE_SHARE - PARAGRAPH_SHARE) * density / density.sum()
        target += PARAGRAPH_SHARE * around / around.sum()
        target[np.where(inside > 0, features[0], -1).argmax()] += SENTENCE_SHARE
        yield Question(features, target)


def _descend(
    sets: list[list[Question]], random: np.random.Generator, progress: Progress
) -> WalkNetwork:
    ranges = np.array([[q.features.min(1), q.features.max(1)] for own in sets for q in own])
    limits = np.array([ranges[:, 0].min(0), ranges[:, 1].max(0)])[:, :, None]
    adam = Adam(
        {
            "hidden": random.normal(0, 0.2, (UNITS, FEATURES)),
            "offset": np.zeros((UNITS, 1)),
            "output": random.normal(0, 0.05, (len(OUTPUTS), UNITS)),
        }
    )
    network = WalkNetwork(limits, **adam.weights)
    shares = np.array([len(own) ** SIZE_POWER for own in sets])
    counts = np.ceil(QUESTIONS_A_STEP * shares / shares.sum()).astype(int)
    for step in range(steps := min(STEPS, STEPS_A_QUESTION * sum(map(len, sets)))):
        drawn = [
            own[i]
            for own, n in zip(sets, counts, strict=True)
            for i in random.integers(len(own), size=n)
        ]
        found = gradients(network, drawn)
        penalized = {name: found[name] + DECAY * adam.weights[name] for name in found}
        adam.step(penalized, RATE * (1 - step / steps))
        progress(step + 1, steps)
    return network


def gradients(network: WalkNetwork, questions: list[Question]) -> Arrays:
    """Of the loss, averaged over the questions, whose chains lie end to end."""
    from scipy.linalg.lapack import dgtsv

    features, target = (np.concatenate(part, axis=-1) for part in zip(*questions, strict=True))
    bounds = bounds_of([len(question.target) for question in questions])
    question_of = segment_ids(bounds)
    units = network.units(features)
    restart, back, forward = weights = network.weights(units)
    weights[BACK, bounds[:-1]] = weights[FORWARD, bounds[1:] - 1] = 0
    stay = 1 / (1 + back + forward)
    back, forward = back * stay, forward * stay
    # The three diagonals of I - damping * Pᵀ. Errors flow back through its transpose.
    below, middle, above = -DAMPING * forward[:-1], 1 - DAMPING * stay, -DAMPING * back[1:]
    visits = dgtsv(below, middle, above, restart)[3]
    totals = np.add.reduceat(visits, bounds[:-1])[question_of]
    at_visits = (1 / totals - target / visits) / len(questions)
    at_restart = dgtsv(above, middle, below, at_visits)[3]
    at_back = DAMPING * visits * (np.roll(at_restart, 1) - at_restart)
    at_forward = DAMPING * visits * (np.roll(at_restart, -1) - at_restart)
    mean = back * at_back + forward * at_forward
    at_outputs = np.array(
        [restart * at_restart, back * (at_back - mean), forward * (at_forward - mean)], units.dtype
    )
    at_units = network.output.T @ at_outputs * (units > 0)
    return {
        "hidden": at_units @ features.T,
        "offset": at_units.sum(1, keepdims=True),
        "output": at_outputs @ units.T,
    }
