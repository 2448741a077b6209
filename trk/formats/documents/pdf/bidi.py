"""Puts a line of Hebrew or Arabic in the order in which it is read.

A PDF holds only the places of the glyphs. PDFium's own guess swaps Latin words, brackets and the
letters of a ligature, so the Unicode bidirectional algorithm is undone here, for one level.
"""

from __future__ import annotations

import re
import unicodedata

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# A glyph's kind: a Latin letter, a right-to-left one, a number, or what may stand in or by one.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "CS": ".", "ES": ".", "ET": "$"}
# As they appear from the right: words, with any numbers after them; or one number. Arabic sets
# a per cent sign to the left of its number, and it is still read after it.
_LEFT_TO_RIGHT_RUN = re.compile(r"[LN][^R]*L|[$%]?N(?:\.?N)*\$?")
_OPENING = re.compile(r"(?<!\S)[)\]](?=\w)")
_CLOSING = re.compile(r"(?<=\S)[(\[](?!\w)")
_MIRRORED = str.maketrans("()[]", ")(][")


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and len(RIGHT_TO_LEFT.findall(text)) > len(text) / 3


def logical_order(glyphs: list[str]) -> str:
    """`glyphs` are a line's glyphs and spaces, from right to left."""
    kinds = "".join(_kind(glyph[0]) for glyph in glyphs)
    ordered = glyphs.copy()
    for run in _LEFT_TO_RIGHT_RUN.finditer(kinds):
        ordered[run.start() : run.end()] = reversed(glyphs[run.start() : run.end()])
    text = "".join(ordered)
    # Programs differ in whether they name a bracket by its shape or by its meaning.
    for bracket in (_OPENING, _CLOSING):
        text = bracket.sub(lambda found: found[0].translate(_MIRRORED), text)
    return text


def _kind(character: str) -> str:
    return "%" if character in "%٪" else _KINDS.get(unicodedata.bidirectional(character), " ")


def ligature(letters: str) -> str:
    """The letters of one glyph, which PDFium reverses unless it spelled them out itself."""
    is_in_order = letters[0] == "ل" and letters[1:] in ("ا", "أ", "إ", "آ")
    return letters[::-1] if RIGHT_TO_LEFT.match(letters) and not is_in_order else letters
