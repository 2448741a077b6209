"""Weighted PageRank with restart weights (Brin and Page 1998; Mihalcea and Tarau 2004).

With P the edge weights divided by each node's out-weight, the scores are proportional to

    visits = restart + damping * Pᵀ·visits

A node with no edges out hands its score to the restart weights. That only scales `visits`, so
dividing each document by its sum accounts for it.
"""

import numpy as np

from trk.arrays import Floats, Ints, safe_divide, sizes_of
from trk.errors import UsageError, unknown_name
from trk.graph.builder import MAX_DAMPING, Graph
from trk.graph.edges.base import Edges
from trk.graph.edges.chain import ChainEdges
from trk.graph.edges.layered import LayeredEdges

BACKENDS = ("numpy", "networkx")
# Up to here, one linear solve is quicker than iteration.
MAX_SOLVED_NODES = 100
# Iteration stops when each score is provably this near the exact one.
TOLERANCE = 1e-6


def pagerank(graph: Graph, damping: float | None = None, backend: str = "numpy") -> Floats:
    """Each node's score: (size,). A document's scores sum to 1. `damping` overrides the graph's."""
    check_walk(damping, backend)
    edges, restart = graph.edges, graph.restart
    damping = graph.damping if damping is None else damping
    if edges.size == 0:
        return np.zeros(0)
    if backend == "networkx":
        from trk.graph.reference import networkx_pagerank

        visits = networkx_pagerank(graph, damping)
    elif isinstance(edges, LayeredEdges):
        visits = edges.sweep(restart, damping)
    else:
        if isinstance(edges, ChainEdges):
            visits = edges.sweep(restart, damping)
        else:
            walk = _solve if edges.size <= MAX_SOLVED_NODES else _iterate
            visits = walk(edges, restart, damping)
        return visits / np.add.reduce(visits)
    return _by_document(visits, edges.document_bounds())


def check_walk(damping: float | None, backend: str) -> None:
    if backend not in BACKENDS:
        raise unknown_name("backend", backend, BACKENDS)
    if damping is not None and not 0 <= damping <= MAX_DAMPING:
        raise UsageError(f"damping must be from 0 to {MAX_DAMPING}, not {damping}")


def _solve(edges: Edges, restart: Floats, damping: float) -> Floats:
    """With visits = out_weights * flow, solve (out_weights - damping * Wᵀ)·flow = restart."""
    system = edges.matrix()
    out_weights = np.add.reduce(system, axis=1)
    out_weights += out_weights == 0  # a node with no edges out keeps a row of its own
    system *= -damping
    system.ravel()[:: edges.size + 1] += out_weights  # the diagonal
    return np.linalg.solve(system.T, restart) * out_weights


def _iterate(edges: Edges, restart: Floats, damping: float) -> Floats:
    out_weights, restart = edges.out_weights(), restart / restart.sum()
    passed_on = safe_divide(np.array(damping), out_weights)
    # In a nearly symmetric graph the walk favours heavy nodes, so this start saves a few steps.
    scores = damping * safe_divide(out_weights, out_weights.sum())
    scores += (1 - scores.sum()) * restart
    while True:
        following = edges.push(scores * passed_on)
        following += (1 - np.add.reduce(following)) * restart
        change = np.add.reduce(np.abs(following - scores))
        scores = following
        # The step contracts by `damping`, which bounds the total distance still to go. As scores
        # sum to 1, no node has more than half of it.
        if not change * damping / 2 > TOLERANCE * (1 - damping):
            return scores


def _by_document(visits: Floats, bounds: Ints) -> Floats:
    totals = np.add.reduceat(visits, bounds[:-1])
    return visits * safe_divide(np.ones_like(totals), totals).repeat(sizes_of(bounds))


def rounded(scores: Floats) -> Floats:
    """Scores cut to 24 significant bits, so that rounding noise never breaks a tie."""
    return scores.astype(np.float32).astype(np.float64)
