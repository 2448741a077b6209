"""Joins the lines of a PDF's paragraph, judging each hyphen by the document's own spelling."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from trk.text.characters import UNSPACED, kind_of

HYPHENS = "-\u2010\u00ad"
# A shorter piece of a broken word is often a word by chance.
MIN_WORD_LETTERS = 4
_WORD = re.compile(r"\w+(?:-\w+)*")


class Unwrapper:
    def __init__(self, lines: list[str]) -> None:
        self.words = Counter(_WORD.findall(" ".join(lines).lower()))
        halves = filter(None, map(_halves, lines, lines[1:]))
        self.breaks_words = any(head + tail in self.words for head, tail in halves)

    def __call__(self, lines: list[str]) -> list[str]:
        """Each line, ending as it should before the next: with a space, a hyphen or neither."""
        parts = lines[:1]
        for above, below in pairwise(lines):
            if halves := _halves(above, below):
                is_kept = above[-1] == "-" and self._is_compound(*halves, below[0].islower())
                parts[-1] = above if is_kept else above[:-1]
            elif not _joins_unspaced(above, below):
                parts[-1] += " "
            parts.append(below)
        return parts

    def _is_compound(self, head: str, tail: str, is_lower: bool) -> bool:
        if head + tail in self.words and (is_lower or tail.isalpha()):
            return False
        if not is_lower or f"{head}-{tail}" in self.words or "-" in head + tail:
            return True
        return not self.breaks_words and any(
            len(half) >= MIN_WORD_LETTERS and self.words[half] > 1 for half in (head, tail)
        )


def _halves(above: str, below: str) -> tuple[str, str] | None:
    """The words on each side of a hyphen that ends a line."""
    if above[-1] in HYPHENS and above[-2:-1].isalnum() and (tail := _WORD.match(below)):
        return _WORD.findall(above.rpartition(" ")[2])[-1].lower(), tail[0].lower()
    return None


def _joins_unspaced(above: str, below: str) -> bool:
    is_closed_dash = above[-1] == "—" and above[-2:-1] != " "
    return is_closed_dash or below[0] in ",.;)" or UNSPACED in map(kind_of, above[-1] + below[0])
