"""What a tagging weighting returns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Floats, Ints, bounds_of, ranges, safe_divide, sizes_of
from trk.graph.builder import DEFAULT_DAMPING
from trk.graph.edges.base import check_weights
from trk.graph.pagerank import rounded


class Nodes(NamedTuple):
    """The (word, tag) pairs of a batch, each with a score. Every word has at least one.

    tags, scores (nodes,); bounds (words + 1,) holds the nodes of each word.
    """

    tags: Ints
    scores: Floats
    bounds: Ints

    @classmethod
    def from_matrix(cls, scores: Floats) -> Nodes:
        """A node for each entry of (words, tags) but the zeros. A row of zeros gets every tag."""
        scores = scores + ~scores.any(axis=1, keepdims=True)
        words, tags = scores.nonzero()
        return cls(tags, scores[words, tags], bounds_of(np.bincount(words)))

    def of_words(self, words: Ints) -> Nodes:
        sizes = self.bounds[words + 1] - self.bounds[words]
        nodes = ranges(self.bounds[words], sizes)
        return Nodes(self.tags[nodes], self.scores[nodes], bounds_of(sizes))

    def reversed(self) -> Nodes:
        return Nodes(self.tags[::-1], self.scores[::-1], self.bounds[-1] - self.bounds[::-1])

    def scored(self, scores: Floats) -> Nodes:
        """These nodes with other scores, scaled so that each word's sum to 1."""
        totals = np.add.reduceat(scores, self.bounds[:-1], dtype=np.float64)
        return self._replace(scores=safe_divide(scores, totals.repeat(sizes_of(self.bounds))))

    def best(self) -> Ints:
        """The best node of each word: (words,). A tie goes to the earlier one."""
        scores = rounded(self.scores)
        tops = np.maximum.reduceat(scores, self.bounds[:-1])
        winners = (scores == tops.repeat(sizes_of(self.bounds))).nonzero()[0]
        return winners[winners.searchsorted(self.bounds[:-1])]


class Refinement(NamedTuple):
    """Each word has a class already, and may get only the tags of that class."""

    class_of_word: Ints
    class_of_tag: Ints


def product(nodes: Nodes, forward: Nodes, inverse: Nodes) -> Floats:
    """Both walks hold a node's own score, so it is divided out once."""
    return safe_divide(forward.scores * inverse.scores, nodes.scores)


class TagWeights(NamedTuple):
    """The edge from (word, s) to (next word, t) weighs transitions[s, t] * scores[next word, t].

    scores        (words, tags), where 0 means no node; or `Nodes`
    transitions   (tags, tags), or with one more row for the start of the sentence
    inverse       the same from right to left; by default, `transitions` transposed
    even_restart  restart at all nodes alike, and not at each word's nodes by their scores
    combine       (nodes, forward, inverse) -> (nodes,) scores, for the ambiguous words
    """

    scores: Any
    transitions: Any
    inverse: Any = None
    damping: float = DEFAULT_DAMPING
    even_restart: bool = False
    combine: Callable[[Nodes, Nodes, Nodes], Floats] = product


def checked(weights: TagWeights, words: int, tags: int) -> TagWeights:
    """The weights as `Nodes` and two (tags + 1, tags) matrices. Raises ValueError if unusable."""
    if not isinstance(weights, TagWeights):
        raise ValueError(f"expected trk.TagWeights, got {type(weights).__name__}")
    forward = _with_start(weights.transitions, tags)
    inverse = _with_start(forward[:tags].T if weights.inverse is None else weights.inverse, tags)
    nodes = _as_nodes(weights.scores, words, tags)
    return weights._replace(scores=nodes, transitions=forward, inverse=inverse)


def _with_start(given: Any, tags: int) -> Floats:
    transitions = np.asarray(given, np.float64)
    if transitions.shape not in ((tags, tags), (tags + 1, tags)):
        raise ValueError(f"expected transitions of shape {(tags, tags)}, got {transitions.shape}")
    check_weights(transitions, "transitions")
    return transitions if len(transitions) > tags else np.vstack([transitions, np.ones(tags)])


def _as_nodes(given: Any, words: int, tags: int) -> Nodes:
    if not isinstance(given, Nodes):
        scores = np.asarray(given, np.float64)
        if scores.shape != (words, tags):
            raise ValueError(f"expected scores of shape {(words, tags)}, got {scores.shape}")
        given = Nodes.from_matrix(scores)
    if len(given.bounds) != words + 1 or sizes_of(given.bounds).min() < 1:
        raise ValueError(f"expected at least one node for each of {words} words")
    if not len(given.tags) == len(given.scores) == given.bounds[-1]:
        raise ValueError("every node needs one tag and one score")
    if not 0 <= given.tags.min() <= given.tags.max() < tags:
        raise ValueError(f"a node has a tag outside 0 to {tags - 1}")
    check_weights(given.scores, "scores")
    return given
