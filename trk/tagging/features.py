"""What can be read off a spelling, as hashed keys. All the words of a batch are done at once."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

import numpy as np

from trk.arrays import Ints, bounds_of, places, sizes_of
from trk.text.characters import DIGIT, LOWER, QUOTE, UPPER, code_points, kinds_of

SUFFIXES, PREFIXES, ENDINGS = (1, 2, 3, 4, 5), (1, 2, 3, 4), (1, 2, 3)
MAX_SHAPE = 6
# Each replacement keeps the length. `İ` is the one letter whose lower case is longer.
_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "İ": "I"}
# A letter counts by its code times the factor of its place.
_FACTORS = np.full(64, 0x9E3779B97F4A7C15, np.uint64).cumprod()


class Feature(NamedTuple):
    """`keys` (types,) is 0 where a word lacks the feature.

    With `embedded`, each key has a vector of its own. With `ranks`, that many of the commonest
    tags of a training word have vectors: the word whose key, under `source`, is this one.
    """

    keys: Ints
    embedded: bool = True
    ranks: int = 0
    source: Ints | None = None


class _Hashes:
    """Hashes of the beginnings of strings that lie end to end."""

    def __init__(self, codes: Ints, bounds: Ints, factors: Ints) -> None:
        self.starts, self.lengths = bounds[:-1], sizes_of(bounds)
        self.totals = np.zeros(len(codes) + 1, np.uint64)
        np.cumsum(codes * factors, out=self.totals[1:])
        self.before = self.totals[self.starts]

    def first(self, count: Ints | int) -> Ints:
        fits = (count > 0) & (count <= self.lengths)
        return self.totals[self.starts + count * fits] - self.before


def _factors(bounds: Ints) -> Ints:
    return _FACTORS.take(places(bounds) % len(_FACTORS))


class Spellings:
    def __init__(self, types: list[str]) -> None:
        text = " ".join([*types, ""])
        if not unicodedata.is_normalized("NFC", text):
            types = [unicodedata.normalize("NFC", word) for word in types]
            text = " ".join([*types, ""])
        # Each word is followed by a space, so none is empty.
        self.bounds = bounds_of(np.fromiter(map(len, types), np.intp, len(types)) + 1)
        self.lengths = sizes_of(self.bounds) - 1
        self.codes = code_points(text)
        self.kinds = kinds_of(self.codes)
        self.initials = self.kinds[self.bounds[:-1]]
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
        self.lower = code_points(text.lower())

    def features(self) -> list[Feature]:
        bounds, lengths, factors = self.bounds, self.lengths, _factors(self.bounds)
        form = _Hashes(self.codes, bounds, factors).first(lengths + 1)
        starts = _Hashes(self.lower, bounds, factors)
        backwards = bounds[-1] - bounds[::-1]
        ends = _Hashes(self.lower[::-1], backwards, _factors(backwards))
        lower = starts.first(lengths)
        suffix = {n: ends.first(n + 1)[::-1] for n in SUFFIXES}
        initial = self.initials.astype(np.uint64)
        capital = (self.initials == UPPER).astype(np.uint64)
        features = [
            Feature(form, ranks=2),
            Feature(lower, ranks=3),
            Feature(self._shapes()),
            Feature(initial + 32 * np.minimum(lengths, 10).astype(np.uint64)),
            Feature(suffix[2] + initial),
            *(Feature(suffix[n]) for n in SUFFIXES),
            *(Feature(starts.first(n)) for n in PREFIXES),
            *(
                Feature(starts.first((lengths - n) * (lengths > n + 2)), False, 1, lower)
                for n in ENDINGS
            ),
            Feature(lower + 1 - capital, False, 1, lower + capital),
            *(
                Feature(ends.first(np.minimum(lengths[::-1], n) + 1)[::-1] + initial, False, 1)
                for n in (3, 4, 5)
            ),
            *(Feature(starts.first(np.minimum(lengths, n)), False, 1) for n in (5, 7)),
        ]
        return features

    def _shapes(self) -> Ints:
        """McDonald's -> XxXx'x"""
        symbols = np.where(self.kinds >= DIGIT, self.kinds, self.lower)
        kept = np.append(True, symbols[1:] != symbols[:-1])
        kept[self.bounds[:-1]] = True
        kept = kept.nonzero()[0]
        bounds = kept.searchsorted(self.bounds)
        shapes = _Hashes(symbols[kept], bounds, _factors(bounds))
        return shapes.first(np.minimum(shapes.lengths, MAX_SHAPE))


def salted(keys: Ints, column: int) -> Ints:
    """32-bit keys that differ from those of every other feature. 0 stays 0."""
    mixed = (keys ^ (keys >> 29)) * _FACTORS[column]
    return (mixed >> 32).astype(np.uint32)


# Whether the first word has a capital, 4 shares of capitals in the rest, 4 states of a mark.
CONTEXTS = 2 * 4 * 4


def contexts(initials: Ints, type_of: Ints, bounds: Ints) -> Ints:
    """What the rest of the sentence says of each word, as a number below CONTEXTS.

    That is how the sentence uses capitals and, for a quotation mark, whether an odd number of
    them come before it and after it.
    """
    kinds, starts = initials[type_of], bounds[:-1]
    opens_upper = kinds[starts] == UPPER
    upper = np.add.reduceat(kinds == UPPER, starts, dtype=np.intp) - opens_upper
    cased = upper + np.add.reduceat(kinds == LOWER, starts, dtype=np.intp)
    style = 4 * opens_upper + (upper > 0) + (upper > 0.35 * cased) + (upper > 0.7 * cased)
    states = (4 * style).repeat(sizes_of(bounds))
    marks = (kinds == QUOTE).nonzero()[0]
    runs = marks.searchsorted(bounds)
    before = places(runs)
    states[marks] += before % 2 + 2 * ((sizes_of(runs).repeat(sizes_of(runs)) - before) % 2)
    return states
