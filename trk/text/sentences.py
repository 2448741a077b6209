"""Splits texts into units: sentences, headings and list items.

A block is a paragraph, a heading or a list item, and no unit crosses one. All the texts of a batch
are handled at once. A *cut* is a place between two units, named by the offset of the next solid
character (any but white space), which makes every way of spacing a text alike.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, run_bounds, sizes_of, true_runs
from trk.text.characters import (
    APOSTROPHE,
    CLOSING,
    COLON,
    COMMA,
    DIGIT,
    NEWLINE,
    OPENING,
    QUESTION,
    QUOTE,
    SPACE,
    STOP,
    UNSPACED,
    UPPER,
    line_ends,
)
from trk.text.lines import BULLETS, meant_breaks, run_in_items
from trk.text.pauses import MAX_UNCUT_WORDS, lacks_punctuation, pauses
from trk.text.splitter import sentence_starts
from trk.text.words import Words

# A quotation up to this long stays in one unit, with its speaker.
MAX_QUOTATION_WORDS = 45
MAX_UNIT_CHARACTERS = 2_000
# By the kind of its last character, the length above which a unit may need cutting.
_LONG = np.full(UNSPACED + 1, MAX_UNCUT_WORDS)
_LONG[[STOP, QUESTION, COLON, QUOTE, CLOSING]] = 400
_NEVER_BEGINS = np.isin(np.arange(256), [COMMA, COLON, CLOSING])


class TextSpan(NamedTuple):
    """One text of a batch. It ends in a blank line. With `lines`, each line is one unit."""

    start: int
    end: int
    language: str
    lines: bool = False


class Units(NamedTuple):
    """Each unit's offsets, whether it begins a block, and whether it follows a bullet."""

    starts: Ints
    ends: Ints
    opens_block: Bools
    bulleted: Bools


class _Solid:
    """The runs of solid characters: all but white space."""

    def __init__(self, kinds: Ints) -> None:
        solid = np.empty(len(kinds) + 2, bool)
        solid[0], solid[-1] = False, True  # one more run begins where the text ends
        np.greater(kinds, SPACE, out=solid[1:-1])
        self.starts, self.ends = true_runs(solid)

    def cuts(self, offsets: Ints) -> Ints:
        """Each offset, moved forward past any white space."""
        return np.maximum(offsets, self.starts[self.ends.searchsorted(offsets, "right")])

    def ends_before(self, cuts: Ints) -> Ints:
        """Each cut but the first, moved back past any white space."""
        return np.minimum(cuts, self.ends[self.starts.searchsorted(cuts) - 1])


def find_units(words: Words, parts: Sequence[TextSpan]) -> Units:
    solid = _Solid(words.kinds)
    if not len(none := solid.ends):
        return Units(none, none, none > 0, none > 0)
    blocks, unwrapped = _block_cuts(words, solid, parts)
    if items := _run_in_items(words, blocks, parts):
        blocks = np.sort(np.append(blocks, items))
    # Doubled, and odd for sentences, so that sorting puts a block's cut before its equals.
    sentences = solid.cuts(sentence_starts(unwrapped, parts, blocks[:-1]))
    cuts = np.concatenate([2 * blocks, 2 * sentences + 1])
    cuts.sort()
    cuts = cuts[run_bounds(cuts >> 1)[:-1]]
    opens_block, cuts = cuts[:-1] & 1 == 0, cuts >> 1
    kept = (opens_block | ~_continues(words, cuts[:-1], opens_block)).nonzero()[0]
    starts, opens_block = cuts[kept], opens_block[kept]
    ends = solid.ends_before(np.concatenate([starts[1:], cuts[-1:]]))
    bulleted = np.zeros(len(starts), bool)
    if bullets := _bullets(words, starts, ends, opens_block):
        starts[bullets], bulleted[bullets] = solid.cuts(starts[bullets] + 1), True
    units = Units(starts, ends, opens_block, bulleted)
    long = (ends - starts > _LONG[words.kinds[ends - 1]]).nonzero()[0]
    return _bounded(words, solid, _paused(words, solid, units, long, parts)) if len(long) else units


def _block_cuts(words: Words, solid: _Solid, parts: Sequence[TextSpan]) -> tuple[Ints, Words]:
    """The cuts around the blocks, and the words with plain spaces for all lesser white space."""
    codes, text = words.codes, words.text
    odd = (words.kinds < SPACE).nonzero()[0]
    newlines = odd[words.kinds[odd] == NEWLINE]
    if "\r" in text:
        newlines = line_ends(codes, newlines)
    cuts = solid.cuts(newlines)
    runs = run_bounds(cuts)
    cuts, is_blank = cuts[runs[:-1]], sizes_of(runs) > 1
    paragraphs, wraps = np.concatenate([solid.starts[:1], cuts[is_blank]]), cuts[~is_blank]
    if not len(wraps) and len(odd) == np.count_nonzero(codes[newlines] == 10):
        return paragraphs, words
    first = paragraphs[0]
    wrapped = np.bincount(paragraphs.searchsorted(wraps[wraps > first])).nonzero()[0]
    starts, ends = paragraphs[wrapped - 1], solid.ends_before(paragraphs[wrapped])
    breaks = []
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        _, _, language, lines = _part_at(parts, start)
        breaks += [start + offset for offset in meant_breaks(text[start:end], language, lines)]
    block_ends = solid.ends_before(paragraphs[paragraphs > first])
    blank_lines = np.concatenate([block_ends, block_ends + 1])
    plain, unwrapped = codes.copy(), copy(words)
    unwrapped.kinds = words.kinds.copy()
    plain[odd], unwrapped.kinds[odd] = ord(" "), SPACE
    plain[blank_lines], unwrapped.kinds[blank_lines] = ord("\n"), NEWLINE
    unwrapped.text = str(plain.data, "utf-32-le")
    return np.sort(np.append(paragraphs, solid.cuts(np.array(breaks, np.intp)))), unwrapped


