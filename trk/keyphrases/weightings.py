"""The weightings of word graphs that need no training. A phrase scores the sum of its terms."""

from trk.arrays import segment_sum
from trk.graph.builder import Weights
from trk.graph.edges.base import Edges
from trk.keyphrases.candidates.phrases import Passage


class PhraseWeights(Weights):
    """Weights of a graph whose nodes are a passage's phrases, in place of its terms."""


def plain(passage: Passage, edges: Edges) -> Weights:
    """Classic TextRank: how often two words stand together."""
    return Weights(edges)


def position(passage: Passage, edges: Edges) -> Weights:
    """Restarts favour early and frequent words, by the sum of 1 / place."""
    terms, places = passage.mentions()
    return Weights(edges, segment_sum(terms, 1 / (places + 1), edges.size))
