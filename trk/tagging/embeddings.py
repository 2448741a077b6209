"""A word's vector: the sum of those of its features."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of
from trk.tagging.features import Feature, salted


class Embeddings:
    """Finds keys through their leading bits, which is quicker than a binary search."""

    def __init__(self, arrays: Arrays) -> None:
        self.vectors, self.step, self.base = arrays["vectors"], arrays["step"], arrays["base"]
        bits = len(arrays["keys"]).bit_length() + 1
        self.shift = 32 - bits
        self.firsts = bounds_of(np.bincount(arrays["keys"] >> self.shift, minlength=1 << bits))
        # The largest key there can be ends every search.
        self.keys = np.append(arrays["keys"], np.uint32(0xFFFFFFFF))
        self.rows = np.pad(arrays["rows"], (0, 1))

    def of(self, features: list[Feature]) -> Floats:
        """(types, width). The sums are of integers, so they are exact."""
        keys = np.stack([salted(feature.keys, number) for number, feature in enumerate(features)])
        total = np.zeros((keys.shape[1], len(self.base)), np.int16)
        for rows in self._rows(keys.ravel()).reshape(keys.shape):
            total += self.vectors.take(rows, axis=0)
        return total * self.step + self.base

    def _rows(self, keys: Ints) -> Ints:
        places = self.firsts.take(keys >> self.shift)
        behind = (self.keys.take(places) < keys).nonzero()[0]
        while len(behind):
            places[behind] += 1
            behind = behind[self.keys[places[behind]] < keys[behind]]
        return self.rows.take(places) * (self.keys.take(places) == keys)
