"""Fits the vectors, the hidden layer and each layer's head together, by gradient descent."""

from collections.abc import Iterator
from itertools import islice, repeat

import numpy as np
from threadpoolctl import threadpool_limits

from trk.arrays import Arrays, Floats, Ints, bounds_of, ranges, sizes_of
from trk.learning import Progress
from trk.nn import classifier
from trk.nn.layers import Dropout, embedding_bag, row_picker
from trk.nn.optimizers import Adagrad, Adam
from trk.tagging.neural import network, prefilter
from trk.tagging.neural.training.feature_index import FeatureIndex
from trk.tagging.neural.training.head import Head
from trk.tagging.sentences import Examples

WARM_UP_STEPS = 20
# A word whose error was below EASY_ERROR is mostly left out: its gradient is next to nothing.
EASY_ERROR = 0.04
STEPS_A_PREFILTER_STEP = 6


class Trainer:
    """`initial` has the table of `vectors`, `hidden` and `context`; contexts is (words, kinds).

    In a continued model it also has `frozen`: what each type, and no word, had as a vector before.
    """

    def __init__(
        self,
        examples: Examples,
        index: FeatureIndex,
        contexts: Ints,
        initial: Arrays,
        heads: list[Head],
        random: np.random.Generator,
    ) -> None:
        self.examples, self.index, self.contexts, self.heads = examples, index, contexts, heads
        self.settings, self.random, self.frozen = index.settings, random, initial.get("frozen")
        self.vectors = Adagrad(initial["vectors"])
        self.hidden = Adam({name: initial[name] for name in ("hidden", "context")})
        self.context_dropout = Dropout(self.settings.context_dropout, random)
        self.input_dropout = Dropout(self.settings.input_dropout, random)
        self.hidden_dropout = Dropout(self.settings.hidden_dropout, random)
        self.errors = np.ones(len(examples), np.float32)

    def run(self, progress: Progress) -> None:
        steps = self.settings.steps
        batches = (
            batch
            for share, weights in self.settings.sampling
            for batch in islice(self._batches(weights), round(share * steps))
        )
        # More threads would round differently, and the seed would no longer fix the model.
        with threadpool_limits(1):
            for step, batch in enumerate(islice(batches, steps)):
                progress(step, steps)
                rate_scale = min((step + 1) / WARM_UP_STEPS, 1.02 - step / steps)
                self._step(*batch, rate_scale, step % STEPS_A_PREFILTER_STEP == 0)
        progress(steps, steps)

    def _batches(self, weights: Floats | None) -> Iterator[tuple[Ints, Ints]]:
        """Whole sentences in random order, for ever: their words, and their bounds."""
        starts, lengths = self.examples.bounds[:-1], sizes_of(self.examples.bounds)
        drawn = np.arange(len(starts))
        while True:
            if weights is not None:
                copies = weights[starts] + self.random.random(len(starts))
                drawn = np.arange(len(starts)).repeat(copies.astype(np.intp))
            count = min(-(-lengths[drawn].sum() // self.settings.batch_words), len(drawn))
            for some in np.array_split(self.random.permutation(drawn), count):
                yield ranges(starts[some], lengths[some]), bounds_of(lengths[some])

    def _step(self, words: Ints, bounds: Ints, rate_scale: float, with_prefilter: bool) -> None:
        rows, bags = embedding_bag(*self.index.sample(words, self.random), self.index.size)
        values = self.vectors.table.take(rows, axis=0)
        vectors = bags @ values
        if self.frozen is not None:
            vectors += self.frozen[np.append(self.examples.type_of[words], -1)]
        line, places = network.padded(np.arange(len(words)), bounds, len(words))
        if with_prefilter:
            near = vectors.take(line[places[:, None] + prefilter.NEAR], axis=0)
            rate = rate_scale * self.settings.prefilter_rate
            for head in self.heads:
                head.prefilter.step(near.reshape(len(words), -1), head.tags[words], rate)

        chances = np.maximum(self.errors[words] / EASY_ERROR, self.settings.easy_share)
        is_chosen = self.random.random(len(words)) < chances
        if not is_chosen.any():
            return
        windows = line[places[is_chosen, None] + network.WINDOW].reshape(-1, 1)
        picker = row_picker(windows, np.ones(len(windows)), len(vectors))
        inputs = (picker @ vectors).reshape(is_chosen.sum(), -1)
        at_inputs = self._network_step(words[is_chosen], inputs, rate_scale)
        at_vectors = picker.T @ at_inputs.reshape(len(windows), -1)
        self.vectors.step(rows, values, bags.T @ at_vectors, rate_scale * self.settings.vector_rate)

    def _network_step(self, words: Ints, dense: Floats, rate_scale: float) -> Floats:
        """Learn from the windows of some words, and return the gradient of those."""
        weights, contexts = self.hidden.weights, self.contexts[words]
        input_mask = self.input_dropout.mask(*dense.shape)
        context_mask = self.context_dropout.mask(*contexts.shape) * (contexts > 0)
        context_mask[:, 0] = 1  # the sentence's style, or the first hint, is never dropped
        picker = row_picker(contexts, context_mask, len(weights["context"]))
        hidden_mask = self.hidden_dropout.mask(len(words), weights["hidden"].shape[1])
        inputs = classifier.HiddenInputs(dense * input_mask, picker, hidden_mask)

        units = classifier.hidden_forward(weights, inputs)
        at_units, earlier = np.zeros_like(units), self.errors[words]
        errors = earlier / 2 * (earlier < 1)
        for head, weight in zip(self.heads, self.settings.layer_weights or repeat(1), strict=False):
            at_own, own_errors = head.step(words, units, rate_scale, self.random)
            at_units += weight * at_own
            np.maximum(errors, weight * own_errors, out=errors)
        gradients, at_inputs = classifier.hidden_backward(weights, inputs, units, at_units)

        self.hidden.step(gradients, rate_scale * self.settings.network_rate)
        self.errors[words] = errors
        return at_inputs * input_mask
