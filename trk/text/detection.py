"""Tells a text's language by whose stop words it uses."""

from __future__ import annotations

from collections import Counter
from functools import cache
from itertools import accumulate
from unicodedata import name, normalize

from trk.text.languages import ENGLISH, NAMES, stop_words
from trk.text.words import Words

SAMPLE_CHARACTERS = 2_000
# Common in English and in no other language: enough of them settles it with no list loaded.
ENGLISH_MARKERS = (" the ", " and ", "The ", " that ", " with ", " you ", " it ", " this ", " are ")
CHARACTERS_PER_MARKER = 200
# In plain ASCII, a few short stop words of some language turn up by chance.
MIN_ASCII_WORDS = 3
MIN_ASCII_SHARE = 0.2
SHORT_WORD = 3
LETTER_VOTE = 0.3
# These share many stop words with a language that far more is written in, which wins a near tie.
LESS_WRITTEN = frozenset({"af", "bg", "ca", "eo", "gl", "ja", "la", "sr", "uk", "yi"})
LESS_WRITTEN_WEIGHT = 0.95


def detect_language(text: str) -> str:
    """The code of the text's language, or English if nothing speaks for another."""
    if len(text) > SAMPLE_CHARACTERS:
        # From all over, for an abstract or a licence may be in another language.
        step, size = len(text) // 4, SAMPLE_CHARACTERS // 4
        text = " ".join([text[start : start + size] for start in range(0, 4 * step, step)])
    markers = accumulate(map(text.count, ENGLISH_MARKERS))
    if any(found * CHARACTERS_PER_MARKER >= len(text) for found in markers):
        return ENGLISH
    sample = Words(normalize("NFC", text).lower()).spellings()
    counts = Counter(sample)
    users = _languages_by_word()
    votes = {ENGLISH: 0.0}
    for word, count in counts.items():
        for code in users.get(word, ()):
            votes[code] = votes.get(code, 0) + (count / len(users[word])) ** 0.5
    # Letters beyond ASCII often tell the language where stop words are few.
    users = _languages_by_letter()
    letters = {letter for letter in set("".join(counts)) if not letter.isascii()}
    for letter in sorted(letters & users.keys() or {*map(_script, letters)} & users.keys()):
        for code in users[letter]:
            votes[code] = votes.get(code, 0) + LETTER_VOTE / len(users[letter])
    for code in votes.keys() & LESS_WRITTEN:
        votes[code] *= LESS_WRITTEN_WEIGHT
    best = max(votes, key=votes.__getitem__)
    hits = counts.keys() & (stop_words(best) - stop_words(ENGLISH))
    share = sum(map(counts.__getitem__, hits)) / max(len(sample), 1)
    is_clear = not votes[ENGLISH] and sum(len(word) > SHORT_WORD for word in hits) > 1
    by_chance = not (letters or is_clear) and (
        len(hits) < MIN_ASCII_WORDS or share < MIN_ASCII_SHARE
    )
    # A borrowed word or a name, such as café or Müller, does not make an English text foreign.
    is_borrowed = not hits and 2 * len(text.encode("ascii", "ignore")) > len(text)
    return ENGLISH if by_chance or is_borrowed else best


@cache
def _languages_by_word() -> dict[str, list[str]]:
    users: dict[str, list[str]] = {}
    for code in NAMES:
        for word in stop_words(code):
            if len(word) > 1 or not word.isascii():  # a lone letter may be a variable or a label
                users.setdefault(word, []).append(code)
    return users


@cache
def _languages_by_letter() -> dict[str, list[str]]:
    """The letters beyond ASCII in each language's stop words, and the names of their scripts."""
    users: dict[str, list[str]] = {}
    for code in NAMES:
        letters = {letter for letter in set("".join(stop_words(code))) if not letter.isascii()}
        for key in letters | {*map(_script, letters)}:
            users.setdefault(key, []).append(code)
    return users


def _script(letter: str) -> str:
    return name(letter, "").partition(" ")[0].replace("KATAKANA", "HIRAGANA")
