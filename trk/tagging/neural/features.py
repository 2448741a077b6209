"""What can be read off a spelling, as hashed keys. All the words of a batch are done at once.

The features' order and hashes are part of the model format, and so are the kinds of characters.
"""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

import numpy as np

from trk.arrays import Ints, bounds_of, positions, sizes_of
from trk.text.characters import DIGIT, UPPER, code_points, kinds_of

MAX_SHAPE, MAX_LENGTH = 6, 10
# Each replacement keeps the length. `İ` is the one letter whose lower case is longer.
_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "İ": "I"}
# A letter counts by its code times the factor of its place.
_FACTORS = np.full(64, 0x9E3779B97F4A7C15, np.uint64).cumprod()

# Composing is quadratic in a run of combining marks.
MAX_COMPOSED = 200


class Feature(NamedTuple):
    """`keys` (types,) is 0 where a word lacks the feature.

    With `embedded`, each key has a vector of its own. With `ranks`, so have that many of the
    commonest tags of the training words with the key: as their own, or else as their `source`.
    """

    keys: Ints
    embedded: bool = True
    ranks: int = 0
    source: Ints | None = None


class Spellings:
    """`initials` is the kind of each word's first character; `lower` hashes its lower case."""

    def __init__(self, types: list[str]) -> None:
        # Each word is followed by a space, so none is empty.
        text = " ".join([*types, ""])
        if not unicodedata.is_normalized("NFC", text):
            types = [
                unicodedata.normalize("NFC", word[:MAX_COMPOSED]) + word[MAX_COMPOSED:]
                for word in types
            ]
            text = " ".join([*types, ""])
        self.lengths = np.fromiter(map(len, types), np.intp, len(types))
        self.bounds = bounds_of(self.lengths + 1)
        self.codes = code_points(text)
        self.kinds = kinds_of(self.codes)
        self.initials = self.kinds[self.bounds[:-1]]
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
        self.folded = code_points(text.lower())
        self.prefixes = _Prefixes(self.folded, self.bounds)
        self.lower = self.prefixes(self.lengths)

    def features(self) -> list[Feature]:
        lengths, lower, prefix = self.lengths, self.lower, self.prefixes
        backwards = _Prefixes(self.folded[::-1], self.bounds[-1] - self.bounds[::-1])
        initial = self.initials.astype(np.uint64)
        capital = (self.initials == UPPER).astype(np.uint64)

        def suffix(size: Ints | int) -> Ints:
            return backwards(np.flip(size + 1))[::-1]

        def tags_of(keys: Ints, source: Ints | None = None) -> Feature:
            return Feature(keys, embedded=False, ranks=1, source=source)

        return [
            Feature(_Prefixes(self.codes, self.bounds)(lengths + 1), ranks=2),
            Feature(lower, ranks=3),
            Feature(self._shapes()),
            Feature(initial + 32 * np.minimum(lengths, MAX_LENGTH).astype(np.uint64)),
            Feature(suffix(2) + initial),
            *(Feature(suffix(size)) for size in (1, 2, 3, 4, 5)),
            *(Feature(prefix(size)) for size in (1, 2, 3, 4)),
            # The word that is left without the last letters, and the word in the other case.
            *(tags_of(prefix((lengths - cut) * (lengths > cut + 2)), lower) for cut in (1, 2, 3)),
            tags_of(lower + 1 - capital, lower + capital),
            *(tags_of(suffix(np.minimum(lengths, size)) + initial) for size in (3, 4, 5)),
            *(tags_of(prefix(np.minimum(lengths, size))) for size in (5, 7)),
        ]

    def keys(self) -> Ints:
        """As a model stores them: (features, types)."""
        return np.stack([salted(feature.keys, i) for i, feature in enumerate(self.features())])

    def _shapes(self) -> Ints:
        """McDonald's -> XxXx'x"""
        symbols = np.where(self.kinds >= DIGIT, self.kinds, self.folded)
        is_new = np.append(True, symbols[1:] != symbols[:-1])
        is_new[self.bounds[:-1]] = True
        kept = is_new.nonzero()[0]
        shapes = _Prefixes(symbols[kept], kept.searchsorted(self.bounds))
        return shapes(np.minimum(shapes.lengths, MAX_SHAPE))


class _Prefixes:
    """Hashes of the beginnings of strings that lie end to end."""

    def __init__(self, codes: Ints, bounds: Ints) -> None:
        self.starts, self.lengths = bounds[:-1], sizes_of(bounds)
        self.totals = np.zeros(len(codes) + 1, np.uint64)
        np.cumsum(codes * _FACTORS.take(positions(bounds) & 63), out=self.totals[1:])
        self.before = self.totals[self.starts]

    def __call__(self, size: Ints | int) -> Ints:
        """0 for a string that is shorter than `size`."""
        return self.totals[self.starts + size * (size <= self.lengths)] - self.before


def salted(keys: Ints, feature: int) -> Ints:
    """32-bit keys that differ from those of every other feature. 0 stays 0."""
    mixed = (keys ^ (keys >> 29)) * _FACTORS[feature]
    return (mixed >> 32).astype(np.uint32)
