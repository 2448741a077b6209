"""Builds a plain text from the paragraphs that a reader finds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from trk.text.documents import Text

PARAGRAPH_BREAK = "\n\n"
# A list item begins with this, as it might in plain text. It is no part of a sentence.
BULLET = "• "


class Paragraph(NamedTuple):
    """A paragraph, a list item or a heading, on one line."""

    text: str
    is_heading: bool = False


def join_paragraphs(paragraphs: Iterable[Paragraph]) -> Text:
    texts, headings, offset = [], [], 0
    for text, is_heading in paragraphs:
        if text:
            if is_heading:
                headings.append(offset)
            texts.append(text)
            offset += len(text) + len(PARAGRAPH_BREAK)
    return Text(PARAGRAPH_BREAK.join(texts), headings=tuple(headings))
