"""What kind each character of a text is, as an array, and how a text is shown to a reader."""

from __future__ import annotations

import codecs
import re
import unicodedata

import numpy as np

from trk.arrays import Ints

# In this order: white space, then marks, then what words are made of.
_UNSEEN, NEWLINE, ODD_SPACE, SPACE = range(4)
STOP, QUESTION, COMMA, COLON, QUOTE, OPENING, CLOSING, DASH, APOSTROPHE, SYMBOL = range(4, 14)
DIGIT, UPPER, LOWER, UNCASED, UNSPACED = range(14, 19)

_MARKS = {
    STOP: ".!。！｡।॥۔։።။…",
    QUESTION: "?？؟",
    COMMA: ",，、،",
    DASH: "¿¡",  # like a dash, they may open a sentence
    SYMBOL: "\ufe0e\ufe0f\u20e3",  # parts of an emoji
    COLON: ":;：；؛",
    QUOTE: '"“”„«»「」『』',
    OPENING: "([（【",
    CLOSING: ")]）】",
    APOSTROPHE: "'‘’`",
    NEWLINE: "\n\r\v\f\x85\u2028\u2029",
    ODD_SPACE: "\u200b\ufeff",
    SPACE: " ",
}
_KIND_OF_MARK = {mark: kind for kind, marks in _MARKS.items() for mark in marks}
# Scripts that put no space between words, by the first word of their characters' names.
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "IDEOGR")
# Soft hyphens and joiners are invisible parts of a word.
JOINERS = "\u00ad\u200c\u200d\u2060"
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u00ad\ud800-\udfff\ufeff]")
_AT_ONCE = 1 << 18
_CODE_POINT = np.dtype("<u4")
_kinds = np.zeros(0x110000, np.uint8)  # filled as characters are met


def code_points(text: str) -> Ints:
    return np.frombuffer(codecs.utf_32_le_encode(text, "surrogatepass")[0], _CODE_POINT)


def kinds_of(codes: Ints) -> Ints:
    if len(codes) > _AT_ONCE:  # `take` copies its indexes at eight bytes each
        kinds = np.empty(len(codes), np.uint8)
        for start in range(0, len(codes), _AT_ONCE):
            kinds[start : start + _AT_ONCE] = kinds_of(codes[start : start + _AT_ONCE])
        return kinds
    kinds = _kinds.take(codes)
    if np.count_nonzero(kinds) < len(kinds):
        for code in set(codes[kinds == _UNSEEN].tolist()):
            _kinds[code] = kind_of(chr(code))
        kinds = _kinds.take(codes)
    return kinds


def line_ends(codes: Ints, newlines: Ints) -> Ints:
    """These offsets of NEWLINE characters, less the CR of each CR LF."""
    return newlines[(codes[newlines] != 13) | (codes.take(newlines + 1, mode="clip") != 10)]


def kind_of(character: str) -> int:
    category = unicodedata.category(character)
    if character in _KIND_OF_MARK:
        return _KIND_OF_MARK[character]
    if character.isspace() or category in ("Cc", "Cs"):
        return ODD_SPACE
    if category[0] == "N":
        return DIGIT
    if category[0] not in "LM" and character not in JOINERS:
        return DASH if category == "Pd" else SYMBOL
    if (
        unicodedata.name(character, "")
        .removeprefix("HALFWIDTH ")
        .removeprefix("COMBINING ")
        .startswith(_UNSPACED_SCRIPTS)
    ):
        return UNSPACED
    return {"Lu": UPPER, "Lt": UPPER, "Ll": LOWER}.get(category, UNCASED)


def one_clean_line(text: str) -> str:
    """Text as it is printed: single spaces, composed accents, nothing that drives a terminal."""
    if "  " in text or not text.isprintable():
        text = _UNPRINTABLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", text)
