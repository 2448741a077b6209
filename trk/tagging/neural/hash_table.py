"""A table from hashed keys to row numbers, which answers many keys at once."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Ints, bounds_of


def pack_table(name: str, keys: list[Ints], rows: list[Ints]) -> Arrays:
    """The arrays of a `HashTable`. Of two equal keys, the first is kept."""
    distinct, firsts = np.unique(np.concatenate(keys), return_index=True)
    numbers = np.concatenate(rows)[firsts]
    return {
        f"{name}_keys": distinct,
        f"{name}_rows": numbers.astype(np.min_scalar_type(numbers.max(initial=0))),
    }


class HashTable:
    """Finds keys through their leading bits, which is quicker than a binary search."""

    def __init__(self, name: str, arrays: Arrays) -> None:
        keys = arrays[f"{name}_keys"]
        bits = (len(keys) + 1).bit_length()
        self.shift = 32 - bits
        self.firsts = bounds_of(np.bincount(keys >> self.shift, minlength=1 << bits))
        # The largest key there can be ends every search.
        self.keys = np.append(keys, np.uint32(0xFFFFFFFF))
        self.rows = np.pad(arrays[f"{name}_rows"], (0, 1))

    def __getitem__(self, asked: Ints) -> Ints:
        """The row of each key, and 0 for one that is not there."""
        keys = asked.ravel()
        places = self.firsts.take(keys >> self.shift)
        behind = (self.keys.take(places) < keys).nonzero()[0]
        while len(behind):
            places[behind] += 1
            behind = behind[self.keys[places[behind]] < keys[behind]]
        return (self.rows.take(places) * (self.keys.take(places) == keys)).reshape(asked.shape)
