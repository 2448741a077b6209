"""Cuts text that has no punctuation, such as a transcript, where a speaker would pause."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from trk.arrays import Bools, Floats
from trk.text.characters import COLON, COMMA, NEWLINE, QUESTION, SPACE, STOP, UNSPACED, UPPER
from trk.text.languages import ENGLISH, clause_openers, stop_words
from trk.text.words import Words

# A piece has between this many words.
MIN_WORDS, MAX_WORDS = 5, 25
# No unit of up to this many words is cut.
MAX_UNCUT_WORDS = 30
# The words that tell of a pause, by their distance from the word after it.
OFFSETS = (-2, -1, 0, 1, 2)


def lacks_punctuation(words: Words, start: int, end: int, word_count: int) -> bool:
    """Whether a long unit is several sentences run together, and not one long sentence."""
    if word_count <= MAX_UNCUT_WORDS:
        return False
    kinds = words.kinds[start:end]
    is_closed = not {STOP, QUESTION, COLON}.isdisjoint(kinds[-3:].tolist())
    # A capital and a stop are each a sign that the writer meant one sentence.
    if word_count <= MAX_UNCUT_WORDS * (1 + 0.5 * (kinds.item(0) == UPPER) + 1.5 * is_closed):
        return False
    marks = int(np.count_nonzero((kinds >= STOP) & (kinds <= COLON)))
    if is_closed:
        return marks * 2 * MAX_WORDS < word_count
    return marks * MAX_WORDS < word_count or word_count > 5 * MAX_WORDS


def pauses(words: Words, first: int, last: int, language: str) -> Iterator[int]:
    """Those of the words from `first` up to `last` that begin a new piece."""
    scores = _pause_scores(words, first, last, language)
    start = 0
    while len(scores) - start > MAX_WORDS:
        choices = scores[start + MIN_WORDS : min(start + MAX_WORDS, len(scores) - MIN_WORDS) + 1]
        start += MIN_WORDS + int(choices.argmax())
        if scores[start] > -np.inf:
            yield first + start


def _pause_scores(words: Words, first: int, last: int, language: str) -> Floats:
    """How likely a pause is before each word."""
    spellings = [word.lower() for word in words.spellings(slice(first, last))]
    starts = words.starts[first:last]
    initial, gap, mark = words.kinds[starts], words.kinds[starts - 1], words.kinds[starts - 2]
    function = np.fromiter(map(stop_words(language).__contains__, spellings), bool)
    if language == ENGLISH:
        scores = _learned_scores(spellings)
    else:
        opener = np.fromiter(map(clause_openers(language).__contains__, spellings), bool)
        scores = _clause_scores(opener, function)
    scores += 1.0 * (function & (initial == UPPER) & (words.ends[first:last] - starts > 1))
    scores += 4.0 * np.isin(mark, (STOP, QUESTION, COMMA, COLON)) + 0.5 * (gap == NEWLINE)
    # Where words are not spaced, as in Thai, a space is a pause.
    scores += 5.0 * ((mark == UNSPACED) & (gap <= SPACE) & (initial == UNSPACED))
    scores[(gap > SPACE) & ((initial != UNSPACED) | ~np.isin(gap, (UNSPACED, COMMA)))] = -np.inf
    return scores


def _clause_scores(opener: Bools, function: Bools) -> Floats:
    """A clause tends to open with a conjunction or a subject pronoun, the more so if further
    function words follow, and seldom ends with a function word."""
    scores = 2.0 * opener + 0.5 * function
    scores[:-1] += opener[:-1] * (1.0 * opener[1:] + function[1:])
    scores[1:] -= opener[:-1] + 1.5 * function[:-1]
    return scores


def _learned_scores(spellings: list[str]) -> Floats:
    rows, weights = _english_weights()
    own = weights[[rows.get(word, -1) for word in spellings]]
    return np.sum([np.roll(own[:, i], -offset) for i, offset in enumerate(OFFSETS)], axis=0)


@cache
def _english_weights() -> tuple[dict[str, int], Floats]:
    """Each common word's row of (words + 1, offsets) weights. The last is for all other words."""
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    table = [line.split() for line in lines if not line.startswith("#")]
    weights = np.array([*(row[1:] for row in table), [0] * len(OFFSETS)], float)
    return {row[0]: number for number, row in enumerate(table)}, weights
