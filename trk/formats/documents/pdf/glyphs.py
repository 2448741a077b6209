"""Groups a page's glyphs into lines, and mends what PDFium misspells: accents, spaces, powers.

Lengths are in multiples of a glyph's height, which is that of its font and about the type size.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trk.arrays import Floats, Ints, run_bounds, sizes_of
from trk.formats.documents.pdf import bidi
from trk.formats.documents.prose import superscript
from trk.text.characters import code_points

MIN_SPACE = 0.15
MIN_TRACKING, MAX_TRACKING = 0.04, 0.5  # between the letters of a word
MIN_GUTTER = 0.7
CLEAR_GUTTER = 2.5  # no space is so wide, so one line fewer will do
MIN_COLUMN = 6
# So many lines in a row must have the gap. In fewer, wide spaces may line up by chance.
GUTTER_LINES = 3
# Each gap is compared with all the page. A page with more is a table.
MAX_GAPS = 300
# PDFium joins the lines of a hyphenated word, and puts one of these marks for the hyphen.
_HYPHEN_MARKS = (0x02, 0xFFFE)
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)


class Glyphs:
    """The visible glyphs of upright text, in PDFium's order. Each array has a value a glyph.

    index  its number on the page, as PDFium counts
    text   its characters, as a str
    row    the number of its row, which is a line or several side by side
    """

    def __init__(self, characters: str, boxes: Floats) -> None:
        """`boxes` has the left, top, right and bottom of each character."""
        codes = code_points(characters)
        is_hyphen = np.isin(codes, _HYPHEN_MARKS)
        self.index = index = ((codes > 32) & (codes != 0xA0) | is_hyphen).nonzero()[0]
        self.codes = codes[index]
        self.text = self.codes.view("U1").astype(object)
        self.text[is_hyphen[index]] = "-"
        self.left, self.top, self.right, self.bottom = boxes[index].T
        # Some fonts give only the height of the ink, which for a full stop is next to nothing.
        self.ink = self.top - self.bottom
        self.height = np.maximum(self.ink, 0.8 * np.percentile(np.append(self.ink, 1), 75) + 0.01)
        # From here on, an array's value is about a glyph and the one before it.
        self.gap = np.maximum(self.left - _before(self.right), _before(self.left) - self.right)
        self.gap /= self.height
        self.spaced = index - _before(index) > 1
        line_ends = np.cumsum((codes == 10) | np.roll(is_hyphen, 1))[index]
        is_broken = line_ends != _before(line_ends)
        overlap = np.minimum(self.top, _before(self.top))
        overlap -= np.maximum(self.bottom, _before(self.bottom))
        overlap /= np.minimum(self.height, _before(self.height))
        # PDFium also ends a line at a superscript, and at each glyph of vertical text.
        runs_on = (overlap > 0.4) & (self.gap < 1.5)
        self.spaced &= ~is_broken | (self.gap > MIN_SPACE)
        # It does not end one before a column that is only a little lower. In right-to-left text,
        # where it leaps about within a line, that takes stronger evidence.
        leaps = (overlap < (0 if bidi.RIGHT_TO_LEFT.search(characters) else 0.7)) & (self.gap > 2)
        self.row = np.cumsum(np.where(is_broken, ~runs_on, leaps))

    def lines(
        self, is_raised: Callable[[int, int], bool]
    ) -> Iterator[tuple[str, float, float, list[int]]]:
        """Each line's text, its left and right ends, and five glyphs spread evenly along it.

        `is_raised(a, b)` tells whether b is a superscript to a.
        """
        if not len(self.index):
            return
        self._close_letter_spacing()
        self._restore_spaces()
        self._attach_accents()
        self._spell_superscripts(is_raised)
        numbers = self._line_numbers()
        order = numbers.argsort(kind="stable")
        spelled = self.text.copy()
        spelled[self.spaced] = " " + spelled[self.spaced]
        in_order = spelled[order].tolist()
        bounds = run_bounds(numbers[order])
        starts = bounds[:-1]
        lefts = np.minimum.reduceat(self.left[order], starts).tolist()
        rights = np.maximum.reduceat(self.right[order], starts).tolist()
        samples = order[
            starts[:, None] + (sizes_of(bounds)[:, None] - 1) * np.arange(5) // 4
        ].tolist()
        for line, (start, end) in enumerate(pairwise(bounds.tolist())):
            text = "".join(in_order[start:end])
            if bidi.is_right_to_left(text):
                text = self._from_the_right(order[start:end])
            yield text, lefts[line], rights[line], samples[line]

    def _from_the_right(self, own: Ints) -> str:
        middle = (self.left + self.right)[own] / 2
        is_mark = np.array([unicodedata.category(chr(code)) == "Mn" for code in self.codes[own]])
        if is_mark.all():
            return ""
        bases = own[~is_mark]
        vowels = dict.fromkeys(bases.tolist(), "")
        for mark, place in zip(own[is_mark], middle[is_mark], strict=True):
            vowels[bases[abs(middle[~is_mark] - place).argmin()]] += self.text[mark]
        spelled, last = [], -1
        from_right = bases[(-middle[~is_mark]).argsort(kind="stable")].tolist()
        for _, group in groupby(from_right, lambda glyph: (self.left[glyph], self.right[glyph])):
            first, *_ = letters = list(group)
            if last >= 0 and abs(first - last) == 1 and "".join(self.text[[first, last]]).isalpha():
                spelled += [" "] * bool(self.spaced[max(first, last)])
            elif last >= 0:
                # Browsers give a mirrored bracket the box of its ink, which widens the gaps.
                least = 0.17 if {self.text[first], self.text[last]} & {*"()[]"} else 0.1
                gap = (self.left[last] - self.right[first]) / self.height[first]
                spelled += [" "] * bool(gap > least)
            if text := "".join(self.text[letters]):
                spelled.append(bidi.ligature(text) + "".join(map(vowels.__getitem__, letters)))
            last = letters[-1]
        return bidi.logical_order(spelled)

    def _glyphs_in(self, row: int) -> slice:
        return slice(*self.row.searchsorted([row, row + 1]))

    def _close_letter_spacing(self) -> None:
        """PDFium puts spaces within the words of a line whose letters are all set apart."""
        pairs = (self.row == _before(self.row)) & (self.codes < 0x590)
        pairs &= np.char.isalpha(self.codes.view("U1"))
        apart = np.bincount(self.row, pairs & (self.gap > MIN_TRACKING) & (self.gap < MAX_TRACKING))
        for row in ((apart > 4) & (apart > 0.6 * np.bincount(self.row))).nonzero()[0].tolist():
            own = self._glyphs_in(row)
            tracking = median(self.gap[own][pairs[own]].tolist())
            self.spaced[own] &= self.gap[own] > tracking + MIN_SPACE * 2 / 3

    def _restore_spaces(self) -> None:
        """PDFium misses a space that kerning has narrowed. It is much like the line's others."""
        is_hangul = (self.codes >= 0xAC00) & (self.codes < 0xD7B0)
        is_letter = (self.codes > 64) & (self.codes < 0x590) | is_hangul
        suspects = ~self.spaced & (self.gap > MIN_SPACE) & is_letter & _before(is_letter)
        for row in np.unique(self.row[suspects]).tolist():
            own = self._glyphs_in(row)
            gaps, spaced = self.gap[own][1:], self.spaced[own][1:]
            if not spaced.all():
                usual = median(gaps[~spaced].tolist())
                space = median(gaps[spaced].tolist()) if spaced.any() else usual + 2 * MIN_SPACE
                self.spaced[own] |= suspects[own] & (self.gap[own] > (usual + space) / 2)

    def _attach_accents(self) -> None:
        """TeX draws an accent as a glyph of its own, over its letter."""
        for accent in np.isin(self.codes, [*map(ord, _ACCENTS)]).nonzero()[0].tolist():
            middle = (self.left[accent] + self.right[accent]) / 2
            own = self._glyphs_in(self.row[accent])
            under = ((self.left[own] < middle) & (middle < self.right[own])).nonzero()[0]
            letters = [glyph for glyph in under + own.start if self.text[glyph] not in _ACCENTS]
            if letters and self.text[letter := letters[-1]].isalpha():
                base = self.text[letter].replace("ı", "i").replace("ȷ", "j")
                self.text[letter] = unicodedata.normalize("NFC", base + _ACCENTS[self.text[accent]])
                self.text[accent], self.spaced[accent] = "", False
                if own.start < accent < own.stop - 1:
                    gap = self.left[accent + 1] - self.right[accent - 1]
                    self.spaced[accent + 1] = gap > MIN_SPACE * self.height[letter]

    def _spell_superscripts(self, is_raised: Callable[[int, int], bool]) -> None:
        rises = self.bottom - _before(self.bottom) > 0.15 * self.height
        rises &= self.ink < 0.9 * _before(self.ink)
        rises &= (self.row == _before(self.row)) & ~self.spaced & (self.gap > -0.2)
        for start in rises.nonzero()[0].tolist():
            own, base = self._glyphs_in(self.row[start]), int(self.index[start - 1])
            end = start
            while end < min(own.stop, start + 10) and is_raised(base, int(self.index[end])):
                end += 1
            if 0 < end - start < 10:
                before = "".join(self.text[max(own.start, start - 4) : start])
                raised = superscript("".join(self.text[start:end]), before)
                self.text[start:end], self.spaced[start:end] = "", False
                self.text[start] = raised

    def _line_numbers(self) -> Ints:
        """A row is cut where it crosses the gutter between two columns."""
        order = np.lexsort((self.left, self.row))
        row, left, height = self.row[order], self.left[order], self.height[order]
        right = _before(self.right[order])
        opens_row = np.diff(row, prepend=-1) != 0
        # A piece begins at each wide gap, which runs from `right` to `left`.
        pieces = (opens_row | (left - right > MIN_GUTTER * height)).nonzero()[0]
        ends = self.right[order][np.append(pieces[1:], len(order)) - 1]
        gutters = _gutters(
            left[pieces], ends, self.bottom[order][pieces], height[pieces], row[pieces]
        )
        opens_row[pieces] |= gutters.searchsorted(left[pieces]) > gutters.searchsorted(
            right[pieces]
        )
        numbers = np.empty_like(order)
        numbers[order] = opens_row.cumsum()
        return numbers


def _before(values: NDArray[Any]) -> NDArray[Any]:
    """Each value's predecessor. The first is its own."""
    return np.concatenate([values[:1], values[:-1]])


def _gutters(left: Floats, right: Floats, bottom: Floats, height: Floats, row: Ints) -> Floats:
    """The places, in order, where a gap in a row has a column of text on each side."""
    is_wide = right - left > MIN_COLUMN * height
    found = []
    for piece in (is_wide[1:] & is_wide[:-1] & (row[1:] == row[:-1])).nonzero()[0][:MAX_GAPS]:
        is_near = abs(bottom - bottom[piece]) < GUTTER_LINES * height[piece]
        is_clear = left[piece + 1] - right[piece] > CLEAR_GUTTER * height[piece]
        margin = MIN_GUTTER * height[piece] / 2
        for place in (right[piece] + margin, left[piece + 1] - margin):
            before, after = is_near & (right < place), is_near & (left > place)
            lines = min((before & is_wide).sum(), (after & is_wide).sum())
            if lines >= GUTTER_LINES - is_clear and (before | after)[is_near].all():
                found.append(place)
    return np.sort(found)
