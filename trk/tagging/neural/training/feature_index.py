"""Gives the features of a training corpus their rows in the table of vectors."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from trk.arrays import Arrays, Floats, Ints, segment_ids
from trk.tagging.neural.features import Feature, salted
from trk.tagging.neural.folds import Folds, statistic_count
from trk.tagging.neural.hash_table import pack_table
from trk.tagging.neural.training.hyperparameters import Hyperparameters
from trk.tagging.sentences import Examples

FOLDS = 30
# The row for no word, beyond a sentence. Row 0 is always empty.
OUTSIDE = 1
# A rare feature is dropped more often: half the time if the other folds have it this many times.
DOUBT = 2
# Below this many words the folds share too little to teach, so the corpus is also learned by heart.
TINY_CORPUS = 5000


class FeatureIndex:
    """A feature gives a word several rows: one for its key and one for each of its tag statistics.

    group_of       (words,)           words that agree in type, fold and tags form a group
    rows, chances  (groups, columns)  a group's rows, and the chance in 256 that dropout keeps each
    """

    def __init__(
        self, features: list[Feature], layers: list[Examples], settings: Hyperparameters
    ) -> None:
        examples, self.settings = layers[0], settings
        self.most_kept = 1 - settings.feature_dropout
        self.size = OUTSIDE + 1
        self.maturity = min(len(examples) / TINY_CORPUS, 1)
        fold_of = segment_ids(examples.bounds[examples.folds(FOLDS)])
        self.group_of = examples.type_of * FOLDS + fold_of
        for layer in layers:
            groups = self.group_of * len(layer.tagset) + layer.tags
            _, firsts, self.group_of, counts = np.unique(groups, True, True, True)
        types, fold_of = examples.type_of[firsts], fold_of[firsts]
        self.folds = [(Folds(x.tags[firsts], fold_of, counts), len(x.tagset)) for x in layers]
        # For each feature: its keys, and the rows of each in the whole corpus, then of a new key.
        self.known: list[tuple[Ints, Ints]] = []
        rows, chances = [], []
        for number, feature in enumerate(features):
            if not (feature.embedded or feature.ranks):
                continue
            asked = salted(feature.keys, number)
            stored = asked if feature.source is None else salted(feature.source, number)
            keys, key_of = np.unique(stored, return_inverse=True)
            found = keys[:-1].searchsorted(asked)
            cells = np.where(keys[found] == asked, found, len(keys))[types], fold_of
            whole = []
            for column, chance in self._columns(feature, keys, key_of[types]):
                whole.append(column[:, -1])
                rows.append(column[cells].astype(np.int32))
                kept = np.minimum(self.most_kept, np.broadcast_to(chance, column.shape)[cells])
                chances.append((256 * kept * (rows[-1] > 0)).astype(np.uint8))
            self.known.append((keys, np.stack(whole, axis=1)))
        self.rows, self.chances = np.stack(rows, axis=1), np.stack(chances, axis=1)

    def _columns(
        self, feature: Feature, keys: Ints, key_of: Ints
    ) -> Iterator[tuple[Ints, Floats | float]]:
        """Rows (keys + 1, folds + 1), with a new key last, and how far each is to be trusted."""
        seen = self.folds[0][0].seen(key_of, len(keys) + 1)
        is_key = np.append(keys != 0, False)[:, None]
        if feature.embedded:
            kept = is_key & (seen[:, -1:] >= self.settings.min_vector_count * self.maturity)
            rows = kept * (self._claim(int(kept.sum())) - 1 + kept.cumsum(axis=0))
            trust = (seen + 0.25) / (seen + 0.25 + DOUBT * self.maturity)
            yield np.broadcast_to(rows, seen.shape), trust
        is_known = is_key & (seen >= self.settings.min_key_count)
        for folds, tags in self.folds:
            ranked = islice(folds.tag_statistics(key_of, seen[:-1], tags), feature.ranks)
            for rank, statistics in enumerate(ranked):
                statistics = np.pad(statistics, ((0, 1), (0, 0))) * is_known
                rows = self._claim(statistic_count(tags)) + statistics
                # To be unknown is worth a vector, and to have no second tag is not.
                yield rows * (statistics > 0) if rank else rows, 1.0

    def sample(self, words: Ints, random: np.random.Generator) -> tuple[Ints, Ints]:
        """The rows that survive dropout, and the bounds of each word's, then of OUTSIDE alone."""
        groups = self.group_of[words]
        chances = self.chances.take(groups, axis=0)
        draws = random.bit_generator.random_raw(chances.size // 8 + 1).view(np.uint8)
        cells = (draws[: chances.size] < chances.ravel()).nonzero()[0]
        bounds = cells.searchsorted(np.arange(len(words) + 2) * chances.shape[1])
        bounds[-1] += 1
        return np.append(self.rows.take(groups, axis=0).take(cells), [OUTSIDE]), bounds

    def _claim(self, rows: int) -> int:
        self.size += rows
        return self.size - rows

    def vectors_by_key(self, table: Floats) -> tuple[Arrays, Floats]:
        """The `HashTable` of the keys with `base` and `outside`, and the vectors that it points to.

        A key's vector is the sum of its rows less those of a new key, which are kept in `base`.
        """
        outside, table = table[OUTSIDE], table * self.most_kept
        table[0] = 0
        keys, numbers, vectors, base = [], [], [np.zeros_like(table[:1])], np.zeros_like(table[0])
        for own_keys, rows in self.known:
            unknown = table[rows[-1]].sum(axis=0)
            base += unknown
            differs = (rows[:-1] != rows[-1]).any(axis=1)
            distinct, number = np.unique(rows[:-1][differs], axis=0, return_inverse=True)
            keys.append(own_keys[differs])
            numbers.append(sum(map(len, vectors)) + number.ravel())
            vectors.append(table[distinct].sum(axis=1) - unknown)
        arrays = pack_table("feature", keys, numbers) | {"base": base, "outside": outside}
        return arrays, np.concatenate(vectors)
