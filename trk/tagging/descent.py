"""Fits the vectors, the network and the transitions together, by stochastic gradient descent."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csc_array, csr_array
from threadpoolctl import threadpool_limits

from trk.arrays import Arrays, Floats, Ints, bounds_of, ranges, sizes_of
from trk.learning import Progress
from trk.tagging.features import CONTEXTS
from trk.tagging.network import WINDOW, padded
from trk.tagging.optimizers import Adagrad, Adam
from trk.tagging.sentences import Examples
from trk.tagging.vocabulary import Vocabulary

WIDTH = 48
HIDDEN_UNITS = 192
EPOCHS = 10
BATCH_WORDS = 1024
MIN_STEPS = 1200
LAYER_RATE = 0.003
VECTOR_RATE = 0.04
VECTOR_SPREAD = 0.02
INPUT_DROPOUT = 0.2
HIDDEN_DROPOUT = 0.3
NEIGHBOUR_SHOWN = 0.5
EASY_ERROR = 0.05
EASY_KEPT = 0.1


class Dropout:
    """Masks are cut from one random pool, which is far quicker than drawing each anew."""

    def __init__(self, rate: float, random: np.random.Generator) -> None:
        self.random = random
        self.pool = ((random.random(1 << 19) >= rate) / (1 - rate)).astype(np.float32)

    def mask(self, like: Floats) -> Floats:
        if 2 * like.size > len(self.pool):
            self.pool = np.resize(self.pool, 2 * like.size)
        start = self.random.integers(len(self.pool) - like.size)
        return self.pool[start : start + like.size].reshape(like.shape)


class Descent:
    def __init__(
        self, examples: Examples, vocabulary: Vocabulary, contexts: Ints, seed: int
    ) -> None:
        self.examples, self.vocabulary, self.contexts = examples, vocabulary, contexts
        self.random = random = np.random.default_rng(seed % 2**64)
        tags, inputs = len(examples.tagset), len(WINDOW) * WIDTH
        self.vectors = Adagrad(
            VECTOR_SPREAD * random.standard_normal((vocabulary.size, WIDTH), np.float32)
        )
        self.vectors.table[0] = 0
        self.layers = Adam(
            {
                "outside": np.zeros(WIDTH),
                "hidden": random.normal(0, (2 / inputs) ** 0.5, (inputs, HIDDEN_UNITS)),
                "context": np.zeros((CONTEXTS, HIDDEN_UNITS)),
                "output": random.normal(0, HIDDEN_UNITS**-0.5, (HIDDEN_UNITS, tags)),
                "output_bias": np.zeros(tags),
                "transitions": np.zeros((2 * tags + 2, tags)),
            }
        )
        self.input_dropout, self.hidden_dropout = (
            Dropout(INPUT_DROPOUT, random),
            Dropout(HIDDEN_DROPOUT, random),
        )
        self.chances = (256 * vocabulary.chances * (vocabulary.rows > 0)).astype(np.uint8)
        before, after = examples.neighbours()
        self.neighbours = np.stack([before, after + tags + 1], axis=1)
        self.errors = np.ones(len(examples), np.float32)
        self.slots = np.zeros(vocabulary.size, np.int32)

    def run(self, progress: Progress) -> Arrays:
        size = len(self.examples)
        steps = max(EPOCHS * size // BATCH_WORDS, min(MIN_STEPS, 100 + size // 8))
        batches = self._batches(max(EPOCHS * size // steps, 32))
        # More threads would round differently, and the seed would no longer fix the model.
        with threadpool_limits(1):
            for step in range(steps):
                progress(step, steps)
                self._step(*next(batches), min(1, (step + 1) / 20) * min(1, 1.02 - step / steps))
        progress(steps, steps)
        weights = dict(self.layers.weights)
        weights["forward"], weights["inverse"] = np.split(3 * weights.pop("transitions"), 2)
        return weights | self.vocabulary.export(self.vectors.table)

    def _batches(self, size: int) -> Iterator[tuple[Ints, Ints]]:
        """Whole sentences in random order, for ever: their words, and their bounds."""
        starts, lengths = self.examples.bounds[:-1], sizes_of(self.examples.bounds)
        while True:
            order = self.random.permutation(len(lengths))
            for some in np.array_split(order, min(-(-len(self.examples) // size), len(order))):
                yield ranges(starts[some], lengths[some]), bounds_of(lengths[some])

    def _step(self, words: Ints, bounds: Ints, pace: float) -> None:
        # Words that were easy last time are mostly left out: their gradients are next to nothing.
        chances = np.maximum(self.errors[words] / EASY_ERROR, EASY_KEPT)
        chosen = (self.random.random(len(words)) < chances).nonzero()[0]
        if not len(chosen):
            return
        rows, features = self._features(words)
        values = self.vectors.table.take(rows, axis=0)
        vectors = np.vstack([features @ values, self.layers.weights["outside"]])
        line, places = padded(np.arange(len(words)), bounds, len(words))
        windows = line[places[chosen, None] + WINDOW]
        inputs = vectors.take(windows, axis=0).reshape(len(chosen), -1)
        to_inputs = self._backpropagate(inputs, words[chosen])
        to_vectors = _summed(to_inputs.reshape(windows.size, -1), windows.ravel(), len(vectors))
        self.layers.gradients["outside"][:] = to_vectors[-1]
        self.vectors.step(rows, values, features.T @ to_vectors[:-1], pace * VECTOR_RATE)
        self.layers.step(pace * LAYER_RATE)

    def _features(self, words: Ints) -> tuple[Ints, csr_array]:
        """The rows that survive dropout, and which words have which: (words, rows)."""
        groups = self.vocabulary.group_of[words]
        chances = self.chances.take(groups, axis=0)
        draws = np.frombuffer(self.random.bytes(chances.size), np.uint8)
        cells = (draws < chances.ravel()).nonzero()[0]
        kept = self.vocabulary.rows.take(groups, axis=0).take(cells).astype(np.intp)
        used = np.zeros(self.vocabulary.size, bool)
        used[kept] = True
        rows = used.nonzero()[0]
        self.slots[rows] = np.arange(len(rows))
        bounds = cells.searchsorted(np.arange(len(words) + 1) * chances.shape[1]).astype(np.int32)
        ones = np.ones(len(kept), np.float32)
        return rows, csr_array((ones, self.slots.take(kept), bounds), (len(words), len(rows)))

    def _backpropagate(self, inputs: Floats, words: Ints) -> Floats:
        """Set the layers' gradients of the cross-entropy, and return that of the inputs."""
        weights, gradients = self.layers.weights, self.layers.gradients
        contexts, neighbours = self.contexts[words], self.neighbours[words]
        input_mask = self.input_dropout.mask(inputs)
        inputs *= input_mask
        hidden = inputs @ weights["hidden"]
        hidden += weights["context"].take(contexts, axis=0)
        hidden_mask = self.hidden_dropout.mask(hidden) * (hidden > 0)
        hidden *= hidden_mask
        # A neighbour's true tag is shown half of the time, so the transitions learn what it adds.
        shown = 3 * (self.random.random(neighbours.shape) < NEIGHBOUR_SHOWN).astype(np.float32)
        logits = hidden @ weights["output"] + weights["output_bias"]
        logits += np.einsum("ws,wst->wt", shown, weights["transitions"].take(neighbours, axis=0))
        to_logits = self._softmax_gradient(logits, words)

        to_transitions = (shown[:, :, None] * to_logits[:, None]).reshape(shown.size, -1)
        gradients["transitions"][:] = _summed(
            to_transitions, neighbours.ravel(), len(weights["transitions"])
        )
        gradients["output_bias"][:] = to_logits.sum(axis=0)
        np.matmul(hidden.T, to_logits, out=gradients["output"])
        to_hidden = to_logits @ weights["output"].T
        to_hidden *= hidden_mask
        gradients["context"][:] = _summed(to_hidden, contexts, CONTEXTS)
        np.matmul(inputs.T, to_hidden, out=gradients["hidden"])
        to_inputs = to_hidden @ weights["hidden"].T
        to_inputs *= input_mask
        return to_inputs

    def _softmax_gradient(self, logits: Floats, words: Ints) -> Floats:
        each = np.arange(len(words))
        logits -= logits[each, logits.argmax(axis=1)][:, None]
        chances = np.exp(np.maximum(logits, -30, out=logits), out=logits)
        chances /= np.einsum("wt->w", chances)[:, None]
        right = each, self.examples.tags[words]
        chances[right] -= 1
        earlier = self.errors[words]
        self.errors[words] = np.maximum(-chances[right], earlier / 2 * (earlier < 1))
        return chances


def _summed(rows: Floats, groups: Ints, size: int) -> Floats:
    """The total of the rows in each of `size` groups."""
    members = np.ones(len(groups), np.float32), groups, np.arange(len(groups) + 1)
    return csc_array(members, (size, len(groups))) @ rows
