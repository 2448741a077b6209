"""Splits texts into units: sentences, headings and list items.

A block is a paragraph, a heading or a list item, and no unit crosses one. All the texts of a batch
are handled at once. A *cut* is a place between two units, named by the number of solid characters
(all but white space) before it, which makes every way of spacing a text alike.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, run_bounds, sizes_of
from trk.text.characters import CLOSING, COLON, COMMA, DIGIT, LOWER, NEWLINE, QUOTE, SPACE, UPPER
from trk.text.lines import BULLETS, meant_breaks
from trk.text.splitter import MAX_UNIT_CHARACTERS, cut_point, piece_lengths
from trk.text.words import Words

# A quotation up to this long stays in one unit, with its speaker.
MAX_QUOTATION_WORDS = 45
# A word too long for an abbreviation, and its full stop.
_PLAIN_END = re.compile(r"\w{5}\.\s*$")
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
    lengths = []
    for start, end, language, lines in parts:
        lengths += [end - start] if lines else piece_lengths(unwrapped[start:end], language)
    # Doubled, and odd for sentences, so that sorting puts a block's cut before its equals.
    cuts = np.concatenate([2 * blocks, 2 * solid.searchsorted(bounds_of(lengths)[1:]) + 1])
    cuts.sort()
    cuts = cuts[run_bounds(cuts >> 1)[:-1]]
    opens_block, cuts = cuts[:-1] & 1 == 0, cuts >> 1
    kept = (opens_block | ~_continues(words, solid[cuts[:-1]], opens_block)).nonzero()[0]
    firsts = cuts[kept]
    lasts = np.concatenate([firsts[1:], [len(solid)]]) - 1
    opens_block = opens_block[kept]
    bulleted = _bulleted(words, solid[firsts], opens_block & (firsts < lasts))
    units = Units(solid[firsts + bulleted], solid[lasts] + 1, opens_block, bulleted)
    return _bounded(words, solid, units)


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
    owners = np.searchsorted([part.end for part in parts], starts, "right")
    breaks = [
        start + offset
        for start, end, owner in zip(starts.tolist(), ends.tolist(), owners.tolist(), strict=True)
        for offset in meant_breaks(text[start:end], parts[owner].language, parts[owner].lines)
    ]
    plain = codes.copy()
    plain[odd] = 32
    plain[solid[paragraphs[paragraphs > 0] - 1] + [[1], [2]]] = 10
    unwrapped = str(plain.data, "utf-32-le")
    return np.append(paragraphs, solid.searchsorted(breaks)), unwrapped


def _continues(words: Words, starts: Ints, opens_block: Bools) -> Bools:
    """Which of the pieces that begin at `starts` belong to the piece before."""
    first = words.kinds[starts]
    continues = _NEVER_BEGINS[first]
    next_word = words.starts.searchsorted(starts)
    # After an abbreviation or a citation that sentencex lacks, in a text that uses capitals.
    lower = first == LOWER
    for piece in (lower[1:] > lower[:-1]).nonzero()[0].tolist():
        before = words.text[max(starts[piece], starts[piece + 1] - 20) : starts[piece + 1]]
        is_name = words.kinds[starts[piece + 1] + 1] == UPPER  # iPhone
        continues[piece + 1] = not (is_name or _PLAIN_END.search(before))
    # After the number of a list item or a heading.
    continues[1:] |= opens_block[:-1] & (first[:-1] == DIGIT) & (sizes_of(starts) <= 6)
    continues[:-1] |= next_word[:-1] == next_word[1:]
    continues[-1] |= next_word[-1] == len(words.starts)
    return continues | _inside_quotation(words, starts, starts[opens_block])


def _inside_quotation(words: Words, places: Ints, blocks: Ints) -> Bools:
    marks = (words.kinds == QUOTE).nonzero()[0]
    if len(marks) < 2:
        return np.zeros(len(places), bool)
    before, after = words.kinds[marks - 1], words.kinds[marks + 1]
    opens = (after >= DIGIT) & (before < DIGIT)
    closes = (before > SPACE) & (after < DIGIT)
    whole = (
        opens[:-1]
        & closes[1:]
        & (sizes_of(words.starts.searchsorted(marks)) <= MAX_QUOTATION_WORDS)
    )
    whole &= sizes_of(blocks.searchsorted(marks, "right")) == 0
    return np.concatenate([[False], whole, [False]])[marks.searchsorted(places)]


def _bulleted(words: Words, starts: Ints, possible: Bools) -> Bools:
    bulleted = possible & (words.kinds[starts + 1] <= SPACE) & (words.kinds[starts] < DIGIT)
    for unit in bulleted.nonzero()[0].tolist():
        bulleted[unit] = words.text[starts[unit]] in BULLETS
    return bulleted


def _bounded(words: Words, solid: Ints, units: Units) -> Units:
    """The units, with each overlong one cut into several."""
    starts, ends = units.starts, units.ends
    places, cuts = [], []
    for unit in (ends - starts > MAX_UNIT_CHARACTERS).nonzero()[0].tolist():
        start = starts[unit]
        while ends[unit] - start > MAX_UNIT_CHARACTERS:
            places.append(unit)
            cuts.append(solid.searchsorted(cut_point(words.text, start)))
            start = solid[cuts[-1]]
    if not cuts:
        return units
    after = np.add(places, 1)
    return Units(
        np.insert(starts, after, solid[cuts]),
        np.insert(ends, places, solid[np.subtract(cuts, 1)] + 1),
        np.insert(units.opens_block, after, False),
        np.insert(units.bulleted, after, False),
    )
