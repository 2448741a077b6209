"""Which edits the known words with some tag and ending have. Many words are asked about at once."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import itemgetter

import numpy as np

from trk.arrays import Floats, Ints, positions, ranges, run_bounds, sizes_of

MAX_ENDING = 5
# So many of the longest known endings vote, each for its commonest edits.
VOTING_ENDINGS, EDITS_AN_ENDING = 3, 6
# What a vote counts for with one more letter of the ending.
LETTER_WEIGHT = 1.5
_LETTER_BITS = 21


class Endings:
    """A trie over sorted keys, each of which is a group's name, a tab, and a word backwards.

    The keys that share a group and an ending are a run. `levels[n]` holds, for each key, where its
    run for n letters begins, joined to its next letter. So one search narrows a run by a letter.
    """

    def __init__(self, keys: list[str], edit_of: Ints) -> None:
        self.edit_of, self.uses = edit_of, np.bincount(edit_of, minlength=1)
        self.edit_count = len(self.uses)
        self.groups = dict(_groups(keys))
        backwards: list[str] = []
        firsts = np.empty(len(keys), np.int64)
        for name, (first, last) in self.groups.items():
            ending = slice(len(name) + 1, len(name) + 1 + MAX_ENDING)
            backwards += map(itemgetter(ending), keys[first:last])
            firsts[first:last] = first
        self.levels = []
        for letters in _letters(backwards):
            self.levels.append(firsts << _LETTER_BITS | letters)
            bounds = run_bounds(self.levels[-1])
            firsts = bounds[:-1].repeat(sizes_of(bounds))

    def votes(
        self, groups: Sequence[str], backwards: Sequence[str], voters: Ints
    ) -> tuple[Ints, Ints, Floats]:
        """Rows of (voter, edit, total), by voter and then the most voted first.

        Each question is a group and a word backwards. A voter's questions are added up. A tie
        goes to the edit that more keys have.
        """
        firsts, lasts = self._runs(groups, backwards)
        is_known = lasts > firsts
        lengths = np.arange(MAX_ENDING + 1)[:, None]
        lengths, asked = (is_known & (lengths >= is_known.sum(axis=0) - VOTING_ENDINGS)).nonzero()
        size = len(self.edit_of) + 1
        runs, run_of = np.unique(
            firsts[lengths, asked] * size + lasts[lengths, asked], return_inverse=True
        )
        owners, edits, shares = self._commonest(*np.divmod(runs, size))
        bounds = owners.searchsorted(np.arange(len(runs) + 1))
        counts = sizes_of(bounds)[run_of]
        rows = ranges(bounds[run_of], counts)
        pairs, pair_of = np.unique(
            voters[asked].repeat(counts) * self.edit_count + edits[rows], return_inverse=True
        )
        totals = np.bincount(pair_of, shares[rows] * (LETTER_WEIGHT**lengths).repeat(counts))
        voters, edits = np.divmod(pairs, self.edit_count)
        order = np.lexsort((-self.uses[edits], -totals, voters))
        return voters[order], edits[order], totals[order]

    def _runs(self, groups: Sequence[str], backwards: Sequence[str]) -> tuple[Ints, Ints]:
        """The first and last keys with each ending: (MAX_ENDING + 1, questions). They may meet."""
        firsts, lasts = np.empty((2, MAX_ENDING + 1, len(groups)), np.int64)
        firsts[0], lasts[0] = np.transpose([self.groups.get(name, (0, 0)) for name in groups])
        for n, (level, letters) in enumerate(zip(self.levels, _letters(backwards), strict=True)):
            goes_on = (lasts[n] > firsts[n]) & (letters > 0)
            paths = np.where(goes_on, firsts[n] << _LETTER_BITS | letters, -1)
            firsts[n + 1], lasts[n + 1] = level.searchsorted(np.stack([paths, paths + 1], 1)).T
        return firsts, lasts

    def _commonest(self, firsts: Ints, lasts: Ints) -> tuple[Ints, Ints, Floats]:
        """Rows of (run, edit, its share of the run), for the commonest edits of each run."""
        sizes = lasts - firsts
        pairs = (np.arange(len(sizes)) * self.edit_count).repeat(sizes)
        pairs, counts = np.unique(pairs + self.edit_of[ranges(firsts, sizes)], return_counts=True)
        runs, edits = np.divmod(pairs, self.edit_count)
        order = np.lexsort((-self.uses[edits], -counts, runs))
        kept = order[positions(run_bounds(runs)) < EDITS_AN_ENDING]
        return runs[kept], edits[kept], counts[kept] / (sizes[runs[kept]] + 1)


def _groups(keys: list[str]) -> Iterator[tuple[str, tuple[int, int]]]:
    last = 0
    while (first := last) < len(keys):
        name = keys[first].partition("\t")[0]
        last = max(bisect_left(keys, f"{name}\n", first), first + 1)  # \n sorts right after a tab
        yield name, (first, last)


def _letters(words: Sequence[str]) -> Ints:
    """The code points of their first letters, and 0 past a word's end: (MAX_ENDING, words)."""
    return np.array(words, f"U{MAX_ENDING}").view(np.uint32).reshape(-1, MAX_ENDING).T
