"""Inputs beyond the spellings: the style of the sentence, and the very words on either side.

Each is a context: the number of a row that is added to the hidden layer. 0 stands for none.
"""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Ints, positions, segment_ids, sizes_of
from trk.tagging.neural.features import salted
from trk.tagging.neural.folds import Folds, statistic_count
from trk.tagging.neural.hash_table import pack_table
from trk.tagging.neural.network import padded
from trk.tagging.sentences import HINT_VALUES, Examples, Sentences
from trk.text.characters import LOWER, QUOTE, UPPER

# Whether the first word has a capital, 4 shares of capitals in the rest, 4 states of a mark.
STYLES = 2 * 4 * 4
PAIR_FOLDS = 10
# A word that had one tag this many times has nothing to learn from its neighbours.
PLAIN_COUNT = 20


def context_count(examples: Examples) -> int:
    hints = 0 if examples.hints is None else len(examples.hints)
    return 1 + STYLES + 2 * statistic_count(len(examples.tagset)) + hints * HINT_VALUES


def own_contexts(sentences: Sentences, initials: Ints, count: int) -> Ints:
    """All but those of the pairs: (kinds, words). Hints take the last of the `count` rows."""
    if sentences.hints is None:
        return sentence_contexts(initials, sentences.type_of, sentences.bounds)[None]
    return sentences.hints + count - HINT_VALUES * np.arange(len(sentences.hints), 0, -1)[:, None]


def sentence_contexts(initials: Ints, type_of: Ints, bounds: Ints) -> Ints:
    """What the rest of the sentence says of each word, as a context from 1 to STYLES.

    That is how the sentence uses capitals and, for a quotation mark, whether an odd number of
    them come before it and after it.
    """
    kinds, starts = initials[type_of], bounds[:-1]
    opens_upper = kinds[starts] == UPPER
    upper = np.add.reduceat(kinds == UPPER, starts, dtype=np.intp) - opens_upper
    cased = upper + np.add.reduceat(kinds == LOWER, starts, dtype=np.intp)
    style = 4 * opens_upper + (upper > 0) + (upper > 0.35 * cased) + (upper > 0.7 * cased)
    states = (4 * style).repeat(sizes_of(bounds))
    marks = (kinds == QUOTE).nonzero()[0]
    runs = marks.searchsorted(bounds)
    before = positions(runs)
    states[marks] += before % 2 + 2 * ((sizes_of(runs).repeat(sizes_of(runs)) - before) % 2)
    return 1 + states


def pair_keys(lower: Ints, line: Ints, words_at: Ints) -> Ints:
    """The keys of each word with the one before, and with the one after: (2, words)."""
    hashes = np.append(lower, np.uint64(0))
    own = salted(hashes, 0).astype(np.uint64)[line[words_at]] << 32
    return np.stack([salted(own + hashes[line[words_at + side]], side + 2) for side in (-1, 1)])


def fit_pairs(examples: Examples, lower: Ints, min_count: int) -> tuple[Ints, Arrays]:
    """How a word is tagged beside this very neighbour, as `no` is before `one`.

    Returns each word's two contexts from the other folds, and the table for new text.
    """
    tags, type_of = len(examples.tagset), examples.type_of
    tag_counts = np.bincount(np.unique(type_of * tags + examples.tags) // tags)
    words = ((tag_counts > 1) | (np.bincount(type_of) < PLAIN_COUNT))[type_of].nonzero()[0]
    line, words_at = padded(type_of, examples.bounds, len(examples.types))
    fold_of = segment_ids(examples.bounds[examples.folds(PAIR_FOLDS)])[words]
    folds = Folds(examples.tags[words], fold_of)
    contexts = np.zeros((len(examples), 2), np.intp)
    keys, rows = [], []
    for side, asked in enumerate(pair_keys(lower, line, words_at[words])):
        own, key_of = np.unique(asked, return_inverse=True)
        seen = folds.seen(key_of, len(own))
        statistics = next(folds.tag_statistics(key_of, seen, tags)) * (seen >= min_count)
        statistics += (STYLES + side * statistic_count(tags)) * (statistics > 0)
        contexts[words, side] = statistics[key_of, fold_of]
        is_kept = statistics[:, -1] > 0
        keys.append(own[is_kept])
        rows.append(statistics[is_kept, -1])
    return contexts, pack_table("pair", keys, rows)
