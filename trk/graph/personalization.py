"""Biases a walk toward the nodes that match a query (topic-sensitive PageRank; Haveliwala 2002)."""

import numpy as np

from trk.arrays import Floats
from trk.graph.builder import Graph, Weights

# A node that has the whole query gains much, and one with a word of a long question little.
MATCH_GAIN, MATCH_POWER = 20, 4
NEARNESS_GAIN = 2
# The best match restarts this many times as often as any other node, so that it comes first.
BEST_LEAD = 2
# A longer walk would carry most of a match's score away from it.
PERSONALIZED_DAMPING = 0.3


def personalized(graph: Graph, match: Floats, nearness: Floats) -> Weights:
    """`match` is each node's share of the query, and `nearness` how close it is to matches.

    Both are (size,), not negative, and above 0 somewhere.
    """
    restart = graph.restart + 1e-6 * graph.restart.max()
    restart *= 1 + MATCH_GAIN * match**MATCH_POWER + NEARNESS_GAIN * nearness / nearness.max()
    best = np.argmax(restart * (match == match.max()))
    restart[best] = BEST_LEAD * restart.max()
    return Weights(graph.edges, restart, min(graph.damping, PERSONALIZED_DAMPING))
