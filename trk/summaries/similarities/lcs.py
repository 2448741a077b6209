"""The longest common substring of each two sentences (Barrios et al. 2016, section 4.1).

All suffixes of all sentences are sorted once. The common prefix of two suffixes is the least of
those between neighbours from one to the other, so the best match for a suffix in sentence j is
with j's nearest suffix in that order. That costs sentences × characters, not characters².
"""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from trk import Batch, Document, Edges, Ints, ListedEdges

MAX_SENTENCES = 2_000
CELLS_AT_ONCE = 1 << 18


def lcs(batch: Batch, *, unit: Literal["character", "word"] = "character") -> Iterator[Edges]:
    """Length of the longest common substring of two sentences' terms."""
    for document in batch.documents():
        lengths = longest_common_substrings(_sequences(document, unit))
        yield ListedEdges.from_matrix(lengths)


def _sequences(document: Document, unit: str) -> list[Ints]:
    if unit == "character":
        return [np.fromiter(map(ord, " ".join(each.terms)), np.int64) for each in document]
    bounds = document.batch.word_bounds[document.span.start : document.span.stop + 1]
    return [terms[terms > 0] for terms in np.split(document.batch.terms, bounds)[1:-1]]


def longest_common_substrings(sequences: list[Ints]) -> Ints:
    """(n, n) lengths, for sequences of numbers that are not negative."""
    count = len(sequences)
    bounds = np.cumsum([0, *(len(sequence) + 1 for sequence in sequences)])
    # Each sequence ends in a mark of its own, so that no match runs past an end.
    symbols = np.insert(
        np.concatenate(sequences).astype(np.int64),
        bounds[1:] - np.arange(1, count + 1),
        ~np.arange(count),
    )
    order, common = _sorted_suffixes(symbols)
    owner = np.arange(count).repeat(np.diff(bounds))[order]
    by_owner = owner.argsort(kind="stable")
    longest = np.zeros((count, count), np.int64)
    step = max(CELLS_AT_ONCE // len(symbols), 1)
    for first in range(0, count, step):
        rows = np.arange(first, min(first + step, count))
        # A running minimum that starts afresh after each suffix of the row's own sequence.
        passed = np.zeros((len(rows), len(symbols)), np.int32)
        np.cumsum(owner[:-1] == rows[:, None], axis=1, out=passed[:, 1:])
        passed *= int(common.max()) + 1
        matches = np.minimum.accumulate(common - passed, axis=1) + passed
        longest[rows] = np.maximum.reduceat(matches.take(by_owner, axis=1), bounds[:-1], axis=1)
    return np.maximum(longest, longest.T)


def _sorted_suffixes(symbols: Ints) -> tuple[Ints, Ints]:
    """The suffixes in order, and each one's common prefix with the one before (prefix doubling)."""
    size = len(symbols)
    ranks = [np.unique(symbols, return_inverse=True)[1]]  # ranks[k] orders prefixes of 2 ** k
    while ranks[-1].max() < size - 1:
        following = np.roll(ranks[-1], -(1 << len(ranks) - 1))
        ranks.append(np.unique(ranks[-1] * size + following, return_inverse=True)[1])
    order = ranks[-1].argsort()
    common = np.zeros(size, np.int32)
    for level in reversed(range(len(ranks) - 1)):
        same = ranks[level][order[1:] + common[1:]] == ranks[level][order[:-1] + common[1:]]
        common[1:] += same * (1 << level)
    return order, common
