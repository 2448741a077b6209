"""A linear model of word classes, which is far smaller and quicker than a tagger.

A word's score for a label is the sum of rows of one table. Each feature, such as the last three
letters of the next word, is hashed to its row. The sums are whole numbers, so a word's class does
not depend on its batch. scripts/train_word_classes.py makes the models, and must be run again
after any change to the features.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from trk.arrays import Floats, Ints, distinct
from trk.formats.model import BUNDLED
from trk.keyphrases.candidates.tokens import EDGE, ELISION, MIXER, Tokens

MODELS = BUNDLED / "word-classes"
LABELS = 16  # rows of this width are the quickest to gather
UNIT = 1 / 16  # of a weight
# A spelling is described by columns: its first letters and its last ones, in lower case, then the
# kinds of its first and last characters, how its last syllable but one ends, and its length.
# A feature is a set of columns.
_LETTERS = np.arange(6)
_INITIAL, _FINAL, _CODA, _LENGTH = 12, 13, 14, 15
_WORD, _SHAPE = [*range(12), _LENGTH], [_INITIAL, _FINAL]
_PREFIX = {size: [*range(size)] for size in range(1, 7)}
_SUFFIX = {size: [*range(6, 6 + size)] for size in range(1, 7)}
_NEAR = [_WORD, _SHAPE, *(_SUFFIX[size] for size in (1, 2, 3))]
_OWN = [
    _WORD,
    [*_WORD, *_SHAPE],
    [*_SHAPE, _LENGTH],
    [*_SUFFIX[2], _INITIAL],
    [7, 8],  # the two letters before the last
    [*_SUFFIX[1], _CODA],
    [*_SUFFIX[1], _LENGTH],
    *(_SUFFIX[size] for size in (1, 2, 3, 4, 5)),
    *(_PREFIX[size] for size in (1, 2, 3, 4, 6)),
]
# By the distance of the word that they describe.
FEATURES = {0: _OWN, -1: _NEAR, 1: [*_NEAR, _PREFIX[1]], -2: [_WORD], 2: [_WORD]}
_FIRST_FEATURES = np.cumsum([0, *map(len, FEATURES.values())]).tolist()
_KANA = np.array([0x3040, 0x30A0, 0x3100])
_HANGUL_CODAS = 28
_SPELLINGS_AT_ONCE = 1 << 11


class Evidence(NamedTuple):
    """The hashed features of some words.

    spellings  (features, spellings)  those of each distinct spelling
    windows    (distances, words)     the spelling at each distance, or -1 beyond punctuation
    gaps       (words,)               a feature of the gaps on both sides
    """

    spellings: Ints
    windows: Ints
    gaps: Ints


class Classifier(NamedTuple):
    weights: Ints  # (rows, LABELS); the number of rows is a power of two
    classes: Ints  # (LABELS,) the word class of each label
    endings: Ints  # (LABELS,) how many last characters are a particle
    salience: Floats  # (LABELS,) how likely a noun is to be a topic, from 0 to 1; 0 if no noun

    def scores(self, tokens: Tokens) -> Ints:
        """(words, LABELS), in UNITs."""
        spellings, windows, gaps = evidence(tokens)
        mask = len(self.weights) - 1
        count = spellings.shape[1]
        sums = np.zeros((len(FEATURES), count + 1, LABELS), np.int16)
        for first in range(0, count, _SPELLINGS_AT_ONCE):
            some = slice(first, min(first + _SPELLINGS_AT_ONCE, count))
            rows = self.weights.take(spellings[:, some] & mask, axis=0)
            for i, total in enumerate(sums):
                np.add.reduce(rows[_FIRST_FEATURES[i] : _FIRST_FEATURES[i + 1]], out=total[some])
        scores = self.weights.take(gaps & mask, axis=0)
        for total, window in zip(sums, windows, strict=True):
            scores += total.take(window, axis=0)
        return scores


@cache
def classifier_for(language: str) -> Classifier | None:
    if not (path := MODELS / f"{language}.npz").exists():
        return None
    with np.load(path) as arrays:
        weights, *rest = (arrays[name] for name in Classifier._fields)
    return Classifier(weights.astype(np.int16), *rest)


def evidence(tokens: Tokens) -> Evidence:
    examples, spelling_of = distinct(tokens.hashes)
    # Exact: no sum reaches 2 ** 53.
    hashes = (_factors() @ _columns(tokens, examples)).astype(np.int64) >> 7
    count, gaps = len(spelling_of), tokens.gaps
    windows = np.full((len(FEATURES), count), -1)
    near = gaps[1:-1] <= ELISION
    own, before, after, second_before, second_after = windows
    own[:] = spelling_of
    np.copyto(before[1:], own[:-1], where=near)
    np.copyto(after[:-1], own[1:], where=near)
    np.copyto(second_before[1:], before[:-1], where=near)
    np.copyto(second_after[:-1], after[1:], where=near)
    sides = gaps[:-1] * np.uint8(EDGE + 1) + gaps[1:]
    return Evidence(hashes, windows, sides + tokens.capitals * np.int64(256))


def probabilities(scores: Ints) -> Floats:
    odds = np.exp((scores - scores.max(axis=1, keepdims=True)) * np.float32(UNIT))
    return odds / odds.sum(axis=1, keepdims=True)


def _columns(tokens: Tokens, which: Ints) -> Floats:
    """(columns, words). The last column is 1, which tells the features of empty columns apart."""
    words = tokens.words
    starts, ends, places = words.starts[which], words.ends[which], _LETTERS[:, None]
    lengths = ends - starts
    letters = words.codes.take(np.array([starts + places, ends - 1 - places]), mode="clip")
    columns = np.empty((_LENGTH + 2, len(which)))
    columns[:_INITIAL] = (_folded().take(letters, mode="wrap") * (places < lengths)).reshape(12, -1)
    columns[_INITIAL], columns[_FINAL] = tokens.initials[which], tokens.finals[which]
    columns[_CODA] = 0
    if tokens.language == "ja":  # hiragana, katakana and kanji are as unlike as cases are
        columns[_INITIAL : _FINAL + 1] += 32 * _KANA.searchsorted(letters[:, 0], "right")
    elif tokens.language == "ko":  # a particle has one form after a vowel, one after a consonant
        columns[_CODA] = ((columns[7] - ord("가")) % _HANGUL_CODAS > 0) * (lengths > 1)
    columns[_LENGTH], columns[-1] = np.minimum(lengths, 20), 1
    return columns


@cache
def _factors() -> Floats:
    """(features, columns): an arbitrary number where the feature has the column, else 0."""
    features = [columns for group in FEATURES.values() for columns in group]
    mixed = np.full(len(features) * (_LENGTH + 2), MIXER).cumprod() >> 32
    factors = np.zeros((len(features), _LENGTH + 2))
    for row, numbers, columns in zip(factors, mixed.reshape(factors.shape), features, strict=True):
        row[[*columns, -1]] = numbers[[*columns, -1]]
    return factors


@cache
def _folded() -> Ints:
    """The lower case of Latin, Greek and Cyrillic letters, and 0 for all digits."""
    codes = np.arange(1 << 16, dtype=np.uint16)
    codes[:0x500] = [ord(chr(code).lower()[0]) for code in range(0x500)]
    codes[ord("1") : ord("9") + 1] = ord("0")
    return codes
