"""Where a node's score comes from: the restarts, and the edges that arrive at it."""

import numpy as np

from trk.arrays import Floats, safe_divide, segment_sum
from trk.graph.builder import Graph
from trk.graph.edges.base import Edges, ListedEdges


class Attribution:
    """Splits PageRank's equation, scores = restarted + damping · Pᵀ·scores, into its terms.

    An edge from a node to itself only multiplies what came in otherwise, so it is left out.
    """

    def __init__(self, graph: Graph, scores: Floats) -> None:
        edges = graph.edges
        self._flow = graph.damping * safe_divide(scores, edges.out_weights())
        self._incoming = edges.transposed()
        arrived = edges.push(self._flow)
        # The scores sum to 1, so all that did not arrive along an edge came by a restart.
        self._restarted = graph.restart / graph.restart.sum() * max(1 - arrived.sum(), 0)
        self._from_others = np.maximum(arrived - self._flow * _loops(self._incoming), 0)
        self._whole = self._restarted + self._from_others

    @property
    def restart_shares(self) -> Floats:
        """How much of each node's score is due to its own restart weight: (size,)."""
        return 1 - safe_divide(self._from_others, self._whole)

    def supporters(self, node: int, count: int) -> list[tuple[int, float]]:
        """The nodes that give this one the most, each with its share of the score."""
        alone = np.zeros(len(self._flow))
        alone[node] = 1
        given = self._incoming.push(alone) * self._flow
        given[node] = 0
        shares = safe_divide(given, self._whole[node]).round(9)  # so that noise breaks no tie
        linked = shares.nonzero()[0]
        if len(linked) > count:
            linked = linked[shares[linked] >= np.partition(shares[linked], -count)[-count]]
        best = linked[(-shares[linked]).argsort(kind="stable")[:count]]
        return list(zip(best.tolist(), shares[best].tolist(), strict=True))


def _loops(edges: Edges) -> Floats:
    """The weight of each node's edge to itself. Factored forms have none."""
    if not isinstance(edges, ListedEdges):
        return np.zeros(edges.size)
    return segment_sum(edges.sources, edges.weights * (edges.sources == edges.targets), edges.size)
