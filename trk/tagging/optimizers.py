"""The two update rules of training."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of

SQUARE_DECAY = 0.99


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
        self._mean *= 0.9
        self._mean += work
        self._square *= SQUARE_DECAY
        self._square += np.square(work, out=work)
        np.sqrt(self._square, out=work)
        work += 1e-4
        np.divide(self._mean, work, out=work)
        work *= rate * 0.1 * ((1 - SQUARE_DECAY**self._steps) / (1 - SQUARE_DECAY)) ** 0.5
        self._weights -= work


class Adagrad:
    """Duchi et al. 2011, with one rate a row: a step costs only the rows that a batch used."""

    def __init__(self, table: Floats) -> None:
        self.table = table
        self._squares = np.full(len(table), 0.01, np.float32)

    def step(self, rows: Ints, values: Floats, gradients: Floats, rate: float) -> None:
        """`values` are the table's `rows`, as they were read."""
        squares = (
            self._squares[rows] + np.einsum("ij,ij->i", gradients, gradients) / values.shape[1]
        )
        self._squares[rows] = squares
        gradients *= (rate / np.sqrt(squares))[:, None]
        values -= gradients
        self.table[rows] = values
