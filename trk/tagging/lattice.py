"""The graph of a batch of sentences, and the two walks over it (Cruz et al. 2006, section 3)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, sizes_of
from trk.graph.builder import Graph, Weights, build_graph
from trk.graph.edges.layered import LayeredEdges
from trk.graph.pagerank import pagerank
from trk.tagging.weights import Nodes, TagWeights


class Chains(NamedTuple):
    """Runs of words. `bounds` holds the words of each; `heads` is the tag that comes before it."""

    nodes: Nodes
    bounds: Ints
    heads: Ints


class Lattice:
    """The nodes of some sentences, joined from each word to the next.

    Where every word has the same restart weight, every word gets the same share of the walk. A
    word with one node then passes on a known amount whatever came before, so the graph can be cut
    there: only the runs of ambiguous words are ranked, each behind one head node.

    `ambiguous` lists the words with several nodes, and `nodes` holds theirs. The walks score those.
    """

    def __init__(self, weights: TagWeights, bounds: Ints, author: str = "the weighting") -> None:
        """`weights` have been `checked`, and `bounds` holds the words of each sentence."""
        self.weights, self.bounds, self.author = weights, bounds, author
        self.all_nodes: Nodes = weights.scores
        self.is_ambiguous = sizes_of(self.all_nodes.bounds) > 1
        self.ambiguous = self.is_ambiguous.nonzero()[0]
        self.first_tags = self.all_nodes.tags[self.all_nodes.bounds[:-1]]
        nodes = self.all_nodes.of_words(self.ambiguous)
        self.nodes = nodes.scored(nodes.scores)
        self.start = len(weights.transitions) - 1

    def rank(self, direction: str, backend: str = "numpy") -> Nodes:
        if direction != "combined":
            return self.walk(direction == "inverse", backend)
        walks = self.walk(False, backend), self.walk(True, backend)
        return self.nodes.scored(self.weights.combine(self.nodes, *walks))

    def walk(self, inverse: bool, backend: str = "numpy") -> Nodes:
        if not len(self.ambiguous):
            return self.nodes
        whole = self.weights.even_restart
        chains = self.sentences(inverse) if whole else self._runs(inverse)
        graph, is_word = self.graph(chains, inverse)
        scores = pagerank(graph, backend=backend)[is_word][:: -1 if inverse else 1]
        if whole:
            scores = scores[self.is_ambiguous.repeat(sizes_of(self.all_nodes.bounds))]
        return self.nodes.scored(scores)

    def sentences(self, inverse: bool) -> Chains:
        """The lattice uncut."""
        heads = np.full(len(self.bounds) - 1, self.start)
        nodes = self.all_nodes.scored(self.all_nodes.scores)
        return _directed(Chains(nodes, self.bounds, heads), inverse)

    def _runs(self, inverse: bool) -> Chains:
        words = self.ambiguous
        at_edge = np.zeros(self.bounds[-1] + 1, bool)
        at_edge[self.bounds] = True
        begins = at_edge[words] | ~self.is_ambiguous[words - 1]
        bounds = np.append(begins.nonzero()[0], len(words))
        edge = words[bounds[1:] - 1] + 1 if inverse else words[bounds[:-1]]
        neighbours = self.first_tags.take(edge if inverse else edge - 1, mode="clip")
        heads = np.where(at_edge[edge], self.start, neighbours)
        return _directed(Chains(self.nodes, bounds, heads), inverse)

    def graph(self, chains: Chains, inverse: bool) -> tuple[Graph, Bools]:
        """The chains with their head nodes, and which of the graph's nodes are not heads."""
        nodes, weights = chains.nodes, self.weights
        shift = np.arange(len(chains.bounds))
        layer_bounds = chains.bounds + shift
        is_word = np.ones(len(nodes.tags) + len(chains.heads), bool)
        heads = nodes.bounds[chains.bounds[:-1]] + shift[:-1]
        is_word[heads] = False
        labels, emissions = np.empty(len(is_word), np.intp), np.empty(len(is_word))
        labels[is_word], labels[heads] = nodes.tags, chains.heads
        # A head restarts with all that a word far into a sentence would hold.
        emissions[is_word], emissions[heads] = nodes.scores, 1 / max(1 - weights.damping, 1e-9)
        layers = bounds_of(np.insert(sizes_of(nodes.bounds), chains.bounds[:-1], 1))
        transitions = weights.inverse if inverse else weights.transitions
        edges = LayeredEdges(transitions, labels, emissions, layers, layer_bounds)
        restart = None if weights.even_restart else emissions
        return build_graph(Weights(edges, restart, weights.damping), self.author), is_word


def _directed(chains: Chains, inverse: bool) -> Chains:
    if not inverse:
        return chains
    nodes, bounds, heads = chains
    return Chains(nodes.reversed(), bounds[-1] - bounds[::-1], heads[::-1])
