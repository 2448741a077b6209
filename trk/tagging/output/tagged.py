"""Tagged passages, with the scores behind their tags worked out only if they are asked for."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import segment_ids, sizes_of
from trk.graph.pagerank import pagerank
from trk.tagging.annotation.annotations import Annotations
from trk.tagging.annotation.annotator import Annotator
from trk.tagging.lattice import Lattice
from trk.tagging.passages import Passages
from trk.tagging.weights import Nodes
from trk.text.numbering import spelled
from trk.text.span_tags import marks_spans

DIGITS = 4


class Candidate(NamedTuple):
    """A node's final score, its own weight, and its share of each walk. A word's each sum to 1."""

    tag: str
    score: float
    weight: float
    forward: float
    inverse: float


class Tagged:
    """`words`, `tags`, `confidences` and `candidates` have one item a word.

    The tags are those of the layer `layer_name`, and `layers` are all that are to be written.
    """

    def __init__(
        self, annotator: Annotator, layer_name: str, passages: Passages, layers: list[str]
    ) -> None:
        self.layer_name, self.passages, self.layers = layer_name, passages, layers
        self.layer, self.words = annotator.layer(layer_name), passages.sentences.words
        touches = passages.touches_next
        opens = None if touches is None else touches & ~np.roll(touches, 1)
        self.annotations = Annotations(annotator, passages.sentences, opens)

    @property
    def tags(self) -> list[str]:
        return self.annotations.column(self.layer_name)

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return {name: self.annotations.column(name) for name in self.layers}

    @cached_property
    def marks_spans(self) -> bool:
        return marks_spans(self.layer.tagset)

    @cached_property
    def has_spaced_words(self) -> bool:
        return " " in "".join(self.passages.sentences.types)

    def multiwords(self, words: slice) -> list[tuple[int, int, str]]:
        """Each multiword token of these words: its first word's place there, its size, its text."""
        known = self.passages.multiwords
        firsts = filter(known.__contains__, range(words.start, words.stop)) if known else ()
        return [(first - words.start, *known[first]) for first in firsts]

    def sentences(self, record: int) -> list[tuple[int, slice]]:
        """The number and the words of each sentence of a record."""
        first, last = self.passages.parts[record : record + 2].tolist()
        bounds = self.passages.bounds[first : last + 1].tolist()
        return list(enumerate(map(slice, bounds, bounds[1:]), first))

    @cached_property
    def confidences(self) -> list[float]:
        return self.annotations.confidences(self.layer_name).round(DIGITS).tolist()

    @cached_property
    def candidates(self) -> list[list[Candidate]]:
        """Best first."""
        candidates = []
        for lattice, ranked, _ in self.annotations.ranked(self.layer_name):
            walks = [lattice.walk(inverse, self.layer.walk.backend) for inverse in (False, True)]
            nodes, columns = lattice.all_nodes, [ranked, lattice.nodes, *walks]
            scores = np.ones((len(nodes.tags), len(columns)))
            scores[lattice.is_ambiguous[segment_ids(nodes.bounds)]] = np.transpose(
                [column.scores for column in columns]
            )
            rows = zip(self._names(nodes), scores.round(DIGITS).tolist(), strict=True)
            listed = [Candidate(tag, *row) for tag, row in rows]
            candidates += [
                sorted(listed[first:last], key=lambda candidate: -candidate.score)
                for first, last in pairwise(nodes.bounds.tolist())
            ]
        return candidates

    def _names(self, nodes: Nodes) -> list[str]:
        return spelled(self.layer.tagset, nodes.tags)

    def graphs(self, record: int) -> list[Any]:
        """A record's uncut lattice in NetworkX, once for each walk that the direction takes."""
        first, last = self.passages.parts[record : record + 2].tolist()
        words = self.words[self.passages.bounds[first] : self.passages.bounds[last]]
        if not words:
            return []
        lattice = self.layer.lattice(self.annotations.shown.part(first, last))
        directions = [
            d for d in ("forward", "inverse") if self.layer.walk.direction in (d, "combined")
        ]
        return [self._graph(lattice, words, direction) for direction in directions]

    def _graph(self, lattice: Lattice, words: list[str], direction: str) -> Any:
        from trk.formats.graphs import labelled_graph

        inverse = direction == "inverse"
        chains = lattice.sentences(inverse)
        graph, is_word = lattice.graph(chains, inverse)
        texts, tags = np.full((2, len(is_word)), "", object)
        in_order = np.array(words[::-1] if inverse else words, object)
        texts[is_word] = in_order.repeat(sizes_of(chains.nodes.bounds))
        tags[is_word], tags[~is_word] = self._names(chains.nodes), "START"
        scores = pagerank(graph, backend=self.layer.walk.backend)
        return labelled_graph(
            graph, list(texts), scores, tag=list(tags), walk=[direction] * len(tags)
        )
