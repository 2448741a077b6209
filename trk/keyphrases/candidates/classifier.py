"""A linear model of word classes, which is far smaller and quicker than a tagger.

A word's score for a label is the sum of rows of one table. Each feature, such as the last three
letters of the next word, is hashed to its row. The sums are whole numbers, so a word's class does
not depend on its batch. scripts/train_word_classes.py makes the models, and must be run again
after any change to the features.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from threading import Lock

import numpy as np

from trk.arrays import Floats, Ints, bounds_of, distinct
from trk.formats.model import BUNDLED
from trk.keyphrases.candidates.tokens import EDGE, ELISION, MIXER, Tokens

MODELS = BUNDLED / "word-classes"
LABELS = 16  # rows of this width are the quickest to gather
CACHE_BITS = 17
UNIT = 1 / 16  # of a weight
# A label that leads by this much on spelling alone is hardly ever overturned by the context.
SURE_LOG_ODDS = 4
_IN_DOUBT = LABELS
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
_GROUPS = [slice(*span) for span in pairwise(bounds_of([*map(len, FEATURES.values())]).tolist())]
_DISTANCES = np.array([*FEATURES])[:, None]
_KANA = np.array([0x3040, 0x30A0, 0x3100])
_HANGUL_CODAS = 28
_SPELLINGS_AT_ONCE = 1 << 9


class Classifier:
    """Keeps the sums of the spellings that it has met, for most words of a text are not new.

    weights   (rows, LABELS)  the number of rows is a power of two
    classes   (LABELS,)       the word class of each label
    endings   (LABELS,)       how many last characters are a particle
    salience  (LABELS,)       how far it counts as a noun, from 0 to 1
    """

    def __init__(self, weights: Ints, classes: Ints, endings: Ints, salience: Floats) -> None:
        self.weights = weights.astype(np.int16)
        self.classes, self.endings, self.salience = classes, endings, salience
        self._lock = Lock()
        self._forget(1 << CACHE_BITS)

    def _forget(self, room: int) -> None:
        # Pairs of a word's hash and its place in `_sums`. A word evicts whatever was in its slot.
        self._index = np.zeros((1 << CACHE_BITS, 2), np.int64)
        self._sums = np.zeros((len(FEATURES), room + 1, LABELS), np.int16)
        self._sure_labels = np.zeros(room + 1, np.uint8)
        self._used = self._judged = 1  # place 0 stays empty, for no word

    def scores(self, tokens: Tokens) -> Ints:
        """(words, LABELS), in UNITs."""
        with self._lock:
            return self._scores(tokens, self._places(tokens), np.arange(len(tokens.hashes)))

    def quick_labels(self, tokens: Tokens) -> Ints:
        """The best labels, but for about one word in a thousand. Most spellings leave no doubt,
        so only the other words are read in context.
        """
        with self._lock:
            places = self._places(tokens)
            # (LABELS, spellings), for NumPy is slow to reduce short rows.
            new = self._sums[0, self._judged : self._used].T.copy()
            is_close = new >= new.max(axis=0, initial=0) - round(SURE_LOG_ODDS / UNIT)
            labels = np.where(is_close.sum(axis=0) == 1, is_close.argmax(axis=0), _IN_DOUBT)
            self._sure_labels[self._judged : self._used], self._judged = labels, self._used
            labels = self._sure_labels.take(places)
            doubtful = (labels == _IN_DOUBT).nonzero()[0]
            labels[doubtful] = self._scores(tokens, places, doubtful).argmax(axis=1)
        return labels

    def _scores(self, tokens: Tokens, places: Ints, which: Ints) -> Ints:
        scores = self.weights.take(gap_features(tokens).take(which), axis=0)
        for sums, window in zip(self._sums, windows(tokens, places, which), strict=True):
            scores += sums.take(window, axis=0)
        return scores

    def _places(self, tokens: Tokens) -> Ints:
        hashes = tokens.hashes.view(np.int64)
        slots = hashes >> 64 - CACHE_BITS  # negative ones count from the end
        known = self._index.take(slots, axis=0)
        if len(new := (known[:, 0] != hashes).nonzero()[0]):
            examples, copies = distinct(hashes[new])
            if self._used + len(examples) > self._sums.shape[1]:
                self._forget(max(1 << CACHE_BITS, len(np.unique(hashes))))
                return self._places(tokens)
            examples = new[examples]
            known[new, 1], known[:, 0] = self._used + copies, hashes
            self._index[slots[examples]] = known[examples]
            for first in range(0, len(examples), _SPELLINGS_AT_ONCE):
                self._add(spelling_features(tokens, examples[first : first + _SPELLINGS_AT_ONCE]))
        return known[:, 1]

    def _add(self, features: Ints) -> None:
        rows = self.weights.take(features & (len(self.weights) - 1), axis=0)
        first, self._used = self._used, self._used + features.shape[1]
        for sums, group in zip(self._sums, _GROUPS, strict=True):
            np.add.reduce(rows[group], out=sums[first : self._used])


@cache
def classifier_for(language: str) -> Classifier | None:
    if not (path := MODELS / f"{language}.npz").exists():
        return None
    with np.load(path) as arrays:
        return Classifier(**arrays)


def spelling_features(tokens: Tokens, which: Ints) -> Ints:
    """The hashed features of these words' spellings: (features, words)."""
    # Exact, for no sum reaches 2 ** 53.
    return (_factors() @ _columns(tokens, which)).astype(np.int64) >> 7


def gap_features(tokens: Tokens) -> Ints:
    """One feature a word, of its capital and the gaps on both sides."""
    return (
        tokens.gaps[:-1] * np.uint8(EDGE + 1) + tokens.gaps[1:] + tokens.capitals * np.uint16(256)
    )


def windows(tokens: Tokens, own: Ints, which: Ints) -> Ints:
    """For each distance of FEATURES from these words, the `own` number of the word there, and 0
    beyond punctuation: (distances, words).
    """
    # stretches[word + 1] is the same for the words between two marks.
    stretches, around = bounds_of(tokens.gaps > ELISION), which + _DISTANCES
    there = stretches.take(around + 1, mode="clip")
    return own.take(around, mode="clip") * (there == there[0])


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
