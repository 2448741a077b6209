"""Makes one word of a name that holds a symbol: C++, F#, Disney+, .NET, 401(k)."""

import re
from copy import copy

import numpy as np

from trk.arrays import Ints
from trk.text.characters import UPPER
from trk.text.words import Words

# Each pattern begins with its symbol and looks back, for a search for one character is quick.
_SYMBOLS = {
    # Not the sum A+B, nor the counter in i++.
    "+": re.compile(r"\+(?:(?<=[A-Z]\+)|(?<=\b[cg]\+)(?=\+)|(?<=[A-Za-z]{3}\+))(?:\+|(?!\w))"),
    "#": re.compile(r"#(?:(?<=[A-Z]#)|(?<=\b[cf]#))(?!\w)"),
    ".": re.compile(r"\.(?<!\S\.)(?=[A-Z]{2}|[Nn]et\b)"),
    # Not figure 3(a).
    "(": re.compile(r"\((?<=\d{3}\()[a-zA-Z]\)(?:\(\d\))?"),
}


def with_symbols(words: Words, marks: Ints) -> tuple[Words, Ints, Ints]:
    """Returns the words, those of the `marks` that are in none, and which words grew."""
    text = words.text
    spans = sorted(
        found.span()
        for symbol, pattern in _SYMBOLS.items()
        if symbol in text
        for found in pattern.finditer(text)
    )
    if not spans:
        return words, marks, marks[:0]
    words = copy(words)
    starts, ends, inside = words.starts.copy(), words.ends.copy(), words.inside.copy()
    words.kinds = words.kinds.copy()
    is_kept, grown = np.ones(len(starts), bool), []
    for start, end in spans:
        first, following = words.starts.searchsorted([start, end]).tolist()
        if text[start] == ".":
            starts[first] = start
        else:
            first -= 1
            ends[first], is_kept[first + 1 : following] = end, False
        inside[start:end], words.kinds[start:end] = True, UPPER  # they look like acronyms then
        grown.append(starts[first])
    words.starts, words.ends, words.inside = starts[is_kept], ends[is_kept], inside
    return words, marks[~inside[marks]], words.starts.searchsorted(grown)
