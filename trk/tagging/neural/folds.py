"""Counts in which a training word is described by what the other folds know of it.

So the network meets rare and unknown words as often as it will in a new text. Every result has a
column for what is known outside each fold, and a last one for the whole corpus.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from trk.arrays import Ints, run_bounds, sizes_of

# The shares that set apart how firmly a key has its commonest tag, and its other tags.
FIRST_LEVELS, OTHER_LEVELS = (1e-9, 0.6, 0.8, 0.95), (0.02, 0.2)


def statistic_count(tags: int) -> int:
    return len(FIRST_LEVELS) * tags + 1


class Folds(NamedTuple):
    """Observation i is of tags[i], in fold_of[i], and was made counts[i] times."""

    tags: Ints
    fold_of: Ints
    counts: Ints | None = None

    def seen(self, key_of: Ints, keys: int) -> Ints:
        """How often each key occurs: (keys, folds + 1)."""
        width = int(self.fold_of.max(initial=0)) + 2
        inside = np.bincount(key_of * width + self.fold_of, self.counts, keys * width)
        inside = inside.reshape(keys, width)
        return inside.sum(axis=1, keepdims=True) - inside

    def tag_statistics(self, key_of: Ints, seen: Ints, tags: int) -> Iterator[Ints]:
        """Each key's commonest tag and its level as one number, or 0 for none; then the next tag.

        Every key occurs. `seen` and the results are (keys, folds + 1).
        """
        pairs, pair_of = np.unique(key_of * tags + self.tags, return_inverse=True)
        bounds = run_bounds(pairs // tags)
        # One number orders by count, then by tag.
        merits = self.seen(pair_of, len(pairs)).astype(np.intp) * tags
        merits += (tags - 1 - pairs % tags)[:, None]
        levels: tuple[float, ...] = FIRST_LEVELS
        while True:
            best = np.maximum.reduceat(merits, bounds[:-1])
            count = best // tags
            # The discount keeps a tag that was seen once from looking certain.
            shares = count / (seen + 0.7)
            level = sum((shares >= least).view(np.int8) for least in levels)
            tag = (count + 1) * tags - 1 - best
            yield (len(FIRST_LEVELS) * tag + level) * (level > 0)
            merits *= merits != best.repeat(sizes_of(bounds), axis=0)
            levels = OTHER_LEVELS
