"""How fit a unit is to stand in a summary. Only units that are about to be chosen are graded."""

from __future__ import annotations

import re
from bisect import bisect_right
from enum import IntEnum
from functools import cached_property

import numpy as np

from trk.text import characters as kind
from trk.text.documents import Batch
from trk.text.sections import set_aside


class Grade(IntEnum):
    SENTENCE = 0
    FRAGMENT = 1  # half a sentence or quotation, or a list item with no full stop
    APPARATUS = 2  # a heading, caption, code, table row or bibliography entry


MAX_HEADING_WORDS = 14
MAX_ENTRY_CHARACTERS = 600
_NAME = r"[A-Z][^\s,.]+"
_CAPTION_OR_ENTRY = re.compile(
    r"(?:Fig(?:ure|ura|\.)|Tab(?:le|la|leau|elle|ela|\.)|Abb(?:ildung|\.)|Listing|Algorithm|Chart|FIG(?:URE|\.)|TABLE)"
    r" ?[\dIVX]+(?:\.\d+)?[a-z]?(?:[:|]|\.\s| [-–—|(]| [A-Z])"
    r"|\(?(?i:photo(?:graph)?|image|picture|caption|source|credits?|keywords)(?: \w+)?:"
    r"|©|Copyright (?:©|\(c\)|\d)|#{1,6} |\||\$ [a-z]|>>> |\[\d+\] [A-Z]"
    rf"|(?:\d+\. )?{_NAME}, (?:[A-Z]\.[ -]?)+(?:[,:(&]|and |et al|\d{{4}})"
    rf"|{_NAME}(?: [A-Z]\.| {_NAME}){{1,2}}(?:(?:,| and|, and)(?: [A-Z]\.| {_NAME}){{2,3}})*\. \(?(?:19|20)\d\d[a-z]?\)?\. "
)
_ORDINARY = bytes(
    [
        *range(kind.SPACE + 1),
        *range(kind.UPPER, kind.UNSPACED + 1),
        kind.COMMA,
        kind.DASH,
        kind.APOSTROPHE,
    ]
)
_AFTER_A_STOP = bytes([kind.QUOTE, kind.CLOSING, kind.APOSTROPHE, kind.SPACE, kind.ODD_SPACE])
_CITATION_AT_END = re.compile(r"[.!?][\"”]? ?\[[\d\s,–\]\[-]+\]$")
_INCHES = re.compile(r'\d"')


class Grader:
    """Grades the units of a batch, by their number in it."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.text = batch, batch.joined
        self.kinds = batch.words.kinds.tobytes()
        self.starts, self.ends = batch.starts.tolist(), batch.ends.tolist()
        self.blocks = [*batch.opens_block.nonzero()[0].tolist(), len(batch)]
        self.set_aside = set_aside(batch)
        self.headings = {
            offset + start
            for text, offset in zip(batch.texts, batch.offsets.tolist(), strict=False)
            for start in text.headings
        }

    def __call__(self, unit: int) -> Grade:
        start, end = self.starts[unit], self.ends[unit]
        block = bisect_right(self.blocks, unit)
        first, last = self.blocks[block - 1], self.blocks[block] - 1
        if self.starts[first] in self.headings:
            return Grade.APPARATUS
        if self.ends[last] - self.starts[first] > MAX_ENTRY_CHARACTERS:
            first = unit  # too long for one caption or entry: the unit speaks for itself
            last = -1
        if bisect_right(self.set_aside, start) % 2 or _CAPTION_OR_ENTRY.match(
            self.text, self.starts[first]
        ):
            return Grade.APPARATUS
        kinds = self.kinds[start:end]
        marks = kinds.translate(None, _ORDINARY)
        if (
            len(marks) == 1
            and kinds[-1] == kind.STOP
            and kinds[0] == kind.UPPER
            and len(kinds) > 40
        ):
            return Grade.SENTENCE
        return self._by_form(unit, kinds, marks, is_block=first == last)

    def _by_form(self, unit: int, kinds: bytes, marks: bytes, is_block: bool) -> Grade:
        batch, text = self.batch, self.text[self.starts[unit] : self.ends[unit]]
        words = batch.word_counts.item(unit)
        symbols = marks.count(kind.SYMBOL) + marks.count(kind.OPENING)
        if words == 0 or symbols > 1 + words / 4 or marks.count(kind.DIGIT) > 4 + len(kinds) / 4:
            return Grade.APPARATUS
        last = kinds.rstrip(_AFTER_A_STOP)[-1:]
        closed = last in (_STOP, _QUESTION) or bool(
            text[-1] == "]" and _CITATION_AT_END.search(text)
        )
        if not closed and not self._uses_stops[batch.text_of[unit]]:
            return Grade.SENTENCE
        if is_block and words <= MAX_HEADING_WORDS and not batch.bulleted[unit]:
            if (
                not closed
                or kinds[-1] == kind.QUESTION
                or words == 1
                or (words > 2 and text.isupper())
            ):
                return Grade.APPARATUS
        quotes = marks.count(kind.QUOTE)
        whole = (
            closed
            and marks.count(kind.OPENING) >= marks.count(kind.CLOSING) - (kinds[1:2] == _CLOSING)
            and marks.count(kind.OPENING) <= marks.count(kind.CLOSING)
            and (quotes % 2 == 0 or bool(_INCHES.search(text)))
            and (kinds[0] != kind.LOWER or not self._is_cut_off(unit))
        )
        return Grade.SENTENCE if whole else Grade.FRAGMENT

    def _is_cut_off(self, unit: int) -> bool:
        """A small first letter may be a name's, or the writer's habit, if a sentence just ended."""
        if unit == self.batch.text_bounds[self.batch.text_of[unit]]:
            return False
        before = self.kinds[self.starts[unit - 1] : self.ends[unit - 1]]
        is_heading = self.batch.opens_block[unit - 1] and self.batch.word_counts[unit - 1] < 6
        return not is_heading and before.rstrip(_AFTER_A_STOP)[-1:] not in (_STOP, _QUESTION)

    @cached_property
    def _uses_stops(self) -> list[bool]:
        """For each text. Transcripts, chats and Thai end no sentence with a full stop."""
        batch = self.batch
        stopped = batch.word_counts * (batch.words.kinds[batch.ends - 1] == kind.STOP)
        balance = np.bincount(batch.text_of, 5 * stopped - batch.word_counts, len(batch.texts))
        return (balance >= 0).tolist()


_STOP, _QUESTION, _CLOSING = bytes([kind.STOP]), bytes([kind.QUESTION]), bytes([kind.CLOSING])
