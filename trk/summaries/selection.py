"""Chooses the sentences of a summary from their scores."""

from __future__ import annotations

from trk.arrays import Floats
from trk.summaries.length import Length
from trk.text.documents import Document
from trk.text.words import count_words


def select(document: Document, scores: Floats, length: Length, diversity: float) -> list[int]:
    """Sentence numbers, in the order of selection."""
    order = (-scores).argsort(kind="stable").tolist()
    if length.words is None:
        return order[: length.most_sentences(len(document))]
    chosen, room = [], length.words
    for index in order:
        words = count_words(document.batch.sentence_text(document.span.start + index))
        if room > 0 and (words <= room or length.overrun):
            chosen.append(index)
            room -= words
    return chosen or order[:1]
