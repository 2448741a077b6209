"""The words of a text: runs of letters and digits, or ICU's words where a script has no spaces."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints
from trk.text.characters import DIGIT, UNSPACED, code_points, kinds_of


class Words(NamedTuple):
    """Each word's spelling and offset, and the kind of each character of the text."""

    spellings: list[str]
    starts: Ints
    kinds: Ints


def find_words(text: str) -> Words:
    codes = code_points(text)
    kinds = kinds_of(codes)
    inside = kinds >= DIGIT
    begins = inside.copy()
    begins[1:] &= ~inside[:-1]
    spaced = _only(codes, inside)
    if kinds.max(initial=0) == UNSPACED:
        cuts = unspaced_cuts(codes, kinds)
        begins[cuts] = inside[cuts]
        spaced = np.insert(spaced, cuts, ord(" "))
    return Words(_text_of(spaced).split(), begins.nonzero()[0], kinds)


def unspaced_cuts(codes: Ints, kinds: Ints) -> Ints:
    """The offsets where a word of Chinese, Japanese, Thai and the like begins or ends."""
    from icu4py.breakers import WordBreaker

    pieces = WordBreaker(_text_of(_only(codes, kinds == UNSPACED)), "und")
    return np.fromiter(map(len, pieces), np.intp).cumsum()[:-1]


def count_words(text: str) -> int:
    """Words as a length budget counts them: between spaces, as `wc -w` does, if there are any."""
    if not text.isascii() and kinds_of(code_points(text)).max() == UNSPACED:
        return len(find_words(text).spellings)
    return len(text.split())


def _only(codes: Ints, kept: Bools) -> Ints:
    """Turn all other characters into spaces. This is quicker than `where`, which branches."""
    blanked = codes * kept
    return np.maximum(blanked, ord(" "), out=blanked)


def _text_of(codes: Ints) -> str:
    return str(codes.data, "utf-32-le")
