"""Array types, and the index tricks for groups of items that lie end to end in one array.

`bounds` always means the offsets of such groups: group g is items[bounds[g]:bounds[g + 1]].
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Floats: TypeAlias = Array
Ints: TypeAlias = Array
Bools: TypeAlias = Array
Arrays: TypeAlias = dict[str, Array]


@cache
def reuse_freed_memory() -> None:
    """Keep temporary arrays from costing a page fault for every 4 KB, batch after batch.

    glibc hands freed memory back to the system, until it has seen one larger block freed (see
    M_MMAP_THRESHOLD in `man mallopt`). This block is never touched, so it costs nothing.
    """
    np.empty(30 << 20, np.uint8)


def bounds_of(sizes: Ints | Sequence[int]) -> Ints:
    """[2, 0, 3] -> [0, 2, 2, 5]"""
    bounds = np.zeros(len(sizes) + 1, np.intp)
    np.add.accumulate(sizes, out=bounds[1:], dtype=np.intp)
    return bounds


def sizes_of(bounds: Ints) -> Ints:
    """[0, 2, 2, 5] -> [2, 0, 3]"""
    return bounds[1:] - bounds[:-1]


def segment_ids(bounds: Ints) -> Ints:
    """Each item's group: [0, 2, 2, 5] -> [0, 0, 2, 2, 2]"""
    return np.arange(len(bounds) - 1).repeat(sizes_of(bounds))


def positions(bounds: Ints) -> Ints:
    """Each item's place in its group: [0, 2, 2, 5] -> [0, 1, 0, 1, 2]"""
    return np.arange(bounds[-1]) - bounds[:-1].repeat(sizes_of(bounds))


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """Several ranges end to end: starts [7, 1], sizes [2, 3] -> [7, 8, 1, 2, 3]"""
    return starts.repeat(sizes) + positions(bounds_of(sizes))


def run_bounds(*columns: Array) -> Ints:
    """The bounds of runs of equal rows: [5, 5, 8, 5] -> [0, 2, 3, 4]"""
    begins = np.empty(len(columns[0]) + 1, bool)
    begins[0] = begins[-1] = True
    np.not_equal(columns[0][1:], columns[0][:-1], out=begins[1:-1])
    for column in columns[1:]:
        begins[1:-1] |= column[1:] != column[:-1]
    return begins.nonzero()[0]


def true_runs(padded: Bools) -> tuple[Ints, Ints]:
    """Where runs of truths start and end, not counting the first item: [0, 1, 1, 0] -> [0], [2]"""
    return (padded[1:] > padded[:-1]).nonzero()[0], (padded[1:] < padded[:-1]).nonzero()[0]


def segment_sum(groups: Ints, values: Array, size: int) -> Floats:
    """The total of each of `size` groups, added in order, so that it never depends on the rest."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def segment_counts(counts: Array, bounds: Ints) -> Ints:
    """The sum of each group's whole numbers or truths: [1, 2, 3] and [0, 2, 2, 3] -> [3, 0, 3]"""
    return sizes_of(bounds_of(counts)[bounds])


def safe_divide(part: Array, whole: Array) -> Floats:
    """part / whole, and 0 where the whole is 0."""
    return part / np.where(whole > 0, whole, np.inf)


def distinct(values: Array) -> tuple[Ints, Ints]:
    """A place of each distinct value, and which one each item is: [8, 5, 8] -> [1, 0], [1, 0, 1]

    It is `np.unique` less the stable sort and the overhead, which matter for one short text.
    """
    order = values.argsort()
    bounds = run_bounds(values[order])
    copies = np.empty(len(values), np.intp)
    copies[order] = segment_ids(bounds)
    return order[bounds[:-1]], copies


def first_seen(values: Array) -> tuple[Ints, Ints]:
    """Like `distinct`, but in order of first appearance: [8, 5, 8] -> [0, 1], [0, 1, 0]"""
    _, firsts, copies = np.unique(values, return_index=True, return_inverse=True)
    order = firsts.argsort()
    return firsts[order], order.argsort()[copies]
