"""The update rules of training."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of

MOMENTUM = 0.9


class Adam:
    """Kingma and Ba 2015. `weights` are views of one array, so that a step moves them together."""

    def __init__(self, initial: Arrays, square_decay: float = 0.99, epsilon: float = 1e-5) -> None:
        self._flat = np.concatenate([*map(np.ravel, initial.values())], dtype=np.float32)
        self._work, self._mean, self._square = np.zeros((3, len(self._flat)), np.float32)
        parts = np.split(self._flat, bounds_of([array.size for array in initial.values()])[1:-1])
        self.weights = {k: p.reshape(initial[k].shape) for k, p in zip(initial, parts, strict=True)}
        self._square_decay, self._epsilon, self._terms = square_decay, epsilon, 0.0

    def step(self, gradients: Arrays, rate: float, weight_decay: float = 0) -> None:
        """Both moments are kept as sums, and scaled once at the end."""
        work = np.concatenate([gradients[name].ravel() for name in self.weights], out=self._work)
        # Keeps the moments of idle weights away from subnormal numbers, which are slow.
        work += 1e-12
        self._mean *= MOMENTUM
        self._mean += work
        self._square *= self._square_decay
        self._square += np.square(work, out=work)
        self._terms = self._terms * self._square_decay + 1
        np.sqrt(self._square, out=work)
        work += self._epsilon * self._terms**0.5
        np.divide(self._mean, work, out=work)
        work *= rate * (1 - MOMENTUM) * self._terms**0.5
        if weight_decay:
            self._flat *= 1 - rate * weight_decay
        self._flat -= work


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
