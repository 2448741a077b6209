import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trk.graph.builder import Weights, build_graph
from trk.graph.edges.chain import ChainEdges
from trk.graph.pagerank import pagerank

WEIGHT = st.sampled_from([0, 0.01, 1, 3, 100])


def test_a_walk_that_only_goes_forward_fades_by_the_damping():
    edges = ChainEdges([0, 0, 0], [0, 0, 0], [1, 1, 1])
    scores = pagerank(build_graph(Weights(edges, [1, 0, 0], 0.5)))
    assert scores == pytest.approx(np.array([4, 2, 1]) / 7)


@given(
    st.lists(st.tuples(WEIGHT, WEIGHT, WEIGHT, WEIGHT), min_size=1, max_size=12),
    st.sampled_from([0, 0.5, 0.98]),
)
def test_the_sweep_agrees_with_networkx(nodes, damping):
    back, stay, forward, restart = np.array(nodes, float).T
    graph = build_graph(Weights(ChainEdges(back, stay, forward), restart, damping))
    assert pagerank(graph) == pytest.approx(pagerank(graph, backend="networkx"), abs=1e-8)
    assert graph.edges.push(restart) == pytest.approx(restart @ graph.edges.matrix())
