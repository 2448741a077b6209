"""Layers with no dense weights: dropout, and sums of the rows of an embedding table."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array

from trk.arrays import Floats, Ints


class Dropout:
    """Masks are cut from one random pool, which is far quicker than drawing each anew."""

    def __init__(self, rate: float, random: np.random.Generator) -> None:
        self.random = random
        self.pool = ((random.random(1 << 18) >= rate) / (1 - rate)).astype(np.float32)

    def mask(self, rows: int, columns: int) -> Floats:
        size = rows * columns
        if 2 * size > len(self.pool):
            self.pool = np.resize(self.pool, 2 * size)
        start = self.random.integers(len(self.pool) - size)
        return self.pool[start : start + size].reshape(rows, columns)


def row_picker(picks: Ints, weights: Floats, size: int) -> csr_array:
    """M, such that (M @ table)[i] is the weighted sum of table[picks[i]], of `size` rows.

    The table's gradient is Mᵀ times that of the sums.
    """
    bounds = np.arange(len(picks) + 1) * picks.shape[1]
    return csr_array((weights.ravel(), picks.ravel(), bounds), (len(picks), size), np.float32)


def embedding_bag(picks: Ints, bounds: Ints, size: int) -> tuple[Ints, csr_array]:
    """The rows in use of a table of `size`, and M, such that M @ table[rows] sums each bag.

    Bag i is picks[bounds[i]:bounds[i + 1]].
    """
    is_used, slots = np.zeros(size, bool), np.empty(size, np.int32)
    is_used[picks] = True
    rows = is_used.nonzero()[0]
    slots[rows] = np.arange(len(rows))
    cells = np.ones(len(picks), np.float32), slots.take(picks), bounds.astype(np.int32)
    return rows, csr_array(cells, (len(bounds) - 1, len(rows)))
