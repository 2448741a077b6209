"""The graph in NetworkX: the reference for PageRank, and the way out to other tools."""

import networkx as nx
import numpy as np

from trk.arrays import Floats
from trk.errors import TrkError
from trk.graph.builder import Graph
from trk.graph.edges.layered import LayeredEdges

# NetworkX keeps about 400 bytes an edge, and most pairs of sentences have one.
MAX_NODES = 3_000


def to_networkx(graph: Graph) -> nx.DiGraph:
    """Nodes 0 to size - 1, each with its `restart` weight; edges with their `weight`."""
    if graph.edges.size > MAX_NODES and not isinstance(graph.edges, LayeredEdges):
        raise TrkError(
            f"NetworkX takes graphs of up to {MAX_NODES:,} nodes and this one has "
            f"{graph.edges.size:,}; use a shorter text, or the numpy backend with no graph export"
        )
    edges = graph.edges.listed()
    digraph = nx.DiGraph()
    digraph.add_nodes_from((i, {"restart": r}) for i, r in enumerate(graph.restart.tolist()))
    for source, target, weight in zip(
        edges.sources.tolist(), edges.targets.tolist(), edges.weights.tolist(), strict=True
    ):
        earlier = digraph.get_edge_data(source, target, {"weight": 0.0})["weight"]
        digraph.add_edge(source, target, weight=earlier + weight)
    return digraph


def networkx_pagerank(graph: Graph, damping: float) -> Floats:
    digraph = to_networkx(graph)
    # NetworkX multiplies `tol` by the number of nodes, so its default loosens as graphs grow.
    scores = nx.pagerank(
        digraph,
        alpha=damping,
        personalization=dict(digraph.nodes(data="restart")),
        tol=1e-12 / len(digraph),
        max_iter=10_000,
    )
    return np.array([scores[node] for node in range(len(digraph))])
