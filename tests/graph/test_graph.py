import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.graph.edges.factored import VectorEdges
from trk.graph.pagerank import rounded
from trk.graph.personalization import personalized

BACKENDS = ["numpy", "networkx"]


def scores(edges, restart=None, damping=0.85, backend="numpy"):
    return trk.pagerank(trk.build_graph(trk.Weights(edges, restart, damping)), backend=backend)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_chain_worked_by_hand(backend):
    # Visits are 1, 1 + 1/2 and 1 + 1.5/2; the last node dangles.
    chain = trk.ListedEdges(3, [0, 1], [1, 2], [5, 7])
    assert scores(chain, damping=0.5, backend=backend) == pytest.approx([4 / 17, 6 / 17, 7 / 17])


@pytest.mark.parametrize("backend", BACKENDS)
def test_weights_and_restarts_worked_by_hand(backend):
    # All restarts are at node 0, which passes on half, split 1 to 3.
    fork = trk.ListedEdges(3, [0, 0], [1, 2], [1, 3])
    assert scores(fork, [2, 0, 0], 0.5, backend) == pytest.approx([8 / 12, 1 / 12, 3 / 12])


def test_graphs_with_nothing_to_walk():
    assert scores(trk.ListedEdges(0, [], [], [])).size == 0
    assert scores(trk.ListedEdges(2, [], [], []), restart=[0, 0]) == pytest.approx([0.5, 0.5])


def random_edges(form, size, random):
    if form == "listed":
        return trk.ListedEdges(
            size, *random.integers(0, size, (2, 2 * size)), random.random(2 * size)
        )
    if form == "vectors":
        return VectorEdges.from_vectors(random.integers(-1, 2, (size, 2)).astype(float))
    columns, nodes = (random.random((size, size)) < 2 / size).nonzero()
    return trk.FactoredEdges(size, nodes, columns, *random.random((2, len(nodes))))


# Sizes on both sides of the step from solving to iterating.
@pytest.mark.parametrize("form", ["listed", "factored", "vectors"])
@given(
    st.sampled_from([1, 2, 7, 30, 101, 120]),
    st.sampled_from([0, 0.3, 0.85, 0.99]),
    st.integers(0, 999),
)
def test_every_form_agrees_with_networkx(form, size, damping, seed):
    random = np.random.default_rng(seed)
    edges = random_edges(form, size, random).scaled(
        random.random(size) * (random.random(size) > 0.1)
    )
    restart = random.random(size) * (random.random(size) > 0.2)
    fast = scores(edges, restart, damping)
    assert fast.sum() == pytest.approx(1)
    assert fast == pytest.approx(scores(edges, restart, damping, "networkx"), abs=1e-6)


@pytest.mark.parametrize("form", ["listed", "factored", "vectors"])
@given(st.integers(1, 12), st.integers(0, 999))
def test_the_methods_of_a_form_describe_one_matrix(form, size, seed):
    random = np.random.default_rng(seed)
    edges, flow = random_edges(form, size, random), random.random(size)
    matrix = edges.listed().matrix()
    assert edges.matrix() == pytest.approx(matrix)
    assert edges.transposed().matrix() == pytest.approx(matrix.T)
    assert edges.out_weights() == pytest.approx(matrix.sum(axis=1))
    assert edges.push(flow) == pytest.approx(flow @ matrix)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        (trk.Weights(trk.ListedEdges(2, [0], [1], [-0.4])), "-0.4"),
        (trk.Weights(trk.ListedEdges(2, [0], [1], [np.nan])), "nan"),
        (trk.Weights(trk.ListedEdges(2, [0], [2], [1])), "outside 0 to 1"),
        (trk.Weights(trk.ListedEdges(2, [0], [1], [1]), [1, np.inf]), "inf"),
        (trk.Weights(trk.ListedEdges(2, [0], [1], [1]), [1e308, 1e308]), "1e.308"),
        (trk.Weights(trk.ListedEdges(2, [0], [1], [1]), [1]), "expected 2 restart"),
        (trk.Weights(trk.ListedEdges(2, [0], [1], [1]), damping=1), "damping"),
        (np.ones((2, 2)), "expected trk.Weights"),
    ],
)
def test_the_builder_names_the_author_of_bad_weights(weights, cause):
    with pytest.raises(trk.PluginError, match=f"^mine gave.*{cause}"):
        trk.build_graph(weights, "mine")


@pytest.mark.parametrize("dtype", [np.float32, np.float64, int])
def test_the_zeros_of_a_matrix_are_no_edges(dtype):
    edges = trk.ListedEdges.from_matrix(np.array([[0, 2], [0, 0]], dtype))
    assert edges.weights.tolist() == [2]


def test_the_builder_refuses_a_graph_of_the_wrong_size():
    with pytest.raises(trk.PluginError, match="among 3 nodes, got 2"):
        trk.build_graph(trk.Weights(trk.ListedEdges(2, [0], [1], [1])), size=3)


@given(st.lists(st.integers(1, 3), min_size=3, max_size=8), st.integers(0, 999))
def test_one_sweep_of_a_lattice_agrees_with_networkx(widths, seed):
    random, size = np.random.default_rng(seed), sum(widths)
    layers, chains = np.cumsum([0, *widths]), np.array([0, len(widths)])
    labels, restart = random.integers(0, 4, size), random.random(size)
    edges = trk.LayeredEdges(random.random((4, 4)), labels, random.random(size), layers, chains)
    assert scores(edges, restart) == pytest.approx(scores(edges, restart, backend="networkx"))


def test_rounding_noise_breaks_no_tie():
    first, second = rounded(np.array([0.3, 0.1 + 0.2]))
    assert first == second


def test_a_query_puts_its_best_match_first_and_shortens_the_walk():
    graph = trk.build_graph(trk.Weights(trk.ListedEdges(3, [1, 2], [0, 0], [1, 1]), [99, 1, 1]))
    match = np.array([0, 0, 0.5])
    weights = personalized(graph, match, match)
    assert weights.damping < graph.damping
    assert scores(*weights).argmax() == 2
