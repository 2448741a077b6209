"""Strings as numbers, so that work on a spelling is done once however often it occurs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from trk.arrays import Ints


def numbered(strings: Iterable[str], size: int = -1) -> tuple[list[str], Ints]:
    """The distinct strings, and which of them each one is: b a b -> [b, a], [0, 1, 0]"""
    number: defaultdict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(number.__getitem__, strings), np.intp, size)
    return list(number), numbers


def spelled(strings: Sequence[str], numbers: Ints) -> list[str]:
    """The inverse of `numbered`."""
    return np.array(strings, object).take(numbers).tolist()
