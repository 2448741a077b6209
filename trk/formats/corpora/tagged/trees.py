"""Bracketed trees, as in the Penn Treebank. Their leaves are the tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trk.formats.corpora.tagged.sentence import Event, MalformedLine

TRACE = "-NONE-"
COMMENTS = ("*x*", "#", ";;")
_PIECE = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|(\()\s*[^\s()]*|(\))|[^\s()]+")


def read(lines: list[str], source: str, column: int | None) -> Iterator[Event]:
    depth = opened = 0
    for number, line in enumerate(lines, 1):
        if depth == 0 and line.startswith(COMMENTS):
            continue
        for piece in _PIECE.finditer(line):
            tag, word, opening, closing = piece.groups()
            if opening:
                opened = opened if depth else number
                depth += 1
            elif depth == 0:
                raise MalformedLine(number, f"{piece[0][:40]!r} is outside any tree; remove it")
            elif closing:
                depth -= 1
                if depth == 0:
                    yield None
            elif not tag:
                raise MalformedLine(number, f"{piece[0][:40]!r} should be in a leaf, (TAG word)")
            elif tag != TRACE:
                yield word, tag
    if depth:
        raise MalformedLine(opened, "the tree that starts here is never closed; add the `)`")
