"""Finds the acronyms that a text defines, as in "quality of service (QoS)".

The rule is that of Schwartz and Hearst (2003): the acronym's letters stand in order in the words
before it, and the first of them begins a word.
"""

from __future__ import annotations

from typing import NamedTuple

from trk.keyphrases.candidates.tokens import ELISION, Tokens
from trk.text.characters import OPENING

MAX_LETTERS = 8


class Definition(NamedTuple):
    """The long form is the words from `first` up to the `acronym`."""

    first: int
    acronym: int


def find_definitions(tokens: Tokens) -> list[Definition]:
    words = tokens.words
    opening = ((tokens.gaps[:-1] == OPENING) & tokens.capitals).nonzero()[0]
    definitions = []
    for word in opening[words.codes[words.ends[opening]] == ord(")")].tolist():
        acronym = words.text[words.starts[word] : words.ends[word]].removesuffix("s")
        if len(acronym) <= MAX_LETTERS and sum(map(str.isupper, acronym)) > 1:
            first = _long_form(tokens, word, acronym.lower())
            if first is not None:
                definitions.append(Definition(first, word))
    return definitions


def _long_form(tokens: Tokens, word: int, letters: str) -> int | None:
    earliest = max(word - min(2 * len(letters), len(letters) + 5), 0)
    spellings = tokens.words.spellings(slice(earliest, word))
    gaps = tokens.gaps[earliest:word].tolist()
    best = None
    initials = rest = ""
    for place in reversed(range(len(spellings))):
        spelling = spellings[place].lower()
        initials, rest = spelling[0] + initials, spelling + rest
        if spelling[0] == letters[0] and tokens.terms[earliest + place] > 0:
            # Initials first, for "support services" also has the letters of SSS.
            if initials == letters:
                return earliest + place
            if best is None and rest != letters and _in_order(letters, rest):
                best = earliest + place
        if gaps[place] > ELISION:
            break
    return best


def _in_order(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
