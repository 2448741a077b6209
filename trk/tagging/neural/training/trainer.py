"""Fits the vectors, the network, the transitions and the prefilter, by gradient descent."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

from trk.arrays import Arrays, Floats, Ints, bounds_of, ranges, sizes_of
from trk.learning import Progress
from trk.nn import classifier
from trk.nn.layers import Dropout, embedding_bag, row_picker
from trk.nn.optimizers import Adagrad, Adam
from trk.nn.tagging_loss import cross_entropy_gradient
from trk.tagging.neural import network, prefilter
from trk.tagging.neural.contexts import context_count
from trk.tagging.neural.training.feature_index import FeatureIndex
from trk.tagging.neural.training.hyperparameters import Hyperparameters
from trk.tagging.sentences import Examples

WIDTH, HIDDEN_UNITS = 56, 144
WARM_UP_STEPS = 20
VECTOR_RATE, NETWORK_RATE, TRANSITION_RATE, PREFILTER_RATE = 0.03, 0.003, 0.15, 0.02
VECTOR_SPREAD, CONTEXT_DROPOUT = 0.01, 0.4
# How often a neighbour's true tag is shown, so that the transitions learn what it adds.
NEIGHBOUR_SHOWN = 0.5
# A word whose error was below EASY_ERROR is mostly left out: its gradient is next to nothing.
EASY_ERROR, EASY_KEPT = 0.04, 0.1
STEPS_A_PREFILTER_STEP = 6


class Trainer:
    """`transitions` adds to a word's logits: a row for each tag before it, then each tag after."""

    def __init__(
        self,
        examples: Examples,
        index: FeatureIndex,
        contexts: Ints,
        settings: Hyperparameters,
        seed: int,
    ) -> None:
        self.examples, self.index, self.contexts = examples, index, contexts
        self.settings = settings
        self.random = random = np.random.default_rng(seed % 2**64)
        tags, inputs = len(examples.tagset), len(network.WINDOW) * WIDTH
        self.vectors = Adagrad(VECTOR_SPREAD * random.standard_normal((index.size, WIDTH), "f4"))
        shape = inputs, context_count(tags), HIDDEN_UNITS, tags
        self.network = Adam(classifier.initial_weights(*shape, random))
        self.transitions = Adagrad(np.zeros((2 * tags + 2, tags), np.float32))
        self.prefilter = classifier.LogisticRegression(len(prefilter.NEAR) * WIDTH, examples.tags)
        self.context_dropout = Dropout(CONTEXT_DROPOUT, random)
        self.input_dropout = Dropout(settings.input_dropout, random)
        self.hidden_dropout = Dropout(settings.hidden_dropout, random)
        self.neighbours = np.stack(examples.neighbours(), axis=1) + np.array([0, tags + 1])
        self.errors = np.ones(len(examples), np.float32)

    def run(self, progress: Progress) -> Arrays:
        steps, batches = self.settings.steps, self._batches(self.settings.batch_words)
        # More threads would round differently, and the seed would no longer fix the model.
        with threadpool_limits(1):
            for step in range(steps):
                progress(step, steps)
                rate_scale = min((step + 1) / WARM_UP_STEPS, 1.02 - step / steps)
                self._step(*next(batches), rate_scale, step % STEPS_A_PREFILTER_STEP == 0)
        progress(steps, steps)
        arrays, unit = self.index.export(self.vectors.table)
        arrays |= network.export(self.network.weights | self.prefilter.weights, unit)
        return arrays | {"transitions": self.transitions.table}

    def _batches(self, size: int) -> Iterator[tuple[Ints, Ints]]:
        """Whole sentences in random order, for ever: their words, and their bounds."""
        starts, lengths = self.examples.bounds[:-1], sizes_of(self.examples.bounds)
        while True:
            order = self.random.permutation(len(lengths))
            for some in np.array_split(order, min(-(-len(self.examples) // size), len(order))):
                yield ranges(starts[some], lengths[some]), bounds_of(lengths[some])

    def _step(self, words: Ints, bounds: Ints, rate_scale: float, with_prefilter: bool) -> None:
        rows, bags = embedding_bag(*self.index.sample(words, self.random), self.index.size)
        values = self.vectors.table.take(rows, axis=0)
        vectors = bags @ values
        line, places = network.padded(np.arange(len(words)), bounds, len(words))
        if with_prefilter:
            near = vectors.take(line[places[:, None] + prefilter.NEAR], axis=0)
            tags = self.examples.tags[words]
            self.prefilter.step(near.reshape(len(words), -1), tags, rate_scale * PREFILTER_RATE)

        chances = np.maximum(self.errors[words] / EASY_ERROR, EASY_KEPT)
        is_chosen = self.random.random(len(words)) < chances
        if not is_chosen.any():
            return
        windows = line[places[is_chosen, None] + network.WINDOW].reshape(-1, 1)
        picker = row_picker(windows, np.ones(len(windows)), len(vectors))
        inputs = (picker @ vectors).reshape(is_chosen.sum(), -1)
        at_inputs = self._network_step(words[is_chosen], inputs, rate_scale)
        at_vectors = picker.T @ at_inputs.reshape(len(windows), -1)
        self.vectors.step(rows, values, bags.T @ at_vectors, rate_scale * VECTOR_RATE)

    def _network_step(self, words: Ints, dense: Floats, rate_scale: float) -> Floats:
        """Learn from the windows of some words, and return the gradient of those."""
        weights = self.network.weights
        contexts, tags = self.contexts[words], self.examples.tags[words]
        input_mask = self.input_dropout.mask(*dense.shape)
        context_mask = self.context_dropout.mask(*contexts.shape) * (contexts > 0)
        context_mask[:, 0] = 1  # the sentence's style is never dropped
        picker = row_picker(contexts, context_mask, len(weights["context"]))
        hidden_mask = self.hidden_dropout.mask(len(words), HIDDEN_UNITS)
        inputs = classifier.ClassifierInputs(dense * input_mask, picker, hidden_mask)
        is_shown = self.random.random((len(words), 2)) < NEIGHBOUR_SHOWN
        shown = self.neighbours[words][is_shown], bounds_of(is_shown.sum(axis=1))
        rows, neighbours = embedding_bag(*shown, len(self.transitions.table))
        transitions = self.transitions.table[rows]

        units, logits = classifier.forward(weights, inputs)
        at_logits = cross_entropy_gradient(logits + neighbours @ transitions, tags)
        gradients, at_inputs = classifier.backward(weights, inputs, units, at_logits)

        self.network.step(gradients, rate_scale * NETWORK_RATE)
        at_transitions = neighbours.T @ at_logits
        self.transitions.step(rows, transitions, at_transitions, rate_scale * TRANSITION_RATE)
        errors, earlier = -at_logits[np.arange(len(words)), tags], self.errors[words]
        self.errors[words] = np.maximum(errors, earlier / 2 * (earlier < 1))
        return at_inputs * input_mask
