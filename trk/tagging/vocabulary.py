"""Gives the features of a training corpus their rows in the table of vectors."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays, Floats, Ints, owners, run_bounds, sizes_of
from trk.tagging.features import Feature, salted
from trk.tagging.sentences import Examples

FOLDS = 30
# The row for no word, beyond a sentence. Row 0 is always empty.
OUTSIDE = 1
# A key gets a vector of its own if it occurs this often.
MIN_COUNT = 2
# A feature is dropped at least this often, and half the time if other folds have it DOUBT times.
FEATURE_DROPOUT, DOUBT = 0.4, 2
# The shares that set apart the vectors of a key's commonest tag, and of its other tags.
LEVELS = (1e-9, 0.6, 0.8, 0.95), (0.02, 0.2)


class Column(NamedTuple):
    """One row of the table for each of a feature's keys.

    rows      (keys + 1, folds + 1)  as known outside each fold, then in all; last for a new key
    evidence  (keys + 1, folds + 1)  how many words bear that out
    """

    rows: Ints
    evidence: Floats


class Vocabulary:
    """A training word is described by what the other folds know of it.

    So the network meets rare and unknown words as often as it will in a new text.

    group_of       (words,)           words that agree in type, fold and tag form a group
    rows, chances  (groups, columns)  a group's rows, and the chance in 256 that dropout keeps each
    """

    def __init__(self, features: list[Feature], examples: Examples) -> None:
        self.examples, self.size = examples, OUTSIDE + 1
        self.fold_of = owners(examples.bounds[examples.folds(FOLDS)])
        self.folds = int(self.fold_of[-1]) + 1
        tags = len(examples.tagset)
        groups = (examples.type_of * self.folds + self.fold_of) * tags + examples.tags
        groups, self.group_of, self.counts = np.unique(
            groups, return_inverse=True, return_counts=True
        )
        rest, self.tags = np.divmod(groups, tags)
        self.types, self.group_folds = np.divmod(rest, self.folds)
        self.known: list[tuple[Ints, Ints]] = []
        rows, chances = [], []
        for number, feature in enumerate(features):
            asked = salted(feature.keys, number)
            stored = asked if feature.source is None else salted(feature.source, number)
            keys, key_of = np.unique(stored, return_inverse=True)
            found = keys[:-1].searchsorted(asked)
            cells = np.where(keys[found] == asked, found, len(keys))[self.types], self.group_folds
            columns = list(self._columns(feature, keys, key_of[self.types]))
            self.known.append((keys, np.stack([c.rows[:, -1] for c in columns], axis=1)))
            for column in columns:
                rows.append(column.rows[cells].astype(np.int32))
                evidence = column.evidence[cells] + 0.25
                chance = np.minimum(1 - FEATURE_DROPOUT, evidence / (evidence + DOUBT))
                chances.append((256 * chance * (rows[-1] > 0)).astype(np.uint8))
        self.rows, self.chances = np.stack(rows, axis=1), np.stack(chances, axis=1)

    def _columns(self, feature: Feature, keys: Ints, key_of: Ints) -> Iterator[Column]:
        seen = self._outside_folds(key_of, len(keys) + 1)
        seen[:-1][keys == 0] = 0
        if feature.embedded:
            kept = seen[:, -1:] >= MIN_COUNT
            rows = kept * (self._claim(int(kept.sum())) - 1 + kept.cumsum(axis=0))
            yield Column(np.broadcast_to(rows, seen.shape), seen)
        tags = len(self.examples.tagset)
        for rank, (tag, count) in enumerate(self._commonest(key_of, feature.ranks)):
            # The discount keeps a tag that was seen once from looking certain.
            level = np.digitize(count / (seen + 0.7), LEVELS[rank > 0])
            is_seen = (level > 0) & (seen > 0)
            rows = self._claim(4 * tags + 1) + is_seen * (4 * tag + level)
            yield Column(rows * is_seen if rank else rows, np.broadcast_to(1e9, seen.shape))

    def _commonest(self, key_of: Ints, ranks: int) -> Iterator[tuple[Ints, Ints]]:
        """Each key's commonest tag and its count, then the next: (keys + 1, folds + 1)."""
        if not ranks:
            return
        tags = len(self.examples.tagset)
        pairs, pair_of = np.unique(key_of * tags + self.tags, return_inverse=True)
        bounds = run_bounds(pairs // tags)
        # One number orders by count, then by tag.
        merits = (
            self._outside_folds(pair_of, len(pairs)) * tags + (tags - 1 - pairs % tags)[:, None]
        )
        for _ in range(ranks):
            best = np.maximum.reduceat(merits, bounds[:-1])
            merits[merits == best.repeat(sizes_of(bounds), axis=0)] = 0
            count, place = np.divmod(np.pad(best, ((0, 1), (0, 0))), tags)
            yield tags - 1 - place, count

    def _outside_folds(self, items: Ints, size: int) -> Ints:
        """How often each item occurs outside each fold, then in all: (size, folds + 1)."""
        width = self.folds + 1
        inside = np.bincount(items * width + self.group_folds, self.counts, size * width)
        inside = inside.reshape(size, width).astype(np.intp)
        return inside.sum(axis=1, keepdims=True) - inside

    def _claim(self, rows: int) -> int:
        self.size += rows
        return self.size - rows

    def export(self, table: Floats) -> tuple[Arrays, float]:
        """The arrays of `Embeddings`, and what 1 stands for in them.

        A key's vector is the sum of its rows less those of a new key, which are kept in `base`.
        """
        outside, table = table[OUTSIDE], table * (1 - FEATURE_DROPOUT)
        keys, numbers, vectors, base = [], [], [np.zeros_like(table[:1])], np.zeros_like(table[0])
        for own_keys, rows in self.known:
            base += table[rows[-1]].sum(axis=0)
            differs = (rows[:-1] != rows[-1]).any(axis=1)
            distinct, number = np.unique(rows[:-1][differs], axis=0, return_inverse=True)
            keys.append(own_keys[differs])
            numbers.append(sum(map(len, vectors)) + number.ravel())
            vectors.append(table[distinct].sum(axis=1) - table[rows[-1]].sum(axis=0))
        all_keys, firsts = np.unique(np.concatenate(keys), return_index=True)
        all_vectors = np.concatenate(vectors)
        step = float(max(np.abs(all_vectors).max() / 127, 1e-9))
        return {
            "keys": all_keys,
            "rows": np.concatenate(numbers)[firsts].astype(np.min_scalar_type(len(all_vectors))),
            "vectors": np.rint(all_vectors / step).astype(np.int8),
            "base": np.rint(base / step).astype(np.int16),
            "outside": np.rint(outside / step).astype(np.int16),
        }, step
