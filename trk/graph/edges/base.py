"""What every form of edges can do. W[i, j] is the weight of the edge from node i to node j."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import numpy as np

from trk.arrays import Array, Floats, Ints

if TYPE_CHECKING:
    from trk.graph.edges.listed import ListedEdges

# Larger ones are as good as infinite: their products and sums would overflow.
MAX_WEIGHT = 1e100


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

    def matrix(self) -> Floats:
        """W itself: (size, size)."""
        return self.listed().matrix()

    def document_bounds(self) -> Ints:
        """The bounds of the unconnected documents among the nodes. Each is ranked by itself."""
        return np.array([0, self.size])


def check_weights(weights: Array, what: str) -> None:
    if not weights.size:
        return
    # On short arrays argmin is several times quicker than min. Both stop at a NaN.
    least, most = weights.item(weights.argmin()), weights.item(weights.argmax())
    if not (least >= 0 and most <= MAX_WEIGHT):
        bad = most if least >= 0 else least
        raise ValueError(f"{what} must be finite and not negative, but one is {bad:g}")
