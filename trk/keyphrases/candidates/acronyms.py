"""Finds the acronyms that a text defines, as in "quality of service (QoS)".

The rule is that of Schwartz and Hearst (2003): the acronym's letters stand in order in the words
before it, and the first of them begins a word.
"""

from __future__ import annotations

from typing import NamedTuple

from trk.keyphrases.candidates.tokens import ELISION, Tokens
from trk.text.characters import OPENING, UPPER

MAX_LETTERS = 8
MAX_CHARACTERS = 120


class Definition(NamedTuple):
    """The long form is the words from `first` up to `end`."""

    first: int
    end: int
    acronym: int


def find_definitions(tokens: Tokens) -> list[Definition]:
    words = tokens.words
    if "(" not in words.text:
        return []
    opening = (tokens.gaps[1:-1] == OPENING).nonzero()[0] + 1
    is_alone = words.codes[words.ends[opening]] == ord(")")
    definitions = []
    for word in opening[is_alone & tokens.capitals[opening]].tolist():
        if (letters := _letters(tokens, word)) and (
            first := _long_form(tokens, word, letters)
        ) >= 0:
            definitions.append(Definition(first, word, word))
    # The other way round: "QoS (quality of service)".
    firsts = opening[~is_alone & (tokens.finals[opening - 1] == UPPER)]
    for first in firsts[(tokens.gaps[firsts + 1] <= ELISION) & (tokens.terms[firsts] > 0)].tolist():
        if letters := _letters(tokens, first - 1):
            closing = words.text.find(
                ")", words.starts[first], words.starts[first] + MAX_CHARACTERS
            )
            end = int(words.starts.searchsorted(closing))
            if end > first + 1 and _long_form(tokens, end, letters) == first:
                definitions.append(Definition(first, end, first - 1))
    return definitions


def _letters(tokens: Tokens, word: int) -> str:
    """An acronym in small letters, or nothing for any other word."""
    words = tokens.words
    acronym = words.text[words.starts[word] : words.ends[word]].removesuffix("s")
    is_acronym = len(acronym) <= MAX_LETTERS and sum(map(str.isupper, acronym)) > 1
    return acronym.lower() if is_acronym else ""


def _long_form(tokens: Tokens, word: int, letters: str) -> int:
    """Where the long form that ends before this word begins, or -1."""
    earliest = max(word - min(2 * len(letters), len(letters) + 5), 0)
    spellings = tokens.words.spellings(slice(earliest, word))
    gaps = tokens.gaps[earliest:word].tolist()
    best = -1
    initials = rest = ""
    for place in reversed(range(len(spellings))):
        spelling = spellings[place].lower()
        initials, rest = spelling[0] + initials, spelling + rest
        if spelling[0] == letters[0] and tokens.terms[earliest + place] > 0:
            # Initials first, for "support services" also has the letters of SSS.
            if initials == letters:
                return earliest + place
            if best < 0 and rest != letters and _in_order(letters, rest):
                best = earliest + place
        if gaps[place] > ELISION:
            break
    return best


def _in_order(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
