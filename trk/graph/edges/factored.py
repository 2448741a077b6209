"""Edges held as factors: W = L·Rᵀ less its diagonal. A step of the walk never costs n²."""

from __future__ import annotations

import numpy as np

from trk.arrays import Floats, Ints, bounds_of, ranges, segment_sum
from trk.graph.edges.base import Edges, ListedEdges, check_nodes, check_weights


class FactoredEdges(Edges):
    """Sparse factors: entry e says that L[nodes[e], columns[e]] = left[e], and likewise for R.

    Entries are sorted by column, and no (node, column) pair comes twice.
    """

    def __init__(self, size: int, nodes: Ints, columns: Ints, left: Floats, right: Floats) -> None:
        self.size = size
        self.nodes, self.columns, self.left, self.right = nodes, columns, left, right
        self.width = int(columns[-1]) + 1 if len(columns) else 0

    def out_weights(self) -> Floats:
        return self._through(self.right, self.left)

    def push(self, flow: Floats) -> Floats:
        return self._through(flow[self.nodes] * self.left, self.right)

    def _through(self, sent: Floats, received: Floats) -> Floats:
        # Taking each entry out of its own column leaves an exact 0 for a node with no neighbour.
        from_others = segment_sum(self.columns, sent, self.width)[self.columns]
        from_others -= sent
        from_others *= received
        return segment_sum(self.nodes, from_others, self.size)

    def scaled(self, bias: Floats) -> FactoredEdges:
        right = self.right * np.asarray(bias)[self.nodes]
        return FactoredEdges(self.size, self.nodes, self.columns, self.left, right)

    def transposed(self) -> FactoredEdges:
        return FactoredEdges(self.size, self.nodes, self.columns, self.right, self.left)

    def matrix(self) -> Floats:
        left, right = np.zeros((self.width, self.size)), np.zeros((self.width, self.size))
        cells = self.columns * self.size + self.nodes
        left.ravel()[cells], right.ravel()[cells] = self.left, self.right
        return _without_diagonal(left.T.dot(right))

    def listed(self) -> ListedEdges:
        heights = np.bincount(self.columns)
        partners = heights[self.columns]
        senders = np.arange(len(self.nodes)).repeat(partners)
        receivers = ranges(bounds_of(heights)[self.columns], partners)
        cells, cell = np.unique(
            self.nodes[senders] * self.size + self.nodes[receivers], return_inverse=True
        )
        weights = segment_sum(cell, self.left[senders] * self.right[receivers], len(cells))
        sources, targets = np.divmod(cells, max(self.size, 1))
        kept = (sources != targets) & (weights != 0)
        return ListedEdges(self.size, sources[kept], targets[kept], weights[kept])

    def check(self) -> None:
        if not self.nodes.shape == self.columns.shape == self.left.shape == self.right.shape:
            raise ValueError("nodes, columns and both factors must be lists of one length")
        if self.columns.size and (
            self.columns[0] < 0 or np.count_nonzero(self.columns[1:] < self.columns[:-1])
        ):
            raise ValueError("the entries must be sorted by column, from column 0 or later")
        check_nodes(self.nodes, self.size)
        check_weights(self.left, "factors")
        check_weights(self.right, "factors")


class VectorEdges(Edges):
    """Dense factors (size, width), whose entries may be negative though no product is."""

    # What is left of a zero, such as the weight between opposite vectors, after rounding.
    NOISE = 1e-12

    def __init__(self, left: Floats, right: Floats) -> None:
        self.size, self.left, self.right = len(left), left, right
        self.diagonal = np.einsum("ij,ij->i", left, right)

    @classmethod
    def from_vectors(cls, vectors: Floats) -> VectorEdges:
        """W[i, j] = (1 + cos(i, j)) / 2. A zero vector has no edges."""
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        factor = np.hstack([vectors, lengths]) / np.where(lengths == 0, 1, lengths * 2**0.5)
        return cls(factor, factor)

    def out_weights(self) -> Floats:
        total = self.left @ self.right.sum(axis=0) - self.diagonal
        return total * (total > self.NOISE * self.diagonal)

    def push(self, flow: Floats) -> Floats:
        return np.maximum(self.right @ (flow @ self.left) - flow * self.diagonal, 0)

    def scaled(self, bias: Floats) -> VectorEdges:
        check_weights(np.asarray(bias), "biases")
        return VectorEdges(self.left, self.right * np.asarray(bias)[:, None])

    def transposed(self) -> VectorEdges:
        return VectorEdges(self.right, self.left)

    def matrix(self) -> Floats:
        weights = self.left @ self.right.T
        return _without_diagonal(weights * (weights > self.NOISE * self.diagonal))

    def listed(self) -> ListedEdges:
        return ListedEdges.from_matrix(self.matrix())

    def check(self) -> None:
        if not np.isfinite(self.diagonal).all():
            raise ValueError("vectors must be finite, but one holds nan or inf")


def _without_diagonal(weights: Floats) -> Floats:
    weights.ravel()[:: len(weights) + 1] = 0  # the diagonal, faster than np.fill_diagonal
    return weights
