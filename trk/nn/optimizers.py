"""The update rules of training, and dropout."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of

MOMENTUM, SQUARE_DECAY = 0.9, 0.99


class Adam:
    """Kingma and Ba 2015. `weights` and `gradients` are views, so that one step moves them all."""

    def __init__(self, initial: Arrays) -> None:
        self._weights = np.concatenate([*map(np.ravel, initial.values())], dtype=np.float32)
        self._gradients, self._mean, self._square = np.zeros((3, len(self._weights)), np.float32)
        cuts = bounds_of([array.size for array in initial.values()])[1:-1]
        self.weights, self.gradients = (
            {
                name: part.reshape(initial[name].shape)
                for name, part in zip(initial, np.split(flat, cuts), strict=True)
            }
            for flat in (self._weights, self._gradients)
        )
        self._steps = 0

    def step(self, rate: float) -> None:
        """Uses up the gradients. Both moments are kept as sums, and scaled once at the end."""
        self._steps += 1
        work = self._gradients
        # Keeps the moments of idle weights away from subnormal numbers, which are slow.
        work += 1e-12
        self._mean *= MOMENTUM
        self._mean += work
        self._square *= SQUARE_DECAY
        self._square += np.square(work, out=work)
        np.sqrt(self._square, out=work)
        work += 1e-4
        np.divide(self._mean, work, out=work)
        terms = (1 - SQUARE_DECAY**self._steps) / (1 - SQUARE_DECAY)
        work *= rate * (1 - MOMENTUM) * terms**0.5
        self._weights -= work


class Adagrad:
    """Duchi et al. 2011, with one rate a row: a step costs only the rows that a batch used."""

    def __init__(self, table: Floats) -> None:
        self.table = table
        self._squares = np.full(len(table), 0.01, np.float32)

    def step(self, rows: Ints, values: Floats, gradients: Floats, rate: float) -> None:
        """`values` are the table's `rows`, as they were read."""
        squares = np.einsum("ij,ij->i", gradients, gradients) / values.shape[1]
        self._squares[rows] = squares = squares + self._squares[rows]
        gradients *= (rate / np.sqrt(squares))[:, None]
        values -= gradients
        # Seen as one item a row, they are copied several times as fast.
        row = np.dtype((np.void, values.strides[0]))
        self.table.view(row).put(rows, values.view(row))


class Shampoo:
    """Gupta et al. 2018, on the side of the inputs alone, which are strongly correlated.

    A step is whitened by the covariance of the gradients, then scaled to a fixed length.
    """

    def __init__(self, weights: Floats) -> None:
        self.weights = weights.astype(np.float32)
        self._mean = np.zeros_like(self.weights)
        self._covariance = self._whitener = np.zeros((len(weights),) * 2, np.float32)
        self._steps = 0

    def step(self, gradients: Floats, rate: float) -> None:
        if self._steps < 20 or self._steps % 4 == 0:
            self._covariance = 0.95 * self._covariance + gradients @ gradients.T
        if self._steps in (5, 15, 40) or self._steps % 100 == 0:
            values, axes = np.linalg.eigh(self._covariance)
            self._whitener = axes / np.sqrt(abs(values) / (values.mean() + 1e-20) + 1e-3) @ axes.T
        self._steps += 1
        self._mean *= MOMENTUM
        self._mean += gradients
        self._mean += 1e-12
        change = self._whitener @ self._mean
        change *= rate / np.sqrt(np.vdot(change, change) / change.size + 1e-12)
        self.weights -= change


class Dropout:
    """Masks are cut from one random pool, which is far quicker than drawing each anew."""

    def __init__(self, rate: float, random: np.random.Generator) -> None:
        self.random = random
        self.pool = ((random.random(1 << 18) >= rate) / (1 - rate)).astype(np.float32)

    def mask(self, like: Floats) -> Floats:
        if 2 * like.size > len(self.pool):
            self.pool = np.resize(self.pool, 2 * like.size)
        start = self.random.integers(len(self.pool) - like.size)
        return self.pool[start : start + like.size].reshape(like.shape)
