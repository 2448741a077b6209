"""What a tagging weighting is given: a batch of sentences, with their tags when it is fitted."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from trk.arrays import Ints, bounds_of, sizes_of
from trk.errors import TrkError
from trk.text.numbering import numbered, spelled

_EXPECTED = 'give sentences as lists of words, such as [["Time", "flies", "."]]'


class Sentences:
    """Sentences laid end to end. Word i is types[type_of[i]], so a spelling is described once.

    bounds (sentences + 1,) holds the words of each sentence, never none.
    """

    def __init__(self, types: list[str], type_of: Ints, bounds: Ints) -> None:
        self.types, self.type_of = types, type_of
        self.bounds = bounds[np.append(True, sizes_of(bounds) > 0)]

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> Sentences:
        try:
            bounds = bounds_of([*map(len, sentences)])
            types, type_of = numbered(chain.from_iterable(sentences), int(bounds[-1]))
            "".join(types)  # fails for a word that is not a string
        except TypeError as error:
            raise TrkError(_EXPECTED) from error
        if str in map(type, sentences):
            raise TrkError(_EXPECTED)
        return cls(types, type_of, bounds)

    @cached_property
    def words(self) -> list[str]:
        return spelled(self.types, self.type_of)

    def __len__(self) -> int:
        """The number of words."""
        return len(self.type_of)

    def part(self, first: int, last: int) -> Sentences:
        """The sentences from `first` up to `last`."""
        bounds = self.bounds[first : last + 1]
        if len(bounds) == len(self.bounds):
            return self
        used, type_of = np.unique(self.type_of[bounds[0] : bounds[-1]], return_inverse=True)
        return Sentences([self.types[i] for i in used.tolist()], type_of, bounds - bounds[0])


class Examples(Sentences):
    """Sentences to learn from. Word i has the tag tagset[tags[i]]."""

    def __init__(self, sentences: Sentences, tags: Ints, tagset: list[str]) -> None:
        super().__init__(sentences.types, sentences.type_of, sentences.bounds)
        self.tags, self.tagset = tags, tagset

    def neighbours(self) -> tuple[Ints, Ints]:
        """The tags before and after each word. Beyond the sentence it is len(tagset)."""
        before, after = np.roll(self.tags, 1), np.roll(self.tags, -1)
        before[self.bounds[:-1]] = after[self.bounds[1:] - 1] = len(self.tagset)
        return before, after

    def folds(self, count: int) -> Ints:
        """The bounds of up to `count` runs of sentences, of about as many words each.

        Runs keep documents together, so that a fold has words of its own, as a new text does.
        """
        return np.unique(self.bounds.searchsorted(np.linspace(0, len(self), count + 1)))
