"""Makes one word of a name that holds a symbol: C++, F#, Disney+, .NET, 401(k)."""

import re
from copy import copy

import numpy as np

from trk.arrays import Ints
from trk.text.characters import UPPER, code_points
from trk.text.words import Words

_SIGNS = re.compile(
    r"""(?x) (?: (?<=[A-Z]) | (?<=[A-Za-z]{3}) ) \+ (?: \+ | (?!\w) )  # not A+B, nor i++
      | (?<=\b[cg]) \+\+
      | (?: (?<=[A-Z]) | (?<=\b[cf]) ) \# (?!\w)
      | (?<!\S) \. (?= [A-Z]{2} | [Nn]et\b )
      | (?<=\d{3}) \( [a-zA-Z] \) (?: \(\d\) )?  # not figure 3(a)
    """
)
# Whether a sign must touch the word before it (1) or must not (0). Any other mark has -1.
_TOUCHES = np.full(128, -1, np.int8)
_TOUCHES[code_points("+#(")], _TOUCHES[ord(".")] = 1, 0


def with_symbols(words: Words, marks: Ints) -> tuple[Words, Ints, Ints]:
    """Returns the words, those of the `marks` that are in none, and which words grew."""
    text = words.text
    may_begin = _TOUCHES.take(words.codes[marks], mode="clip") == words.inside[marks - 1]
    found = [_SIGNS.match(text, mark) for mark in marks[may_begin].tolist()]
    spans = [each.span() for each in found if each]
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
