"""Edges of any form, with one more from each node to the next."""

from __future__ import annotations

import numpy as np

from trk.arrays import Floats
from trk.graph.edges.base import Edges, ListedEdges, check_weights

_EARLIER, _LATER = slice(None, -1), slice(1, None)


class OnwardEdges(Edges):
    """`edges`, and an edge of weights[i] from node i to node i + 1, or the other way round."""

    def __init__(self, edges: Edges, weights: Floats, backward: bool = False) -> None:
        self.size, self.edges, self.weights, self.backward = edges.size, edges, weights, backward
        self._from = _LATER if backward else _EARLIER
        self._to = _EARLIER if backward else _LATER

    def out_weights(self) -> Floats:
        total = self.edges.out_weights()
        total[self._from] += self.weights
        return total

    def push(self, flow: Floats) -> Floats:
        received = self.edges.push(flow)
        received[self._to] += flow[self._from] * self.weights
        return received

    def scaled(self, bias: Floats) -> OnwardEdges:
        weights = self.weights * np.asarray(bias)[self._to]
        return OnwardEdges(self.edges.scaled(bias), weights, self.backward)

    def transposed(self) -> OnwardEdges:
        return OnwardEdges(self.edges.transposed(), self.weights, not self.backward)

    def matrix(self) -> Floats:
        weights = self.edges.matrix()
        # The diagonal above the main one, or below it.
        weights.ravel()[self.size if self.backward else 1 :: self.size + 1] += self.weights
        return weights

    def listed(self) -> ListedEdges:
        others, nodes, present = self.edges.listed(), np.arange(self.size), self.weights > 0
        cells = np.concatenate(
            [
                others.sources * self.size + others.targets,
                (nodes[self._from] * self.size + nodes[self._to])[present],
            ]
        )
        cells, cell = np.unique(cells, return_inverse=True)  # one edge a pair, to show and to save
        weights = np.bincount(cell, np.append(others.weights, self.weights[present]), len(cells))
        return ListedEdges(self.size, *np.divmod(cells, self.size), weights)

    def check(self) -> None:
        self.edges.check()
        check_weights(self.weights, "edge weights")
