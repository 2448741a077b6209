"""What summarizing returns."""

from typing import NamedTuple

import numpy as np

from trk.arrays import Floats, Ints
from trk.graph.builder import Graph
from trk.text.characters import one_clean_line
from trk.text.documents import Batch, Document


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


class SentenceRanking(NamedTuple):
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
        batch, span = self.document.batch, self.document.span
        ranks = {node: rank for rank, node in enumerate(self.chosen, 1)}
        rows = batch.shared(_places)[span].take(nodes, axis=0).tolist()
        extracts = []
        for node, (text, index, start, end) in zip(nodes, rows, strict=True):
            scored = index, ranks.get(node, 0), self.scores.item(node)
            place = start, end, batch.texts[text].text[start:end], text - self.document.number
            extracts.append(Extract._make(scored + place))
        return extracts


def _places(batch: Batch) -> Ints:
    """Each sentence's text, and its index, start and end there: (sentences, 4)."""
    offsets = batch.offsets[batch.text_of]
    indexes = np.arange(len(batch)) - batch.text_bounds[batch.text_of]
    return np.array([batch.text_of, indexes, batch.starts - offsets, batch.ends - offsets]).T.copy()
