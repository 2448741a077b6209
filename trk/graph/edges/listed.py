"""Edges listed one by one. A step of the walk costs one operation an edge."""

from __future__ import annotations

from typing import Any

import numpy as np

from trk.arrays import Floats, segment_sum
from trk.graph.edges.base import Edges, check_weights

# Smaller weights, such as exp(-distance²) gives an outlier, would overflow as divisors.
MIN_WEIGHT = np.float64(1e-200)  # beside a float32 matrix, a plain float would round to 0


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
        if (
            not self.sources.shape
            == self.targets.shape
            == self.weights.shape
            == (self.weights.size,)
        ):
            raise ValueError("sources, targets and weights must be lists of one length")
        for nodes in (self.sources, self.targets):
            if nodes.size and not 0 <= nodes.min() <= nodes.max() < self.size:
                raise ValueError(f"an edge names a node outside 0 to {self.size - 1}")
        check_weights(self.weights, "edge weights")
