"""What every form of edges can do, and the plainest form.

W[i, j] is the weight of the edge from node i to node j.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from trk.arrays import Array, Floats, Ints, segment_sum

# Larger ones are as good as infinite: their products and sums would overflow.
MAX_WEIGHT = 1e100
# Smaller weights, such as exp(-distance²) gives an outlier, would overflow as divisors.
MIN_WEIGHT = np.float64(1e-200)  # beside a float32 matrix, a plain float would round to 0


class Edges(ABC):
    """The edges among `size` nodes."""

    size: int

    @abstractmethod
    def out_weights(self) -> Floats:
        """The total weight that leaves each node: (size,)."""

    @abstractmethod
    def push(self, flow: Floats) -> Floats:
        """What each node receives when node i sends flow[i] * W[i, j] to every j: (size,)."""

    @abstractmethod
    def listed(self) -> ListedEdges:
        """The same edges, one by one."""

    @abstractmethod
    def check(self) -> None:
        """Raise ValueError unless the shapes fit and every weight is finite and not negative."""

    def scaled(self, bias: Floats) -> Edges:
        """These edges, with each one into node j multiplied by bias[j]."""
        return self.listed().scaled(bias)

    def transposed(self) -> Edges:
        """These edges, each turned round."""
        listed = self.listed()
        return ListedEdges(self.size, listed.targets, listed.sources, listed.weights)

    def matrix(self) -> Floats:
        """W itself: (size, size)."""
        return self.listed().matrix()

    def document_bounds(self) -> Ints:
        """The bounds of the unconnected documents among the nodes. Each is ranked by itself."""
        return np.array([0, self.size])


class ListedEdges(Edges):
    """Edge e runs from sources[e] to targets[e]. The weights of repeated edges add up."""

    def __init__(self, size: int, sources: Any, targets: Any, weights: Any) -> None:
        self.size = size
        self.sources = np.asarray(sources, np.intp)
        self.targets = np.asarray(targets, np.intp)
        self.weights = np.asarray(weights, np.float64)

    @classmethod
    def from_matrix(cls, weights: Floats) -> ListedEdges:
        """The entries of a square matrix, less its diagonal and its zeros."""
        present = ~((weights >= 0) & (weights < MIN_WEIGHT))  # `check` has to see the bad ones
        np.fill_diagonal(present, False)
        sources, targets = present.nonzero()
        return cls(len(weights), sources, targets, weights[present])

    def out_weights(self) -> Floats:
        return segment_sum(self.sources, self.weights, self.size)

    def push(self, flow: Floats) -> Floats:
        return segment_sum(self.targets, flow[self.sources] * self.weights, self.size)

    def listed(self) -> ListedEdges:
        return self

    def scaled(self, bias: Floats) -> ListedEdges:
        weights = self.weights * np.asarray(bias)[self.targets]
        return ListedEdges(self.size, self.sources, self.targets, weights)

    def matrix(self) -> Floats:
        cells = self.sources * self.size + self.targets
        return segment_sum(cells, self.weights, self.size**2).reshape(self.size, self.size)

    def check(self) -> None:
        if {self.sources.shape, self.targets.shape, self.weights.shape} != {(self.weights.size,)}:
            raise ValueError("sources, targets and weights must be lists of one length")
        check_nodes(self.sources, self.size)
        check_nodes(self.targets, self.size)
        check_weights(self.weights, "edge weights")


def check_nodes(nodes: Ints, size: int) -> None:
    if nodes.size and not 0 <= nodes.item(nodes.argmin()) <= nodes.item(nodes.argmax()) < size:
        raise ValueError(f"an edge names a node outside 0 to {size - 1}")


def check_weights(weights: Array, what: str) -> None:
    if not weights.size:
        return
    # On short arrays argmin is several times quicker than min. Both stop at a NaN.
    least, most = weights.item(weights.argmin()), weights.item(weights.argmax())
    if not (least >= 0 and most <= MAX_WEIGHT):
        bad = most if least >= 0 else least
        raise ValueError(f"{what} must be finite and not negative, but one is {bad:g}")
