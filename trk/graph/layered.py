"""The edges of a lattice: layers of nodes, each joined to the next alone."""

from __future__ import annotations

import numpy as np

from trk.arrays import Floats, Ints, share, sizes_of
from trk.graph.edges import Edges, check_weights
from trk.graph.listed import ListedEdges


class LayeredEdges(Edges):
    """From node s of layer i - 1 to node t of layer i: transitions[s, t] * emissions[i, t].

    transitions is (width, width) and emissions (layers, width); node t of layer i has the number
    i * width + t. `bounds` cuts the layers into chains, none empty, which no edge joins.
    """

    def __init__(self, transitions: Floats, emissions: Floats, bounds: Ints) -> None:
        self.transitions, self.emissions, self.bounds = transitions, emissions, bounds
        self.size = emissions.size

    def out_weights(self) -> Floats:
        leaving = np.zeros(self.emissions.shape)
        leaving[:-1] = self.emissions[1:] @ self.transitions.T
        leaving[self.bounds[1:] - 1] = 0
        return leaving.ravel()

    def push(self, flow: Floats) -> Floats:
        arriving = np.zeros(self.emissions.shape)
        arriving[1:] = flow.reshape(arriving.shape)[:-1] @ self.transitions * self.emissions[1:]
        arriving[self.bounds[:-1]] = 0
        return arriving.ravel()

    def sweep(self, restart: Floats, damping: float) -> Floats:
        """Solve visits = restart + damping * Pᵀ·visits. With no cycles, one pass is exact."""
        visits = restart.reshape(self.emissions.shape).astype(np.float64)
        lengths = sizes_of(self.bounds)
        for place in range(1, lengths.max(initial=0)):
            layers = self.bounds[:-1][lengths > place] + place
            emissions = self.emissions[layers]
            flow = share(visits[layers - 1], emissions @ self.transitions.T)
            visits[layers] += damping * (flow @ self.transitions) * emissions
        return visits.ravel()

    def listed(self) -> ListedEdges:
        width = len(self.transitions)
        layers = np.setdiff1d(np.arange(len(self.emissions)), self.bounds)
        weights = self.transitions * self.emissions[layers, None, :]
        layer, source, target = weights.nonzero()
        first = layers[layer] * width
        return ListedEdges(self.size, first - width + source, first + target, weights[weights != 0])

    def check(self) -> None:
        if self.emissions.ndim != 2 or self.transitions.shape != (self.emissions.shape[1],) * 2:
            raise ValueError("transitions must be (tags, tags) and emissions (words, tags)")
        check_weights(self.transitions, "transitions")
        check_weights(self.emissions, "emissions")

    def document_bounds(self) -> Ints:
        return self.bounds * len(self.transitions)
