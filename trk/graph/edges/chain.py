"""Edges between neighbours in a row of nodes. The walk on them is solved exactly, in O(n)."""

from typing import Any

import numpy as np

from trk.arrays import Floats, safe_divide
from trk.graph.edges.base import Edges, ListedEdges, check_weights


class ChainEdges(Edges):
    """Node i has an edge of back[i] to node i - 1, stay[i] to itself, and forward[i] to i + 1.

    back[0] and forward[-1] lead nowhere, and are ignored.
    """

    def __init__(self, back: Any, stay: Any, forward: Any) -> None:
        self.weights = np.array([back, stay, forward], np.float64)
        self.size = self.weights.shape[1]
        self.weights[0, :1] = self.weights[2, -1:] = 0

    def out_weights(self) -> Floats:
        return np.add.reduce(self.weights)

    def push(self, flow: Floats) -> Floats:
        back, received, forward = self.weights * flow
        received[:-1] += back[1:]
        received[1:] += forward[:-1]
        return received

    def listed(self) -> ListedEdges:
        kinds, sources = self.weights.nonzero()
        return ListedEdges(self.size, sources, sources + kinds - 1, self.weights[kinds, sources])

    def check(self) -> None:
        check_weights(self.weights, "edge weights")

    def sweep(self, restart: Floats, damping: float) -> Floats:
        """Solve visits = restart + damping * Pᵀ·visits by Gaussian elimination (Thomas 1949)."""
        out_weights = self.out_weights()
        back, stay, forward = (self.weights * safe_divide(np.array(damping), out_weights)).tolist()
        back = [*back[1:], 0.0]  # now what comes back to each node from the next
        # Left to right, write each node's visits as owns[i] + shares[i] * the next node's visits.
        owns, shares = [], []
        own = share = arriving = 0.0
        for start, kept, onward, returning in zip(
            restart.tolist(), stay, forward, back, strict=True
        ):
            leaving = 1.0 - kept - arriving * share
            owns.append(own := (start + arriving * own) / leaving)
            shares.append(share := returning / leaving)
            arriving = onward
        following = 0.0
        for node in range(self.size - 1, -1, -1):
            owns[node] = following = owns[node] + shares[node] * following
        return np.array(owns)
