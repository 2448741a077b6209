"""Tells a text's language by whose stop words it uses."""

from __future__ import annotations

from collections import Counter
from functools import cache
from unicodedata import normalize

from trk.text.languages import ENGLISH, NAMES, stop_words

SAMPLE_WORDS = 100
# Common in English and in no other language: enough of them settles it with no list loaded.
ENGLISH_MARKERS = frozenset(
    "the The and with that this which from have has been were they their you it It its are "  # noqa: SIM905
    "not but would there what when she his".split()
)
ENGLISH_SHARE = 0.06
# In plain ASCII, a few stop words of some language turn up by chance.
MIN_ASCII_WORDS = 2
MIN_ASCII_SHARE = 0.2


def detect_language(words: list[str], start: int = 0, end: int | None = None) -> str:
    """The language of words[start:end], or English if nothing speaks for another."""
    end = len(words) if end is None else end
    sample = words[start : end : (end - start) // SAMPLE_WORDS + 1]
    if sum(map(ENGLISH_MARKERS.__contains__, sample)) >= ENGLISH_SHARE * len(sample):
        return ENGLISH
    sample = words[start : end : (end - start) // (4 * SAMPLE_WORDS) + 1]
    counts = Counter(normalize("NFC", " ".join(sample)).lower().split())
    users = _languages_by_word()
    votes = {ENGLISH: 0.0}
    for word, count in counts.items():
        for code in users.get(word, ()):
            votes[code] = votes.get(code, 0) + (count / len(users[word])) ** 0.5
    best = max(votes, key=votes.__getitem__)
    hits = [word for word in counts if word in stop_words(best) and len(word) > 1]
    by_chance = all(map(str.isascii, counts)) and (
        len(hits) < MIN_ASCII_WORDS
        or sum(map(counts.__getitem__, hits)) < MIN_ASCII_SHARE * len(sample)
    )
    return ENGLISH if by_chance else best


@cache
def _languages_by_word() -> dict[str, list[str]]:
    users: dict[str, list[str]] = {}
    for code in NAMES:
        for word in stop_words(code):
            # Some lists hold numerals and the whole Latin alphabet.
            if not word.isascii() or (len(word) > 1 and word.isalpha()):
                users.setdefault(word, []).append(code)
    return users
