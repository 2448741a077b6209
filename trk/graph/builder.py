"""The one way to make a graph: from weights, which are checked on the way."""

from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Floats
from trk.errors import PluginError
from trk.graph.edges.base import Edges, check_weights

DEFAULT_DAMPING = 0.85
# Iteration needs about 1 / (1 - damping) times as many steps, and never ends at 1.
MAX_DAMPING = 0.99


class Weights(NamedTuple):
    """What a weighting returns. With no `restart`, the walk restarts at every node alike."""

    edges: Edges
    restart: Any = None
    damping: float = DEFAULT_DAMPING


class Graph(NamedTuple):
    """Checked weights, ready for `pagerank`. restart is (edges.size,), on any scale."""

    edges: Edges
    restart: Floats
    damping: float


def build_graph(weights: Weights, author: str = "the weighting", size: int | None = None) -> Graph:
    """Check the weights, of `size` nodes if that is given. An error names their `author`."""
    try:
        if not isinstance(weights, Weights):
            raise ValueError(f"expected trk.Weights, got {type(weights).__name__}")
        edges, restart, damping = weights
        check_edges(edges, size)
        if not 0 <= damping <= MAX_DAMPING:
            raise ValueError(f"damping must be from 0 to {MAX_DAMPING}, not {damping}")
        return Graph(edges, _restart_weights(restart, edges.size), damping)
    except (ValueError, TypeError) as error:
        raise PluginError(f"{author} gave unusable weights: {error}") from error


def check_edges(edges: Edges, size: int | None) -> None:
    if not isinstance(edges, Edges):
        raise ValueError(f"expected trk.Edges, got {type(edges).__name__}")
    if size is not None and edges.size != size:
        raise ValueError(f"expected edges among {size} nodes, got {edges.size}")
    edges.check()


def _restart_weights(given: Any, size: int) -> Floats:
    if given is None:
        return np.ones(size)
    restart = np.asarray(given).ravel()
    if restart.dtype.kind != "f":
        restart = restart.astype(np.float64)
    if restart.size != size:
        raise ValueError(f"expected {size} restart weights, got {restart.size}")
    check_weights(restart, "restart weights")
    return restart if np.count_nonzero(restart) else np.ones(size)
