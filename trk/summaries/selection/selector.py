"""Chooses the sentences of a summary from their scores."""

from collections.abc import Container
from typing import Any

from trk.arrays import Floats
from trk.summaries.selection.length import Length
from trk.summaries.selection.redundancy import Redundancy
from trk.summaries.selection.sentence_filter import (
    FRAGMENT,
    GRADES,
    NOT_PROSE,
    SENTENCE,
    SentenceFilter,
)
from trk.text.characters import one_clean_line
from trk.text.documents import Document
from trk.text.words import count_words

TYPICAL_WORDS = 25


def select(
    document: Document,
    scores: Floats,
    length: Length,
    diversity: float,
    asked_for: Container[int] = (),
) -> tuple[list[int], bool]:
    """The sentences in the order of selection, and whether they keep to the word budget.

    Fragments wait until whole sentences run out, unless a query `asked_for` them. Headings and the
    like, and exact repeats, are taken only if there is nothing else or the whole text is wanted.
    """
    selection = _Selection(document, scores, length, diversity, asked_for)
    nodes = (-scores).argsort(kind="stable").tolist()
    for grade in GRADES:
        if grade == NOT_PROSE and selection.chosen and not _wants_all(document, length):
            break
        nodes = selection.fill(nodes, grade)
        if not nodes or selection.too_long:
            break
    return selection.chosen or selection.too_long[:1], bool(selection.chosen)


class _Selection:
    """A summary as it grows."""

    def __init__(
        self, document: Document, scores: Floats, length: Length, diversity: float, asked_for: Any
    ) -> None:
        self.batch, self.first, self.scores = document.batch, document.span.start, scores
        self.filter, self.length, self.asked_for = (
            self.batch.shared(SentenceFilter),
            length,
            asked_for,
        )
        self.most, self.room = length.most_sentences(len(document)), length.words or 0
        wanted = min(self.most, self.room // TYPICAL_WORDS) if self.room else self.most
        self.redundancy = Redundancy(document, diversity, wanted) if diversity else None
        self.chosen: list[int] = []
        self.too_long: list[int] = []
        self.said_in: dict[str, int] = {}  # the text that each chosen wording is from

    def fill(self, nodes: list[int], grade: int) -> list[int]:
        """Take sentences of this grade or better. Returns the rest, or none once it is full."""
        passed_over = set()
        for node in self.redundancy.in_turn(nodes, self.scores) if self.redundancy else nodes:
            unit = self.first + node
            text = self.filter.text[self.filter.starts[unit] : self.filter.ends[unit]]
            wording, source = one_clean_line(text), self.batch.text_of.item(unit)
            if self.said_in.get(wording, source) != source:
                continue  # merged texts that share a sentence
            if self._grade(node, wording) > grade:
                passed_over.add(node)
            elif self._take(node, text):
                self.said_in[wording] = source
                if len(self.chosen) == self.most or (self.length.words and self.room <= 0):
                    return []
        return [node for node in nodes if node in passed_over]

    def _grade(self, node: int, wording: str) -> int:
        grade = NOT_PROSE if wording in self.said_in else self.filter(self.first + node)
        return SENTENCE if grade == FRAGMENT and node in self.asked_for else grade

    def _take(self, node: int, text: str) -> bool:
        words = count_words(text) if self.length.words else 0
        if words > self.room and not self.length.overrun:
            self.too_long.append(node)
            return False
        self.chosen.append(node)
        self.room -= words
        if self.redundancy:
            self.redundancy.choose(node)
        return True


def _wants_all(document: Document, length: Length) -> bool:
    if length.words is None:
        return length.most_sentences(len(document)) == len(document)
    units = range(document.span.start, document.span.stop)
    return sum(count_words(document.batch.sentence_text(unit)) for unit in units) <= length.words
