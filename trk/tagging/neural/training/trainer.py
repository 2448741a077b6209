"""Fits the vectors, the network and the transitions together, by stochastic gradient descent."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from trk.arrays import Arrays, Ints, bounds_of, ranges, sizes_of
from trk.learning import Progress
from trk.nn.optimizers import Adagrad
from trk.tagging.neural.network import WINDOW, padded
from trk.tagging.neural.prefilter import NEAR, PrefilterTrainer
from trk.tagging.neural.training.backprop import Layers, summed
from trk.tagging.neural.training.feature_index import OUTSIDE, FeatureIndex
from trk.tagging.neural.training.hyperparameters import Hyperparameters
from trk.tagging.sentences import Examples

WIDTH = 56
WARM_UP_STEPS = 20
VECTOR_RATE, VECTOR_SPREAD = 0.03, 0.01
# How often a neighbour's true tag is shown, so that the transitions learn what it adds.
NEIGHBOUR_SHOWN = 0.5
# A word whose error was below EASY_ERROR is mostly left out: its gradient is next to nothing.
EASY_ERROR, EASY_KEPT = 0.04, 0.1
STEPS_A_SCREEN_STEP = 6


class Trainer:
    def __init__(
        self,
        examples: Examples,
        vocabulary: FeatureIndex,
        contexts: Ints,
        plan: Hyperparameters,
        seed: int,
    ) -> None:
        self.examples, self.vocabulary, self.contexts = examples, vocabulary, contexts
        self.plan = plan
        self.random = random = np.random.default_rng(seed % 2**64)
        table = VECTOR_SPREAD * random.standard_normal((vocabulary.size, WIDTH), np.float32)
        table[0] = 0
        self.vectors = Adagrad(table)
        self.layers = Layers(WIDTH, len(examples.tagset), plan, random)
        self.screen = PrefilterTrainer(WIDTH, examples.tags)
        before, after = examples.neighbours()
        self.neighbours = np.stack([before, after + len(examples.tagset) + 1], axis=1)
        self.errors = np.ones(len(examples), np.float32)
        self.slots = np.zeros(vocabulary.size, np.int32)

    def run(self, progress: Progress) -> Arrays:
        steps, batches = self.plan.steps, self._batches(self.plan.batch_words)
        # More threads would round differently, and the seed would no longer fix the model.
        with threadpool_limits(1):
            for step in range(steps):
                progress(step, steps)
                pace = min((step + 1) / WARM_UP_STEPS, 1.02 - step / steps)
                self._step(*next(batches), pace, step % STEPS_A_SCREEN_STEP == 0)
        progress(steps, steps)
        arrays, unit = self.vocabulary.export(self.vectors.table)
        return arrays | self.layers.export(unit) | self.screen.export(unit)

    def _batches(self, size: int) -> Iterator[tuple[Ints, Ints]]:
        """Whole sentences in random order, for ever: their words, and their bounds."""
        starts, lengths = self.examples.bounds[:-1], sizes_of(self.examples.bounds)
        while True:
            order = self.random.permutation(len(lengths))
            for some in np.array_split(order, min(-(-len(self.examples) // size), len(order))):
                yield ranges(starts[some], lengths[some]), bounds_of(lengths[some])

    def _step(self, words: Ints, bounds: Ints, pace: float, with_screen: bool) -> None:
        rows, features = self._features(words)
        values = self.vectors.table.take(rows, axis=0)
        vectors = features @ values
        line, places = padded(np.arange(len(words)), bounds, len(words))
        if with_screen:
            near = vectors.take(line[places[:, None] + NEAR], axis=0)
            self.screen.step(near, self.examples.tags[words], pace)

        chances = np.maximum(self.errors[words] / EASY_ERROR, EASY_KEPT)
        is_chosen = self.random.random(len(words)) < chances
        if not is_chosen.any():
            return
        chosen, windows = words[is_chosen], line[places[is_chosen, None] + WINDOW]
        is_shown = self.random.random((len(chosen), 2)) < NEIGHBOUR_SHOWN
        to_inputs, errors = self.layers.step(
            vectors.take(windows, axis=0).reshape(len(chosen), -1),
            self.contexts[chosen],
            np.where(is_shown, self.neighbours[chosen], -1),
            self.examples.tags[chosen],
            pace,
        )
        earlier = self.errors[chosen]
        self.errors[chosen] = np.maximum(errors, earlier / 2 * (earlier < 1))
        to_vectors = summed(to_inputs.reshape(windows.size, -1), windows.ravel(), len(vectors))
        self.vectors.step(rows, values, features.T @ to_vectors, pace * VECTOR_RATE)

    def _features(self, words: Ints) -> tuple[Ints, csr_array]:
        """The rows that survive dropout, and which word has which: (words + 1, rows).

        The last word is the one beyond the sentences.
        """
        groups = self.vocabulary.group_of[words]
        chances = self.vocabulary.chances.take(groups, axis=0)
        draws = self.random.bit_generator.random_raw(chances.size // 8 + 1).view(np.uint8)
        cells = (draws[: chances.size] < chances.ravel()).nonzero()[0]
        kept = np.append(self.vocabulary.rows.take(groups, axis=0).take(cells), [OUTSIDE])
        used = np.zeros(self.vocabulary.size, bool)
        used[kept] = True
        rows = used.nonzero()[0]
        self.slots[rows] = np.arange(len(rows))
        bounds = cells.searchsorted(np.arange(len(words) + 2) * chances.shape[1]).astype(np.int32)
        bounds[-1] += 1
        ones = np.ones(len(kept), np.float32)
        return rows, csr_array((ones, self.slots.take(kept), bounds), (len(words) + 1, len(rows)))
