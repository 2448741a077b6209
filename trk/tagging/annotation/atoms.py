"""The pieces of text that no token boundary cuts, and the hints that the segmenter gets on them.

An atom is a run of letters, a run of digits, a web address, an emoji, or else one character: a
mark, or a letter of a script without spaces. The hints are part of the model format.
"""

import re
from collections.abc import Mapping

import numpy as np

from trk.arrays import Bools, Ints, positions
from trk.tagging.sentences import Sentences
from trk.text.characters import DIGIT, SPACE, SYMBOL, UNSPACED, UPPER
from trk.text.documents import Batch
from trk.text.emoji import EMOJI
from trk.text.numbering import numbered

# The classes of atoms. GAP stands for white space.
GAP, MARK, NUMBER, WORD, CHARACTER, PICTURE = CLASSES = range(6)
_CLASS_OF_KIND = np.array(
    [GAP] * (SPACE + 1)
    + [MARK] * (SYMBOL - SPACE)
    + [NUMBER] * (UPPER - DIGIT)
    + [WORD] * (UNSPACED - UPPER)
    + [CHARACTER],
    np.uint8,
)
_ADDRESS = re.compile(
    r"""(?:https?://|ftp://|www\.|mailto:)[!#-;=?-~]{0,2000}[\w/=]
    | (?<![\w.+-])\w[\w.+-]{0,63}+@\w+(?:[.-]\w+)*""",
    re.VERBOSE | re.ASCII,
)
# Added to a mark or a number, by whether it touches the atom before it and the one after.
_TOUCHES = ("", "\u2190", "\u2192", "\u2194")
_DISTANCES = np.array([1, 2, 4, 7, 12, 20, 35])


class Atoms:
    """Atom i is batch.joined[starts[i]:ends[i]], which is spelled types[type_of[i]].

    touches_next  whether no space follows it
    ends_unit     whether the rules end a sentence with it; `ends_block`, a paragraph too
    ends_word     whether the rules end a word with it, which in an unspaced script is by ICU
    """

    def __init__(self, batch: Batch, stand_ins: Mapping[str, str]) -> None:
        text = batch.joined.replace("’", "'")
        self.starts, self.ends, self.classes = _find_atoms(text, batch.words.kinds)
        spans = map(slice, self.starts.tolist(), self.ends.tolist())
        types, self.type_of = numbered(map(text.__getitem__, spans), len(self.starts))
        self.types = [*map(stand_ins.get, types, types)]
        self.touches_next = self.ends == np.append(self.starts[1:], -1)
        self.ends_unit = self._ending_at(batch.ends)
        self.ends_block = self._ending_at(batch.ends[np.roll(batch.opens_block, -1)])
        self.ends_word = self._ending_at(batch.words.ends)

    def __len__(self) -> int:
        return len(self.starts)

    def _ending_at(self, offsets: Ints) -> Bools:
        found = np.zeros(len(self), bool)
        found[self.starts.searchsorted(offsets) - 1] = True
        return found

    def sequences(self, dictionary_hints: Ints) -> Sentences:
        """The blocks, as the words to tag."""
        touches = np.roll(self.touches_next, 1) + 2 * self.touches_next
        spaced, type_of = np.unique(
            4 * self.type_of + touches * (self.classes < WORD), return_inverse=True
        )
        types = [self.types[code >> 2] + _TOUCHES[code & 3] for code in spaced.tolist()]
        units = bounds_of_runs(self.ends_unit)
        since = positions(units)
        until = np.diff(units).repeat(np.diff(units)) - since
        hints = [
            _bits(self.touches_next, -1, 0, 1) + 8 * _bits(self.ends_unit, -1, 0, 1),
            _bits(self.ends_word, -2, -1, 0, 1)
            + 16 * _bits(np.diff(type_of, append=0) == 0, -1, 0),
            8 * _DISTANCES.searchsorted(since, "right") + _DISTANCES.searchsorted(until),
        ]
        all_hints = np.vstack([*hints, dictionary_hints])
        return Sentences(types, type_of, bounds_of_runs(self.ends_block), all_hints)


def bounds_of_runs(is_last: Bools) -> Ints:
    """[F, T, T] -> [0, 2, 3]"""
    return np.append(0, is_last.nonzero()[0] + 1)


def _bits(flags: Bools, *offsets: int) -> Ints:
    """The flags of the atoms at these offsets from each, as one number."""
    padded = np.concatenate([[0, 0], flags, [0, 0]])
    return sum(padded[2 + offset :][: len(flags)] << bit for bit, offset in enumerate(offsets))  # type: ignore[return-value]


def _find_atoms(text: str, kinds: Ints) -> tuple[Ints, Ints, Ints]:
    """Their starts, ends and classes. The text ends in white space."""
    classes = _CLASS_OF_KIND.take(kinds)
    begins = np.append(True, classes[1:] != classes[:-1])
    begins |= (classes == MARK) | (classes == CHARACTER)
    patterns = [] if text.isascii() else [(EMOJI, PICTURE)]
    if "@" in text or "://" in text or "www." in text:
        patterns.append((_ADDRESS, WORD))
    for pattern, own_class in patterns:
        for start, end in map(re.Match.span, pattern.finditer(text)):
            begins[start + 1 : end], begins[[start, end]], classes[start] = False, True, own_class
    bounds = np.append(begins.nonzero()[0], len(text))
    solid = classes[bounds[:-1]].nonzero()[0]
    return bounds[solid], bounds[solid + 1], classes[bounds[solid]]
