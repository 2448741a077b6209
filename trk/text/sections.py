"""Finds the parts of a text that are not its prose: fenced code and lists of references."""

from __future__ import annotations

import re
from bisect import bisect_right

from trk.text.documents import Batch, Text

_SECTION = re.compile(
    r"""\n[ \t]*(?:
      (?P<fence>```|~~~)
    | (?:\#+\s|\d+\.?\s)?
      (?P<list>References|REFERENCES|Bibliography|BIBLIOGRAPHY|Works\s[Cc]ited
               |Literatur(?:verzeichnis)?|Références|Referencias|Referências)[ \t\r:.]*(?=\n)
    | Appendix | APPENDIX | \#+\s | [A-Z][a-z]+(?:\ [A-Za-z]+){0,2}\r?(?=\n\r?\n)  # a heading
    )""",
    re.VERBOSE,
)


def set_aside(batch: Batch) -> list[int]:
    """The starts and ends of those parts in the batch, in turn and in order."""
    return [
        offset + limit
        for text, offset in zip(batch.texts, batch.offsets.tolist(), strict=False)
        if "\n" in text.text
        for span in _sections(text)
        for limit in span
    ]


def _sections(text: Text) -> list[tuple[int, int]]:
    spans, fence, references = [], None, None
    for found in _SECTION.finditer(f"\n{text.text}"):
        if found["fence"] and fence is None:
            fence = found.start()
        elif found["fence"] and fence is not None:
            spans += [] if references is not None else [(fence, found.end() - 1)]
            fence = None
        elif fence is None and references is None:
            # Early in a text, such a line is in a table of contents.
            is_list = found["list"] and found.start() > len(text.text) // 3
            references = found.start() if is_list else None
        elif fence is None and references is not None and not found["list"]:
            spans.append(_up_to_heading(text, references, found.start()))
            references = None
    if references is not None:
        spans.append(_up_to_heading(text, references, len(text.text)))
    return spans


def _up_to_heading(text: Text, start: int, end: int) -> tuple[int, int]:
    following = bisect_right(text.headings, start)
    return start, min([end, *text.headings[following : following + 1]])
