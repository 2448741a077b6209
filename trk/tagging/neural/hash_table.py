"""A table from hashed keys to row numbers, which answers many keys at once."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from trk.arrays import Arrays, Ints, bounds_of

# A binary search costs as much as indexing so many keys, so one short text needs no index.
KEYS_A_SEARCH = 20


def pack_table(name: str, keys: list[Ints], rows: list[Ints]) -> Arrays:
    """The arrays of a `HashTable`. Of two equal keys, the first is kept."""
    distinct, firsts = np.unique(np.concatenate(keys), return_index=True)
    numbers = np.concatenate(rows)[firsts]
    return {
        f"{name}_keys": distinct,
        f"{name}_rows": numbers.astype(np.min_scalar_type(numbers.max(initial=0))),
    }


class HashTable:
    """Finds many keys through their leading bits, which is quicker than a binary search."""

    def __init__(self, name: str, arrays: Arrays) -> None:
        # The largest key there can be ends every search.
        self.keys = np.append(arrays[f"{name}_keys"], np.uint32(0xFFFFFFFF))
        self.rows = np.pad(arrays[f"{name}_rows"], (0, 1))
        self.shift = 32 - len(self.keys).bit_length()
        self.searches = 0

    @cached_property
    def _firsts(self) -> Ints:
        """Where the keys with each value of the leading bits begin."""
        return bounds_of(np.bincount(self.keys >> self.shift, minlength=1 << (32 - self.shift)))

    def __getitem__(self, asked: Ints) -> Ints:
        """The row of each key, and 0 for one that is not there."""
        keys = asked.ravel()
        self.searches += len(keys)
        is_worth_it = self.searches * KEYS_A_SEARCH > len(self.keys)
        places = self._indexed(keys) if is_worth_it else self.keys.searchsorted(keys)
        return (self.rows.take(places) * (self.keys.take(places) == keys)).reshape(asked.shape)

    def _indexed(self, keys: Ints) -> Ints:
        places = self._firsts.take(keys >> self.shift)
        behind = (self.keys.take(places) < keys).nonzero()[0]
        while len(behind):
            places[behind] += 1
            behind = behind[self.keys[places[behind]] < keys[behind]]
        return places
