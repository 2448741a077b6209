"""Chooses the sentences of a summary from their scores."""

from __future__ import annotations

from collections.abc import Container

from trk.arrays import Floats
from trk.summaries.selection.length import Length
from trk.summaries.selection.redundancy import Redundancy
from trk.summaries.selection.sentence_filter import FRAGMENT, GRADES, NOT_PROSE, SentenceFilter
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
    batch, first = document.batch, document.span.start
    grader = batch.shared(SentenceFilter)
    most, room = length.most_sentences(len(document)), length.words or 0
    wanted = min(most, room // TYPICAL_WORDS) if room else most
    novelty = Redundancy(document, diversity, wanted) if diversity else None
    nodes = (-scores).argsort(kind="stable").tolist()
    chosen: list[int] = []
    too_long: list[int] = []
    said: dict[str, int] = {}
    for grade in GRADES:
        if too_long or (grade == NOT_PROSE and chosen and not _wants_all(document, length)):
            break
        passed_over = set()
        for node in novelty.in_turn(nodes, scores) if novelty else nodes:
            unit = first + node
            text = grader.text[grader.starts[unit] : grader.ends[unit]]
            wording = one_clean_line(text)
            if wording in said and batch.text_of[said[wording]] != batch.text_of[unit]:
                continue  # merged texts that share a sentence
            own = NOT_PROSE if wording in said else grader(unit)
            if own > grade and not (own == FRAGMENT and node in asked_for):
                passed_over.add(node)
                continue
            words = count_words(text) if length.words else 0
            if words > room and not length.overrun:
                too_long.append(node)
                continue
            chosen.append(node)
            said[wording] = unit
            room -= words
            if len(chosen) == most or (length.words and room <= 0):
                return chosen, True
            if novelty:
                novelty.choose(node)
        nodes = [node for node in nodes if node in passed_over]
    return chosen or too_long[:1], bool(chosen)


def _wants_all(document: Document, length: Length) -> bool:
    if length.words is None:
        return length.most_sentences(len(document)) == len(document)
    units = range(document.span.start, document.span.stop)
    return sum(count_words(document.batch.sentence_text(unit)) for unit in units) <= length.words
