"""What summarizing returns."""

from __future__ import annotations

from typing import NamedTuple

from trk.arrays import Floats
from trk.graph.builder import Graph
from trk.text.characters import one_clean_line
from trk.text.documents import Document


class Extract(NamedTuple):
    """A sentence: `text` is the characters from `start` to `end` of text number `source`.

    `index` is its place in that text, from 0, and `rank` the order of selection, from 1; 0 if it
    was not chosen.
    """

    index: int  # type: ignore[assignment]  # the documented name hides tuple.index
    rank: int
    score: float
    start: int
    end: int
    text: str
    source: int = 0


class Summary(NamedTuple):
    """The chosen sentences in document order, and anything that the user should be told."""

    sentences: list[Extract]
    notes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """A sentence a line."""
        return "\n".join([one_clean_line(sentence.text) for sentence in self.sentences])

    def __str__(self) -> str:
        return self.text


class Ranking(NamedTuple):
    """All that led to a summary. Node i of `graph` is sentence i of `document`."""

    document: Document
    graph: Graph
    scores: Floats
    chosen: list[int]
    notes: tuple[str, ...]

    def summary(self) -> Summary:
        return Summary(self._extracts(sorted(self.chosen)), self.notes)

    def every_sentence(self) -> list[Extract]:
        return self._extracts(list(range(len(self.document))))

    def _extracts(self, nodes: list[int]) -> list[Extract]:
        batch, first = self.document.batch, self.document.span.start
        ranks = {node: rank for rank, node in enumerate(self.chosen, 1)}
        extracts = []
        for node in nodes:
            row = first + node
            text, start, end = batch.text_of.item(row), batch.starts.item(row), batch.ends.item(row)
            offset = batch.offsets.item(text)
            extracts.append(
                Extract(
                    row - batch.text_bounds.item(text),
                    ranks.get(node, 0),
                    self.scores.item(node),
                    start - offset,
                    end - offset,
                    batch.joined[start:end],
                    text - self.document.number,
                )
            )
        return extracts
