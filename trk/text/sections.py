"""Finds the parts of a plain text that are not its prose: fenced code and lists of references."""

from __future__ import annotations

import re

from trk.text.documents import Batch

_SECTION = re.compile(
    r"\n[ \t]*(?:(?P<fence>```|~~~)|(?:#+ |\d+\.? )?(?:(?P<list>References|REFERENCES|Bibliography"
    r"|BIBLIOGRAPHY|Works [Cc]ited|Literatur(?:verzeichnis)?|Références|Referencias|Referências"
    r"|Acknowledge?ments?)[ \t\r:.]*(?=\n)|Appendix|APPENDIX)|#+ )"
)


def set_aside(batch: Batch) -> list[int]:
    """The starts and ends of those parts in the batch, in turn and in order."""
    return [
        offset + limit
        for text, offset in zip(batch.texts, batch.offsets.tolist(), strict=False)
        if "\n" in text.text
        for span in _sections(text.text)
        for limit in span
    ]


def _sections(text: str) -> list[tuple[int, int]]:
    spans, fence, references = [], None, None
    for found in _SECTION.finditer(f"\n{text}"):
        if found["fence"] and fence is None:
            fence = found.start()
        elif found["fence"] and fence is not None:
            spans.append((fence, found.end() - 1))
            fence = None
        elif fence is None and references is None:
            # Early in a text, such a line is in a table of contents.
            references = found.start() if found["list"] and found.start() > len(text) // 3 else None
        elif fence is None and references is not None and not found["list"]:
            spans.append((references, found.start()))
            references = None
    return spans if references is None else [*spans, (references, len(text))]
