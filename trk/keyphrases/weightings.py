"""The weightings of word graphs that need no training."""

from typing import Literal

from trk.arrays import segment_sum
from trk.graph.builder import Weights
from trk.graph.edges.base import Edges
from trk.keyphrases.candidates.phrases import Passage
from trk.keyphrases.selection import MAX_ABSTRACT_WORDS

Normalization = Literal["auto", "sum", "root", "mean"]
_LENGTH_POWERS = {"sum": 0, "root": 0.5, "mean": 1}


class PhraseWeights(Weights):
    """Weights of a graph whose nodes are a passage's phrases, in place of its terms."""


class TermWeights(Weights):
    """Weights of a graph of terms. A phrase scores their sum, divided by their number to the
    `length_power`. With plain `Weights` that is 0.
    """

    length_power: float = 0

    def normalized(self, length_power: float) -> "TermWeights":
        self.length_power = length_power
        return self


def plain(passage: Passage, edges: Edges, *, normalize: Normalization = "auto") -> Weights:
    """Classic TextRank: how often two words stand together."""
    return TermWeights(edges).normalized(_length_power(passage, normalize))


def position(passage: Passage, edges: Edges, *, normalize: Normalization = "auto") -> Weights:
    """Restarts favour early and frequent words, by the sum of 1 / place."""
    terms, places = passage.mentions()
    restart = segment_sum(terms, 1 / (places + 1), edges.size)
    return TermWeights(edges, restart).normalized(_length_power(passage, normalize))


def _length_power(passage: Passage, normalize: Normalization) -> float:
    """In a long text, the sum favours any long string of its commonest words."""
    if normalize == "auto":
        normalize = "sum" if passage.word_count <= MAX_ABSTRACT_WORDS else "root"
    return _LENGTH_POWERS[normalize]
