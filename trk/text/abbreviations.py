"""How likely the word before a full stop is to be an abbreviation, by its shape or a short list."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize

from trk.text.languages import ORDINAL_STOP, stop_words

# A word of up to this many letters may be an abbreviation that no list has.
SHORT_WORD = 4
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}")  # U.S, Ph.D, J.-P
_CONSONANTS = re.compile("[b-df-hj-np-tv-xzбвгджзклмнпрстфхцчшщβγδζθκλμνξπρστφχψ]+")
_JOINER = re.compile(r"[-–—/](?=..)")
_ROMAN = re.compile("[IVX]{2,5}")
_UNITS = frozenset("km cm mm kg mg ml lb lbs ft mph км см мм кг".split())  # noqa: SIM905
_FIRST_SYLLABLE = "\u1100"  # from here on, one letter is often a whole word

# The shapes of a word. Those before NUMBER are, or may be, whole words. BEFORE_NUMBER is for
# "art. 5" beside "a work of art.", and a LEADING one never ends a sentence: "Dr.", "e.g."
PLAIN, SHORT, BEFORE_NUMBER, NUMBER, UNIT, INITIAL, ABBREVIATION, LEADING = range(8)


@lru_cache(maxsize=1 << 14)
def shape_of(word: str, language: str) -> int:
    if word[-1:].isdigit() or (language in ORDINAL_STOP and _ROMAN.fullmatch(word)):
        return NUMBER
    word = normalize("NFC", word)
    if word in _listed(language):
        return _listed(language)[word]
    if len(word) == 1 and word.isalpha() and word < _FIRST_SYLLABLE:
        return INITIAL if word.isupper() else ABBREVIATION
    if word in _UNITS:
        return UNIT
    has_no_vowel = word[1:].islower() and _CONSONANTS.fullmatch(word.lower())
    if _DOTTED.fullmatch(word) or (has_no_vowel and word not in stop_words(language)):
        return ABBREVIATION
    last_part = _JOINER.split(word)[-1]
    if last_part != word and shape_of(last_part, language) >= ABBREVIATION:  # non-U.S., ex-Gov.
        return shape_of(last_part, language)
    has_case = word.lower() != word.upper()
    return SHORT if has_case and len(word) <= SHORT_WORD else PLAIN


@lru_cache(maxsize=1 << 14)
def stop_ends_sentence(word: str, language: str) -> bool | None:
    """Whether a stop between this word and a capital ends the sentence; None if that depends."""
    shape = shape_of(word, language)
    if shape == LEADING:
        return False
    is_whole = word.isalpha() and (shape == PLAIN or (shape < NUMBER and not word.istitle()))
    return is_whole or (word.isdigit() and len(word) > 3) or None


@cache
def listed_endings(language: str) -> frozenset[str]:
    """The last letters of the listed abbreviations that are too long to be short words."""
    return frozenset(word[-SHORT_WORD - 1 :] for word in _listed(language))


@cache
def _listed(language: str) -> dict[str, int]:
    listed = {}
    shapes = (LEADING, ABBREVIATION, BEFORE_NUMBER)
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        code, _, groups = line.partition(" ")
        if code in ("*", language):
            for shape, group in zip(shapes, groups.split("|"), strict=True):
                for word in group.split():
                    listed[word] = listed[word[0].upper() + word[1:]] = shape
    return listed
