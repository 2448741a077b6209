"""Chooses the sentences of a summary from their scores."""

from __future__ import annotations

from trk.arrays import Floats
from trk.greedy import best_first
from trk.summaries.grades import Grade, Grader
from trk.summaries.length import Length
from trk.summaries.novelty import Novelty
from trk.text.documents import Document
from trk.text.words import count_words


def select(
    document: Document, scores: Floats, length: Length, diversity: float
) -> tuple[list[int], bool]:
    """The sentences in the order of selection, and whether they keep to the word budget.

    Fragments wait until whole sentences run out. Headings and the like, and exact repeats, are
    taken only if there is nothing else or the whole text is asked for.
    """
    batch, first = document.batch, document.span.start
    grader, novelty = batch.shared(Grader), Novelty(document, diversity)
    most, room = length.most_sentences(len(document)), length.words or 0
    nodes = (-scores).argsort(kind="stable").tolist()
    chosen: list[int] = []
    said: dict[str, int] = {}
    too_long = None
    for grade in Grade:
        if too_long is not None or (
            grade is Grade.APPARATUS and chosen and not _wants_all(document, length)
        ):
            break
        passed_over = set()
        ordered = (node for node, _ in best_first(nodes, scores.tolist(), novelty.kept))
        for node in ordered if diversity else nodes:
            unit = first + node
            text = grader.text[grader.starts[unit] : grader.ends[unit]]
            wording = text if text.isprintable() else " ".join(text.split())
            if wording in said and batch.text_of[said[wording]] != batch.text_of[unit]:
                continue  # merged texts that share a sentence
            if (Grade.APPARATUS if wording in said else grader(unit)) > grade:
                passed_over.add(node)
                continue
            words = count_words(text) if length.words else 0
            if words > room and not length.overrun:
                too_long = node if too_long is None else too_long
                continue
            chosen.append(node)
            said[wording] = unit
            room -= words
            if len(chosen) == most or (length.words and room <= 0):
                return chosen, True
            if diversity:
                novelty.choose(node)
        nodes = [node for node in nodes if node in passed_over]
    return (chosen, True) if chosen or too_long is None else ([too_long], False)


def _wants_all(document: Document, length: Length) -> bool:
    if length.words is None:
        return length.most_sentences(len(document)) == len(document)
    units = range(document.span.start, document.span.stop)
    return sum(count_words(document.batch.sentence_text(unit)) for unit in units) <= length.words
