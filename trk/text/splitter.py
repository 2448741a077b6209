"""Where sentencex would end sentences, with its two traps avoided."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate

from sentencex import segment

MAX_UNIT_CHARACTERS = 2_000
# sentencex takes quadratic time in what it is given at once.
WINDOW = 2 * MAX_UNIT_CHARACTERS
# How far ahead a decision may look, such as to the end of a bracket.
LOOKAHEAD = 300
_STOPS = tuple(".?!。")
# In a word, or for what one drops, as in '90s and 'em: these open and close no quotation.
_APOSTROPHE = re.compile(r"'(?:(?<=\w')(?=\w)|(?=\d|(?:em|til|till|tis|cause|n)\b))")
# Stops at which sentencex would split wrongly: in .NET, in M. Dupont, and in 「はい。」と言った.
_LEADING_DOT = re.compile(r"\.(?<= \.)(?=[A-Z]{2})")
_FALSE_STOPS = {"fr": re.compile(r"\.(?<=\bM\.)"), "ja": re.compile("。(?=」[とっ])")}


def piece_lengths(text: str, language: str) -> list[int]:
    """The lengths of the pieces that make up the text, white space included."""
    text = _FALSE_STOPS.get(language, _LEADING_DOT).sub("x", _without_quotes(text))
    lengths: list[int] = []
    start = 0
    while len(text) - start > WINDOW:
        found = [*map(len, segment(language, text[start : start + WINDOW]))]
        settled = bisect_right([*accumulate(found)], WINDOW - LOOKAHEAD)
        found = found[:settled] or [cut_point(text, start) - start]
        lengths += found
        start += sum(found)
    lengths += map(len, segment(language, text[start:]))
    return lengths


def cut_point(text: str, start: int) -> int:
    """Where to cut an overlong unit: after a clause if possible, else after a word."""
    limit = start + MAX_UNIT_CHARACTERS
    for mark in ("; ", ", ", "，", " "):
        if (place := text.rfind(mark, start + MAX_UNIT_CHARACTERS // 2, limit)) >= 0:
            return place + 1
    return limit


def _without_quotes(text: str) -> str:
    """sentencex never splits between two quotation marks, so a stray one swallows sentences.

    Each becomes a letter, and a closing one moves in front of the full stop.
    """
    text = _APOSTROPHE.sub("x", text.replace("‘", "'").replace("’", "'"))
    *parts, rest = text.replace("“", '"').replace("”", '"').split('"')
    hidden = [f"{part[:-1]}X{part[-1]}" if part.endswith(_STOPS) else f"{part}X" for part in parts]
    return "".join([*hidden, rest])
