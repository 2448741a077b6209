"""Intervals and paired tests. Every score is a ratio of sums, so items are scored only once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Floats

RESAMPLES = 1000
CONFIDENCE = 0.95


class Tallies(NamedTuple):
    """Score m is counts[:, m, 0].sum() / counts[:, m, 1].sum(); `counts` is (items, scores, 2)."""

    names: list[str]
    counts: Floats

    @classmethod
    def of(cls, items: Sequence[dict[str, tuple[float, float]]]) -> Tallies:
        """From each item's (part, whole) by the name of the score."""
        return cls([*items[0]], np.array([[*item.values()] for item in items], np.float64))

    def by_group(self, groups: Sequence[Any]) -> Tallies:
        """The counts summed over the items of each group, such as a document."""
        numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
        counts = np.zeros((len(numbers), *self.counts.shape[1:]))
        np.add.at(counts, [numbers[group] for group in groups], self.counts)
        return Tallies(self.names, counts)

    def of_item(self, number: int) -> dict[str, float]:
        rows = zip(self.names, self.counts[number].tolist(), strict=True)
        return {name: 100 * part / whole for name, (part, whole) in rows if whole}

    def score(self, name: str) -> float:
        return float(100 * _ratios(self.counts.sum(axis=0))[self.names.index(name)])


class Estimate(NamedTuple):
    """A score and its interval, from 0 to 100. `p` is from the paired test, if there was one."""

    score: float
    low: float
    high: float
    p: float | None = None


def estimates(tallies: Tallies, first: Tallies | None = None, seed: int = 0) -> dict[str, Estimate]:
    """Each score that has any items, tested against the same score of `first`."""
    present = tallies.counts[..., 1].any(axis=0)
    names, counts = np.array(tallies.names)[present].tolist(), tallies.counts[:, present]
    scores = 100 * _ratios(counts.sum(axis=0))
    lows, highs = 100 * bootstrap_interval(counts, seed)
    chances = [None] * len(names)
    if first is not None:
        chances = paired_test(counts, first.counts[:, present], seed).tolist()
    rows = zip(scores.tolist(), lows.tolist(), highs.tolist(), chances, strict=True)
    return {name: Estimate(*row) for name, row in zip(names, rows, strict=True)}


def bootstrap_interval(counts: Floats, seed: int) -> Floats:
    """(2, scores): the percentile interval, over items drawn with replacement."""
    random, size = np.random.default_rng(seed), len(counts)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    sums = np.array([np.tensordot(draw, counts, 1) for draw in draws])
    scores = np.where(sums[..., 1] > 0, _ratios(sums), np.nan)
    return np.nanquantile(scores, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)


def paired_test(first: Floats, second: Floats, seed: int) -> Floats:
    """Two-sided approximate randomization (Noreen 1989), which holds even for a few items.

    How often does swapping the two systems' results on random items give a gap as wide?
    """
    random, change = np.random.default_rng(seed), second - first
    swaps = (random.integers(2, size=len(first)) for _ in range(RESAMPLES))
    moved = np.array([np.zeros(change.shape[1:]), *(np.tensordot(s, change, 1) for s in swaps)])
    gaps = abs(_ratios(first.sum(axis=0) + moved) - _ratios(second.sum(axis=0) - moved))
    return (gaps >= gaps[0] - 1e-12).mean(axis=0)


def _ratios(sums: Floats) -> Floats:
    parts, wholes = sums[..., 0], sums[..., 1]
    return np.divide(parts, wholes, out=np.zeros_like(parts), where=wholes > 0)
