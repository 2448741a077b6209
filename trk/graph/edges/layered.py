"""The edges of a lattice: layers of nodes, each joined to the next alone."""

from itertools import pairwise

import numpy as np

from trk.arrays import Floats, Ints, positions, ranges, run_bounds, safe_divide, sizes_of
from trk.graph.edges.base import Edges, ListedEdges, check_weights

# The sweep lists about this many edges at a time, which bounds its memory.
EDGES_AT_ONCE = 1 << 16


class LayeredEdges(Edges):
    """From node s to node t of the next layer: transitions[labels[s], labels[t]] * emissions[t].

    labels, emissions  (size,)
    layers             (layers + 1,)  the nodes of each layer, never none
    chains             (chains + 1,)  the layers of each chain, never none; no edge joins two chains
    """

    def __init__(
        self, transitions: Floats, labels: Ints, emissions: Floats, layers: Ints, chains: Ints
    ) -> None:
        self.transitions, self.labels, self.emissions = transitions, labels, emissions
        self.layers, self.chains = layers, chains
        self.widths = sizes_of(layers)
        self.size = len(labels)

    def sweep(self, restart: Floats, damping: float) -> Floats:
        """Solve visits = restart + damping * Pᵀ·visits. With no cycles, one pass is exact.

        All chains advance together, a layer at a time.
        """
        visits = restart.astype(np.float64)
        depths = positions(self.chains)
        # In the smallest type, since NumPy sorts 8 and 16 bits by radix.
        order = depths.astype(np.min_scalar_type(depths.max())).argsort(kind="stable")
        order = order[len(self.chains) - 1 :]
        listed_so_far = (self.widths[order] * self.widths[order - 1]).cumsum()
        steps = run_bounds(depths[order], listed_so_far // EDGES_AT_ONCE)
        for first, last in pairwise(steps.tolist()):
            senders, fans, targets, weights = self._into(order[first:last])
            out_weights = np.add.reduceat(weights, fans.cumsum() - fans)
            weights *= safe_divide(damping * visits[senders], out_weights).repeat(fans)
            np.add.at(visits, targets, weights)
        return visits

    def _into(self, layers: Ints) -> tuple[Ints, Ints, Ints, Floats]:
        """The edges into some layers: the senders, how many leave each, their ends and weights."""
        before = self.widths[layers - 1]
        senders = ranges(self.layers[layers - 1], before)
        fans = self.widths[layers].repeat(before)
        targets = ranges(self.layers[layers].repeat(before), fans)
        cells = (self.labels[senders] * self.transitions.shape[1]).repeat(fans)
        cells += self.labels[targets]
        return senders, fans, targets, self.transitions.take(cells) * self.emissions[targets]

    def listed(self) -> ListedEdges:
        senders, fans, targets, weights = self._into(positions(self.chains).nonzero()[0])
        kept = weights != 0
        return ListedEdges(self.size, senders.repeat(fans)[kept], targets[kept], weights[kept])

    def out_weights(self) -> Floats:
        return self.listed().out_weights()

    def push(self, flow: Floats) -> Floats:
        return self.listed().push(flow)

    def check(self) -> None:
        if not self.labels.shape == self.emissions.shape == (self.layers[-1],):
            raise ValueError("every node needs one label and one emission")
        check_weights(self.transitions, "transitions")
        check_weights(self.emissions, "emissions")

    def document_bounds(self) -> Ints:
        return self.layers[self.chains]
