"""How fit a unit is to stand in a summary. Only units that are about to be chosen are graded."""

import re
from bisect import bisect_right
from functools import cached_property
from weakref import proxy

import numpy as np

from trk.arrays import Bools, segment_sum
from trk.summaries.boilerplate import outside_body
from trk.summaries.selection.non_prose import NON_PROSE
from trk.text import characters as kind
from trk.text.documents import Batch
from trk.text.sections import MAX_HEADING_WORDS, marked_headings

# A fragment is half a sentence or quotation, or a list item with no full stop. What is not prose
# is a heading, a caption, code, a table row, an address, a bibliography entry or a notice.
SENTENCE, FRAGMENT, NOT_PROSE = range(3)

MIN_ADDRESS_WORDS, MAX_ADDRESS_WORDS = 5, 12
MAX_ENTRY_WORDS, MAX_ENTRY_CHARACTERS = 90, 600
_LETTERS = bytes([*range(kind.SPACE + 1), *range(kind.UPPER, kind.UNSPACED + 1)])
_HARMLESS = _LETTERS + bytes([kind.COMMA, kind.DASH, kind.APOSTROPHE, kind.COLON, kind.STOP])
_CLOSERS = bytes([kind.QUOTE, kind.CLOSING, kind.APOSTROPHE, kind.SPACE, kind.ODD_SPACE])
_STOPS = bytes([kind.STOP]), bytes([kind.QUESTION])
# Most sentences have no marks but a few digits, brackets and quotations, and need no closer look.
_PAIRS = (kind.OPENING, kind.DIGIT, kind.CLOSING, kind.QUOTE, kind.DIGIT, kind.QUOTE)
_PLAIN = re.compile(b"(?:%c|%c%c*%c|%c%c*%c)*" % (kind.DIGIT, *_PAIRS))
_QUOTE = bytes([kind.QUOTE])
_CITATION_AT_END = re.compile(r"[.!?][\"”]? ?\[[\d\s,–\]\[-]+\]$")
_SMALL_WORD, _CAPITAL_WORD = bytes([kind.SPACE, kind.LOWER]), bytes([kind.UPPER, kind.LOWER])
_ADDRESS = re.compile(r"[\w}]@\w[\w-]*\.\w|https?://|\bwww\.")
_INCHES = re.compile(r'\d"')


