"""Splits texts into units: sentences, headings and list items.

A block is a paragraph, a heading or a list item, and no unit crosses one. All the texts of a batch
are handled at once. A *cut* is a place between two units, named by the number of solid characters
(all but white space) before it, which makes every way of spacing a text alike.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, run_bounds, sizes_of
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


def find_units(words: Words, parts: Sequence[TextSpan]) -> Units:
    solid = (words.kinds > SPACE).nonzero()[0]
    if not len(solid):
        return Units(solid, solid, solid > 0, solid > 0)
    blocks, unwrapped = _block_cuts(words, solid, parts)
    block_starts = solid.take(blocks, mode="clip")
    if items := _run_in_items(words, block_starts, parts):
        blocks = np.sort(np.append(blocks, solid.searchsorted(items)))
        block_starts = solid.take(blocks, mode="clip")
    starts = sentence_starts(words, unwrapped, parts, block_starts[:-1])
    # Doubled, and odd for sentences, so that sorting puts a block's cut before its equals.
    cuts = np.concatenate([2 * blocks, 2 * solid.searchsorted(starts) + 1])
    cuts.sort()
    cuts = cuts[run_bounds(cuts >> 1)[:-1]]
    opens_block, cuts = cuts[:-1] & 1 == 0, cuts >> 1
    kept = (opens_block | ~_continues(words, solid[cuts[:-1]], opens_block)).nonzero()[0]
    firsts = cuts[kept]
    lasts = np.concatenate([firsts[1:], [len(solid)]]) - 1
    opens_block = opens_block[kept]
    bulleted = _bulleted(words, solid[firsts], opens_block & (firsts < lasts))
    units = Units(solid[firsts + bulleted], solid[lasts] + 1, opens_block, bulleted)
    long = (units.ends - units.starts > _LONG[words.kinds[units.ends - 1]]).nonzero()[0]
    return _bounded(words, solid, _paused(words, solid, units, long, parts)) if len(long) else units


def _block_cuts(words: Words, solid: Ints, parts: Sequence[TextSpan]) -> tuple[Ints, str]:
    """The cuts around the blocks, and the text with plain spaces for all lesser white space."""
    codes = words.codes
    odd = (words.kinds < SPACE).nonzero()[0]
    newlines = odd[words.kinds[odd] == NEWLINE]
    if "\r" in words.text:
        newlines = newlines[(codes[newlines] != 13) | (codes.take(newlines + 1, mode="clip") != 10)]
    cuts = solid.searchsorted(newlines)
    runs = run_bounds(cuts)
    is_blank = sizes_of(runs) > 1
    paragraphs = np.concatenate([[0], cuts[runs[:-1][is_blank]]])
    text = words.text
    if is_blank.all() and len(odd) == np.count_nonzero(codes[newlines] == 10):
        return paragraphs, text
    wraps = cuts[runs[:-1][~is_blank]]
    wrapped = np.bincount(paragraphs.searchsorted(wraps[wraps > 0])).nonzero()[0]
    starts, ends = solid[paragraphs[wrapped - 1]], solid[paragraphs[wrapped] - 1] + 1
    breaks = []
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        _, _, language, lines = _part_at(parts, start)
        breaks += [start + offset for offset in meant_breaks(text[start:end], language, lines)]
    plain = codes.copy()
    plain[odd] = 32
    plain[solid[paragraphs[paragraphs > 0] - 1] + [[1], [2]]] = 10
    unwrapped = str(plain.data, "utf-32-le")
    return np.sort(np.append(paragraphs, solid.searchsorted(breaks))), unwrapped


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
    marks = ((kinds >= QUOTE) & (kinds <= APOSTROPHE)).nonzero()[0]
    if len(marks) < 2:
        return np.zeros(len(places), bool)
    roles = _ROLES[kinds[marks], kinds[marks - 1], kinds[marks + 1]]
    # Each sort of mark side by side, so that a pair is two neighbours.
    order = np.abs(roles).argsort(kind="stable")
    marks, roles = marks[order], roles[order]
    ranks = places.searchsorted(marks, "right")
    pairs = (roles[:-1] > 0) & (roles[1:] == -roles[:-1]) & (ranks[:-1] < ranks[1:])
    enclosed = np.zeros(len(places), bool)
    for pair in pairs.nonzero()[0].tolist():
        first, last = words.starts.searchsorted(marks[pair : pair + 2]).tolist()
        inside = slice(ranks[pair], ranks[pair + 1])
        if last - first <= MAX_QUOTATION_WORDS and not opens_block[inside].any():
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


def _bulleted(words: Words, starts: Ints, possible: Bools) -> Bools:
    bulleted = possible & (words.kinds[starts + 1] <= SPACE) & (words.kinds[starts] < DIGIT)
    for unit in bulleted.nonzero()[0].tolist():
        bulleted[unit] = words.text[starts[unit]] in BULLETS
    return bulleted


def _paused(
    words: Words, solid: Ints, units: Units, long: Ints, parts: Sequence[TextSpan]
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


def _bounded(words: Words, solid: Ints, units: Units) -> Units:
    """The units, with each overlong one cut into several."""
    cuts = []
    for unit in (units.ends - units.starts > MAX_UNIT_CHARACTERS).nonzero()[0].tolist():
        start = units.starts[unit]
        while units.ends[unit] - start > MAX_UNIT_CHARACTERS:
            start = solid[solid.searchsorted(_cut_point(words.text, start))]
            cuts.append(start)
    return _cut(solid, units, np.array(cuts)) if cuts else units


def _cut(solid: Ints, units: Units, starts: Ints) -> Units:
    """The units, with a new one beginning at each of `starts`."""
    after = units.starts.searchsorted(starts)
    return Units(
        np.insert(units.starts, after, starts),
        np.insert(units.ends, after - 1, solid[solid.searchsorted(starts) - 1] + 1),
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
