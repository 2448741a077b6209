"""Spreads a summary over a long text: a part that has had its share must wait for the others."""

from bisect import bisect_right
from math import ceil, inf

import numpy as np

from trk.arrays import Ints
from trk.summaries.boilerplate import outside_body
from trk.summaries.selection.length import SHORT_WORDS
from trk.text.documents import Batch
from trk.text.sections import headings

# Up to the length of a long paper, a few sentences may come from anywhere, such as its abstract.
FREE_WORDS, FEW_SENTENCES = 20_000, 8
# For each share that it has had, a part keeps a quarter of its scores in a text twice this long,
# and hardly any in a book.
DISCOUNT_WORDS = 8_000
# What it keeps at most.
MAX_DISCOUNT = 0.4
# In a shorter text than this, a share is several sentences: an introduction deserves them.
STRICT_WORDS = 24_000
MIN_PART_WORDS, MAX_PARTS = 1_000, 40


def needs_spreading(words: int, wanted: int) -> bool:
    return words > (FREE_WORDS if wanted <= FEW_SENTENCES else SHORT_WORDS)


class Coverage:
    """Parts of about equal length, one for each of the `wanted` sentences if there is room.

    Each quarter gets a first turn of a few sentences, so that the end is reached even if fewer
    fit than were wanted.
    """

    def __init__(self, batch: Batch, units: range, wanted: int) -> None:
        span = slice(units.start, units.stop)
        sizes = batch.word_counts[span] * ~batch.shared(outside_body)[span]
        before, words = sizes.cumsum() - sizes, max(int(sizes.sum()), 1)
        parts = max(min(wanted, words // MIN_PART_WORDS, MAX_PARTS), min(wanted, 4))
        opens_text = np.diff(batch.text_of[span], prepend=-1) > 0
        sections = before[batch.shared(headings)[span] | opens_text]
        cuts = _snapped(np.arange(1, parts) * words // parts, sections, words / parts / 3)
        self.bounds = (span.start + before.searchsorted(cuts)).tolist()
        self.quarter_of = (4 * np.arange(parts) // parts).tolist()
        self.taken, self.taken_in_quarter = [0] * parts, [0] * 4
        # Half as much again as an even share, for parts differ in worth.
        self.share = max(3 * ceil(wanted / parts) // 2, ceil(STRICT_WORDS / words))
        turn = max(ceil(wanted / 12), ceil(2 * STRICT_WORDS / words))
        turn = min(turn, max(wanted // 3, 3))
        self.turn = turn if wanted <= MAX_PARTS else inf  # a long summary gets there anyway
        self.discount = min((DISCOUNT_WORDS / words) ** 2, MAX_DISCOUNT)

    def add(self, unit: int) -> None:
        part = bisect_right(self.bounds, unit)
        self.taken[part] += 1
        self.taken_in_quarter[self.quarter_of[part]] += 1

    def need(self, unit: int) -> float:
        """From 1, while the unit's part has not had its share, down toward 0."""
        part = bisect_right(self.bounds, unit)
        has_had_turn = self.taken_in_quarter[self.quarter_of[part]] >= self.turn
        return self.discount ** (self.taken[part] // self.share + has_had_turn)


def _snapped(cuts: Ints, sections: Ints, reach: float) -> Ints:
    """Each cut moved to the nearest start of a section, if that is within reach."""
    nearest = sections[((sections[:-1] + sections[1:]) / 2).searchsorted(cuts)]
    return np.where(np.abs(nearest - cuts) <= reach, nearest, cuts)
