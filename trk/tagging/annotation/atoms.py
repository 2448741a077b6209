"""The pieces of text that no token boundary cuts, and the hints that the segmenter gets on them.

An atom is a run of letters, a run of digits, a web address, an emoji, or else one character: a
mark, or a letter of a script without spaces. The hints are part of the model format.
"""

import re
from collections.abc import Mapping

import numpy as np

from trk.arrays import Bools, Ints, positions, sizes_of
from trk.tagging.sentences import Sentences
from trk.text.characters import DIGIT, LOWER, SPACE, STOP, SYMBOL, UNSPACED, UPPER
from trk.text.documents import Batch
from trk.text.emoji import find_emoji
from trk.text.numbering import numbered
from trk.text.words import Words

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
_ADDRESS = (
    r"(?a)(?:https?://|ftp://|www\.|mailto:)[!#-;=?-~]{0,2000}[\w/=]"
    r"|(?<![\w.+-])\w[\w.+-]{0,63}+@\w+(?:[.-]\w+)*"
)
# Added to a mark or a number, by whether it touches the atom before it and the one after.
_TOUCHES = ("", "\u2190", "\u2192", "\u2194")
# A walk takes a step for each atom of the longest doubtful run, so a huge block is cut.
MAX_SEQUENCE = 20_000
_DISTANCES = np.array([1, 2, 4, 7, 12, 20, 35])


class Atoms:
    """Atom i is batch.joined[starts[i]:ends[i]], which is spelled types[type_of[i]].

    touches_next  whether no space follows it
    ends_unit     whether the rules end a sentence with it; `ends_block`, a paragraph too
    ends_word     whether the rules end a word with it, which in an unspaced script is by ICU
    """

    def __init__(self, batch: Batch, stand_ins: Mapping[str, str]) -> None:
        text = batch.joined.replace("’", "'")
        self.starts, self.ends, self.classes = _find_atoms(text, batch.words)
        types, self.type_of = numbered_spans(text, self.starts, self.ends)
        self.types = [*map(stand_ins.get, types, types)]
        self.initials = batch.words.kinds[self.starts]
        self.touches_next = self.ends == np.append(self.starts[1:], -1)
        self.ends_unit = self._ending_at(batch.ends)
        self.ends_block = self._ending_at(batch.ends[np.roll(batch.opens_block, -1)])
        self.block_of = self.ends_block.cumsum() - self.ends_block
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
        hints = np.vstack([*self._hints(), dictionary_hints])
        is_full = positions(bounds_of_runs(self.ends_block)) % MAX_SEQUENCE == MAX_SEQUENCE - 1
        return Sentences(types, type_of, bounds_of_runs(self.ends_block | is_full), hints)

    def _hints(self) -> list[Ints]:
        """Each packs a few small facts into one number below HINT_VALUES."""
        # 0 for a mark, then a digit, a capital, or any other letter.
        cases = self.initials.clip(SYMBOL, LOWER).astype(np.intp) - SYMBOL
        next_case, touches = self._at(cases, 1), self.touches_next
        length_before = self._at(self.ends - self.starts, -1).clip(1, 4) - 1
        stops = next_case + 4 * length_before + 16 * np.where(touches, 2, self.ends_unit)
        stops = (stops + 1) * (self.initials == STOP)
        repeats = self.type_of == self._at(self.type_of, 1, beyond=-1)
        units = bounds_of_runs(self.ends_unit)
        since = positions(units)
        until = sizes_of(units).repeat(sizes_of(units)) - since
        return [
            self._bits(touches, -1, 0) + 4 * next_case + 16 * cases,
            stops,
            self._at(stops, 1),
            self._bits(touches, -2, 1) + 4 * self._bits(self.ends_unit, -1, 0) + 16 * next_case,
            self._at(cases, -1) + 4 * next_case + 16 * self._at(cases, 2),
            self._bits(self.ends_word, -2, -1, 0, 1) + 16 * self._bits(repeats, -1, 0),
            8 * _DISTANCES.searchsorted(since, "right") + _DISTANCES.searchsorted(until),
        ]

    def _at(self, values: Ints, offset: int, beyond: int = 0) -> Ints:
        """The value of the atom so many places on, if that is in the same block."""
        count = max(len(self) - abs(offset), 0)
        here, there = (slice(max(n, 0), max(n, 0) + count) for n in (-offset, offset))
        found = np.full(len(self), beyond)
        np.copyto(found[here], values[there], where=self.block_of[here] == self.block_of[there])
        return found

    def _bits(self, flags: Bools, *offsets: int) -> Ints:
        """The flags of the atoms at these offsets, as one number."""
        return np.sum([self._at(flags, offset) << i for i, offset in enumerate(offsets)], axis=0)


def numbered_spans(text: str, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
    """The distinct pieces text[start:end], and which of them each one is."""
    pieces = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    return numbered(pieces, len(pieces))


def bounds_of_runs(is_last: Bools) -> Ints:
    """[F, T, T] -> [0, 2, 3]"""
    return np.append(0, is_last.nonzero()[0] + 1)


def _find_atoms(text: str, words: Words) -> tuple[Ints, Ints, Ints]:
    """Their starts, ends and classes. The text ends in white space."""
    classes = _CLASS_OF_KIND.take(words.kinds)
    begins = np.append(True, classes[1:] != classes[:-1])
    begins |= (classes == MARK) | (classes == CHARACTER)
    wholes = [(*span, PICTURE) for span in find_emoji(text, words.codes)]
    if "@" in text or "://" in text or "www." in text or "mailto:" in text:
        wholes += [(*found.span(), WORD) for found in re.finditer(_ADDRESS, text)]
    for start, end, own_class in wholes:
        begins[start + 1 : end], begins[[start, end]], classes[start] = False, True, own_class
    bounds = np.append(begins.nonzero()[0], len(text))
    solid = classes[bounds[:-1]].nonzero()[0]
    return bounds[solid], bounds[solid + 1], classes[bounds[solid]]
