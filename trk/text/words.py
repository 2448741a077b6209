"""The words of a text: runs of letters and digits, or ICU's words where a script has no spaces."""

from __future__ import annotations

import re
from functools import lru_cache
from unicodedata import normalize

import numpy as np

from trk.arrays import Ints, bounds_of, true_runs
from trk.text.characters import DIGIT, UNSPACED, code_points, kinds_of

_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse modulo 2 ** 64
_DECOMPOSED_KANA = re.compile(".[\u3099\u309a]")  # ICU would cut them elsewhere
# From Thai on, less the dashes, quotation marks and currency signs of any text.
_MAYBE_UNSPACED = re.compile("[^\x00-\u0dff\u2000-\u20cf]")
_WORDS_AT_ONCE = 1 << 12


class Words:
    """Word i is text[starts[i]:ends[i]]. `codes` and `kinds` describe each character."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.codes = code_points(text)
        self.kinds = kinds_of(self.codes)
        padded = np.zeros(len(text) + 2, bool)
        self.inside = np.greater_equal(self.kinds, DIGIT, out=padded[1:-1])
        self.starts, self.ends = true_runs(padded)
        if not text.isascii() and self.kinds.max() == UNSPACED:
            cuts = unspaced_cuts(self.codes, self.kinds)
            cuts = cuts[self.inside[cuts] & self.inside[cuts - 1]]
            self.starts = np.sort(np.concatenate([self.starts, cuts]))
            self.ends = np.sort(np.concatenate([self.ends, cuts]))

    def spellings(self, which: Ints | slice = slice(None)) -> list[str]:
        text, starts, ends = self.text, self.starts[which].tolist(), self.ends[which].tolist()
        return [text[start:end] for start, end in zip(starts, ends, strict=True)]

    def hashes(self) -> Ints:
        """A 64-bit polynomial hash of each word, several times quicker than making its string."""
        hashes = np.empty(len(self.starts), np.uint64)
        for first in range(0, len(hashes), _WORDS_AT_ONCE):
            some = slice(first, first + _WORDS_AT_ONCE)
            origin = self.starts[first]
            starts, ends = self.starts[some] - origin, self.ends[some] - origin
            size = ends.item(-1)
            powers, inverses = _powers(size.bit_length())
            running = np.zeros(size + 1, np.uint64)
            running[1:] = self.codes[origin : origin + size]
            running[1:] *= powers[:size]
            np.add.accumulate(running, out=running)
            hashes[some] = (running.take(ends) - running.take(starts)) * inverses.take(starts)
        return hashes


@lru_cache(maxsize=16)
def _powers(bits: int) -> tuple[Ints, Ints]:
    bases = np.array([[_BASE], [pow(_BASE, -1, 1 << 64)]], np.uint64)
    powers, inverses = bases.repeat(1 << bits, axis=1).cumprod(axis=1)
    return powers, inverses * np.uint64(_BASE)


def unspaced_cuts(codes: Ints, kinds: Ints) -> Ints:
    """The offsets where a word of Chinese, Japanese, Thai and the like begins or ends."""
    from icu4py.breakers import WordBreaker

    # ICU sees only those scripts, and a space after each stretch of them.
    unspaced = kinds == UNSPACED
    places = (np.append(unspaced, False) | np.append(False, unspaced)).nonzero()[0]
    places = places[places < len(codes)]
    alone = np.where(unspaced[places], codes[places], np.uint32(ord(" ")))
    text = str(alone.data, "utf-32-le")
    if marks := [found.end() - 1 for found in _DECOMPOSED_KANA.finditer(text)]:
        text = _DECOMPOSED_KANA.sub(lambda found: normalize("NFC", found[0])[0], text)
        places = np.delete(places, marks)
    pieces = WordBreaker(text, "und")
    cuts = places[bounds_of([*map(len, pieces)])[:-1]]
    return cuts[cuts > 0]


def count_words(text: str) -> int:
    """Words as a length budget counts them: between spaces, as `wc -w` does, if there are any."""
    if (
        not text.isascii()
        and _MAYBE_UNSPACED.search(text)
        and kinds_of(code_points(text)).max() == UNSPACED
    ):
        return len(Words(text).starts)
    return len(text.split())
