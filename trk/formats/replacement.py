"""Replaces parts of a text, and keeps the way back from the result's offsets to the source's."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

from trk.text.documents import Text


def replaced(source: str, pattern: str, replacement: Callable[[str], str]) -> Text:
    parts, kept_from, length = [], 0, 0
    # Each replacement's start and end in the result, and how far the source is ahead after it.
    starts, ends, shifts = [], [], [0]
    for found in re.finditer(pattern, source):
        parts += [source[kept_from : found.start()], replacement(found[0])]
        starts.append(length + len(parts[-2]))
        ends.append(length := starts[-1] + len(parts[-1]))
        shifts.append((kept_from := found.end()) - length)
    if not parts:
        return Text(source)
    return Text("".join([*parts, source[kept_from:]]), origin=partial(_span, starts, ends, shifts))


def _span(
    starts: list[int], ends: list[int], shifts: list[int], start: int, end: int
) -> tuple[int, int]:
    return start + shifts[bisect_right(ends, start)], end + shifts[bisect_left(starts, end)]
