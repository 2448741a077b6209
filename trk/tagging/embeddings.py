"""A word's vector: the sum of those of its features."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Floats, Ints, bounds_of
from trk.tagging.features import Feature, salted
from trk.tagging.network import MAX_INPUT


class Embeddings:
    """Finds keys through their leading bits, which is quicker than a binary search."""

    def __init__(self, arrays: Arrays) -> None:
        self.vectors, self.base, self.outside = arrays["vectors"], arrays["base"], arrays["outside"]
        bits = len(arrays["keys"]).bit_length() + 1
        self.shift = 32 - bits
        self.firsts = bounds_of(np.bincount(arrays["keys"] >> self.shift, minlength=1 << bits))
        # The largest key there can be ends every search.
        self.keys = np.append(arrays["keys"], np.uint32(0xFFFFFFFF))
        self.rows = np.pad(arrays["rows"], (0, 1))

    def of(self, features: list[Feature]) -> Floats:
        """(types + 1, width), in whole numbers. The last stands for no word, beyond a sentence."""
        keys = np.stack([salted(feature.keys, number) for number, feature in enumerate(features)])
        total = np.tile(self.base, (keys.shape[1], 1))
        for rows in self._rows(keys.ravel()).reshape(keys.shape):
            total += self.vectors.take(rows, axis=0)
        return np.vstack([total, self.outside]).clip(-MAX_INPUT, MAX_INPUT).astype(np.float32)

    def _rows(self, keys: Ints) -> Ints:
        places = self.firsts.take(keys >> self.shift)
        behind = (self.keys.take(places) < keys).nonzero()[0]
        while len(behind):
            places[behind] += 1
            behind = behind[self.keys[places[behind]] < keys[behind]]
        return self.rows.take(places) * (self.keys.take(places) == keys)