def _run_in_items(words: Words, block_starts: Ints, parts: Sequence[TextSpan]) -> list[int]:
    items = []
    for block in (words.kinds[block_starts[:-1]] != UPPER).nonzero()[0].tolist():
        found = run_in_items(words.text, block_starts.item(block), block_starts.item(block + 1))
        items += [item for item in found if not _part_at(parts, item).lines]
    return items


def _part_at(parts: Sequence[TextSpan], offset: int) -> TextSpan:
    return parts[bisect_right(parts, offset, key=attrgetter("end"))]


def _continues(words: Words, starts: Ints, opens_block: Bools) -> Bools:
    """Which of the pieces that begin at `starts` belong to the piece before."""
    continues = _NEVER_BEGINS[words.kinds[starts]]
    next_word = words.starts.searchsorted(starts)
    continues[:-1] |= next_word[:-1] == next_word[1:]
    continues[-1] |= next_word[-1] == len(words.starts)
    return continues | _enclosed(words, starts, opens_block)


def _enclosed(words: Words, places: Ints, opens_block: Bools) -> Bools:
    """Which places lie in a short quotation or bracket."""
    kinds = words.kinds
    enclosed = np.zeros(len(places), bool)
    marks = ((kinds >= QUOTE) & (kinds <= APOSTROPHE)).nonzero()[0]
    if len(marks) < 2:
        return enclosed
    roles = _ROLES[kinds[marks], kinds[marks - 1], kinds[marks + 1]]
    # Each sort of mark side by side, so that a pair is two neighbours.
    order = np.abs(roles).argsort(kind="stable")
    marks, roles = marks[order], roles[order]
    ranks = places.searchsorted(marks, "right")
    pairs = (roles[:-1] > 0) & (roles[1:] == -roles[:-1]) & (ranks[:-1] < ranks[1:])
    if not len(opening := pairs.nonzero()[0]):
        return enclosed
    first, last = words.starts.searchsorted([marks[opening], marks[1:][opening]])
    for pair in opening[last - first <= MAX_QUOTATION_WORDS].tolist():
        inside = slice(ranks.item(pair), ranks.item(pair + 1))
        if not np.count_nonzero(opens_block[inside]):
            enclosed[inside] = True
    return enclosed


def _roles() -> Ints:
    """By the kinds of a mark and of its neighbours: n if it opens a pair, -n if it closes it."""
    roles = np.zeros((APOSTROPHE + 1, UNSPACED + 1, UNSPACED + 1), np.int8)
    roles[OPENING], roles[CLOSING] = 1, -1
    roles[QUOTE, :DIGIT, DIGIT:], roles[QUOTE, SPACE + 1 :, :DIGIT] = 2, -2
    # An apostrophe closes a quotation only after a mark, for there is also "the boys' dog".
    roles[APOSTROPHE, :DIGIT, UPPER:], roles[APOSTROPHE, SPACE + 1 : DIGIT, :DIGIT] = 3, -3
    return roles


_ROLES = _roles()


def _bullets(words: Words, starts: Ints, ends: Ints, opens_block: Bools) -> list[int]:
    """The units that open a block with a bullet, a space and something more."""
    text, kinds = words.text, words.kinds
    return [
        unit
        for unit in (opens_block & (kinds[starts] < DIGIT)).nonzero()[0].tolist()
        if text[start := starts.item(unit)] in BULLETS
        and start + 1 < ends[unit]
        and kinds[start + 1] <= SPACE
    ]


def _paused(
    words: Words, solid: _Solid, units: Units, long: Ints, parts: Sequence[TextSpan]
) -> Units:
    """The units, with each of the `long` ones that has no punctuation cut at its pauses."""
    cuts: list[int] = []
    for unit in long.tolist():
        start, end = units.starts.item(unit), units.ends.item(unit)
        first, last = words.starts.searchsorted((start, end)).tolist()
        if lacks_punctuation(words, start, end, last - first):
            _, _, language, lines = _part_at(parts, start)
            cuts += [] if lines else pauses(words, first, last, language)
    return _cut(solid, units, words.starts[cuts]) if cuts else units


def _bounded(words: Words, solid: _Solid, units: Units) -> Units:
    """The units, with each overlong one cut into several."""
    cuts = []
    for unit in (units.ends - units.starts > MAX_UNIT_CHARACTERS).nonzero()[0].tolist():
        start = units.starts[unit]
        while units.ends[unit] - start > MAX_UNIT_CHARACTERS:
            start = solid.cuts(np.array(_cut_point(words.text, start)))
            cuts.append(start)
    return _cut(solid, units, np.array(cuts)) if cuts else units


def _cut(solid: _Solid, units: Units, starts: Ints) -> Units:
    """The units, with a new one beginning at each of `starts`."""
    after = units.starts.searchsorted(starts)
    return Units(
        np.insert(units.starts, after, starts),
        np.insert(units.ends, after - 1, solid.ends_before(starts)),
        np.insert(units.opens_block, after, False),
        np.insert(units.bulleted, after, False),
    )


def _cut_point(text: str, start: int) -> int:
    """Where to cut an overlong unit: after a clause if possible, else after a word."""
    limit = start + MAX_UNIT_CHARACTERS
    for mark in ("; ", ", ", "，", " "):
        if (place := text.rfind(mark, start + MAX_UNIT_CHARACTERS // 2, limit)) >= 0:
            return place + 1
    return limit
