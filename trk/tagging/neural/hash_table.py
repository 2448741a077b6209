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
        self.keys, self.rows = arrays[f"{name}_keys"], arrays[f"{name}_rows"]
        if self.keys.shape != self.rows.shape:
            raise ValueError(f"the table {name!r} has not a row for each key")
        self.shift = 32 - (len(self.keys) + 1).bit_length()
        self.searches = 0

    @cached_property
    def _index(self) -> tuple[Ints, Ints]:
        """Where the keys with each value of the leading bits begin; and the keys, then the largest
        that there can be, which ends every search.
        """
        keys = np.append(self.keys, np.uint32(0xFFFFFFFF))
        return bounds_of(np.bincount(keys >> self.shift, minlength=1 << (32 - self.shift))), keys

    def __getitem__(self, asked: Ints) -> Ints:
        """The row of each key, and 0 for one that is not there."""
        if not len(self.keys):
            return np.zeros(asked.shape, self.rows.dtype)
        keys = asked.ravel()
        self.searches += len(keys)
        is_worth_it = self.searches * KEYS_A_SEARCH > len(self.keys)
        places = self._indexed(keys) if is_worth_it else self.keys.searchsorted(keys)
        is_there = self.keys.take(places, mode="clip") == keys
        return (self.rows.take(places, mode="clip") * is_there).reshape(asked.shape)

    def _indexed(self, keys: Ints) -> Ints:
        firsts, known = self._index
        places = firsts.take(keys >> self.shift)
        behind = (known.take(places) < keys).nonzero()[0]
        while len(behind):
            places[behind] += 1
            behind = behind[known[places[behind]] < keys[behind]]
        return places
