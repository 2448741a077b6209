import numpy as np
import pytest

from trk.graph.edges.base import ListedEdges
from trk.graph.edges.onward import OnwardEdges


def test_every_view_of_onward_edges_is_the_same_matrix():
    edges = OnwardEdges(ListedEdges(3, [0, 2], [1, 0], [1, 2]), np.array([4.0, 8]))
    weights, flow = np.array([[0, 5, 0], [0, 0, 8], [2, 0, 0]]), np.array([1.0, 10, 100])
    for each, expected in [
        (edges, weights),
        (edges.transposed(), weights.T),
        (edges.scaled(flow), weights * flow),
    ]:
        assert each.matrix() == pytest.approx(expected)
        assert each.listed().matrix() == pytest.approx(expected)
        assert len(each.listed().weights) == 3
        assert each.out_weights() == pytest.approx(expected.sum(axis=1))
        assert each.push(flow) == pytest.approx(flow @ expected)