class SentenceFilter:
    """Grades the units of a batch, by their number in it."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.text = proxy(batch), batch.joined  # the batch keeps its grader
        self.kinds = batch.words.kinds.tobytes()
        self.starts, self.ends = batch.starts.tolist(), batch.ends.tolist()
        self.word_bounds = batch.word_bounds.tolist()
        self.blocks = [*batch.opens_block.nonzero()[0].tolist(), len(batch)]
        self.outside = _outside_or_heading(batch).tobytes()
        self._grades: dict[int, int] = {}

    def sentence(self, unit: int) -> str:
        return self.text[self.starts[unit] : self.ends[unit]]

    def __call__(self, unit: int) -> int:
        if (grade := self._grades.get(unit)) is None:
            grade = self._grades[unit] = self._grade(unit)
        return grade

    def _grade(self, unit: int) -> int:
        start, block = self.starts[unit], bisect_right(self.blocks, unit)
        first, last = self.blocks[block - 1], self.blocks[block] - 1
        opening = self.starts[first]
        # A caption or an entry may run to several units, but not to a long paragraph.
        block_words = self.word_bounds[last + 1] - self.word_bounds[first]
        origin = opening if block_words <= MAX_ENTRY_WORDS else start
        if self.outside[unit] or NON_PROSE.match(self.text, origin, origin + MAX_ENTRY_CHARACTERS):
            return NOT_PROSE
        kinds = self.kinds[start : self.ends[unit]]
        words = self.word_bounds[unit + 1] - self.word_bounds[unit]
        is_run_in_heading = words == 1 and first == unit < last and kinds[0] == kind.UPPER
        if is_run_in_heading or _is_names(kinds, words):
            return NOT_PROSE
        marks = kinds.translate(None, _HARMLESS)
        bare = kinds.strip(_QUOTE) or kinds
        is_plain = bare[-1] == kind.STOP and bare[0] == kind.UPPER and _PLAIN.fullmatch(marks)
        if is_plain and block_words > MAX_HEADING_WORDS and 12 * len(marks) < len(kinds):
            return SENTENCE
        return self._by_form(unit, kinds, marks, is_block=first == last)

    def _by_form(self, unit: int, kinds: bytes, marks: bytes, is_block: bool) -> int:
        """`kinds` are those of the unit's characters, and `marks` the telling ones among them."""
        batch, text = self.batch, self.sentence(unit)
        words = batch.word_counts.item(unit)
        if _is_formula_or_data(words, len(kinds), marks):
            return NOT_PROSE
        if words <= MAX_ADDRESS_WORDS and _ADDRESS.search(text):
            return NOT_PROSE
        closed = _is_closed(kinds) or (text[-1] == "]" and bool(_CITATION_AT_END.search(text)))
        if not closed and not self._uses_stops[batch.text_of[unit]]:
            return SENTENCE
        titular = not closed or kinds[-1] == kind.QUESTION or words == 1 or text.isupper()
        if titular and is_block and words <= MAX_HEADING_WORDS and not batch.bulleted[unit]:
            return NOT_PROSE
        begun = kinds[0] != kind.LOWER or not self._is_cut_off(unit)
        return SENTENCE if begun and closed and _is_balanced(text, marks) else FRAGMENT

    def _is_cut_off(self, unit: int) -> bool:
        """A small first letter may be a name's, or the writer's habit, if a sentence just ended."""
        batch, before = self.batch, unit - 1
        if unit == batch.text_bounds[batch.text_of[unit]]:
            return False
        if batch.terms[self.word_bounds[unit]] < 0 and self._uses_capitals[batch.text_of[unit]]:
            return True
        is_heading = batch.opens_block[before] and batch.word_counts[before] < 6
        return not (is_heading or _is_closed(self.kinds[self.starts[before] : self.ends[before]]))

    @cached_property
    def _uses_capitals(self) -> list[bool]:
        """For each text: does at most one unit in five begin with a small letter?"""
        batch = self.batch
        small = batch.words.kinds[batch.starts] == kind.LOWER
        return (np.bincount(batch.text_of, 5 * small - 1, len(batch.texts)) <= 0).tolist()

    @cached_property
    def _uses_stops(self) -> list[bool]:
        """For each text: are a fifth of its words in closed sentences? Not so in chats or Thai."""
        batch = self.batch
        stopped = batch.word_counts * (batch.words.kinds[batch.ends - 1] == kind.STOP)
        balance = np.bincount(batch.text_of, 5 * stopped - batch.word_counts, len(batch.texts))
        return (balance >= 0).tolist()


def _outside_or_heading(batch: Batch) -> Bools:
    """A marked heading takes its whole block, which may have several units."""
    outside = batch.shared(outside_body)
    if not any(text.headings for text in batch.texts):
        return outside
    block_of, opens = batch.opens_block.cumsum(), batch.shared(marked_headings) & batch.opens_block
    return outside | (segment_sum(block_of, opens, 0)[block_of] > 0)


def _is_closed(kinds: bytes) -> bool:
    return kinds.rstrip(_CLOSERS).endswith(_STOPS)


def _is_names(kinds: bytes, words: int) -> bool:
    """A byline or a postal address: mostly names, set off by commas."""
    if not MIN_ADDRESS_WORDS <= words <= 6 * kinds.count(kind.COMMA):
        return False
    is_listing = 3 * kinds.count(_SMALL_WORD) < words
    return is_listing and 2 * kinds.count(_CAPITAL_WORD) > words and kinds[0] != kind.QUOTE


def _is_formula_or_data(words: int, characters: int, marks: bytes) -> bool:
    symbols = marks.count(kind.SYMBOL) + marks.count(kind.OPENING)
    return words == 0 or symbols > 1 + words / 4 or marks.count(kind.DIGIT) > 4 + characters / 4


def _is_balanced(text: str, marks: bytes) -> bool:
    """Whether brackets and quotations close. The bracket of "a)" and inches, 5", open nothing."""
    brackets = marks.count(kind.OPENING) == marks.count(kind.CLOSING) - (text[1:2] == ")")
    return brackets and (marks.count(kind.QUOTE) % 2 == 0 or bool(_INCHES.search(text)))
