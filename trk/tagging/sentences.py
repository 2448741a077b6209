"""What a tagging weighting is given: a batch of sentences, with their tags when it is fitted."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from trk.arrays import Ints, bounds_of, sizes_of
from trk.errors import TrkError
from trk.text.numbering import numbered, spelled

HINT_VALUES = 64
_EXPECTED = 'give sentences as lists of words, such as [["Time", "flies", "."]]'


class Sentences:
    """Sentences laid end to end. Word i is types[type_of[i]], so a spelling is described once.

    bounds  (sentences + 1,)  the words of each sentence, never none
    hints   (kinds, words)    further facts about each word, each a number below HINT_VALUES; the
                              segmenter gives these, and a weighting may ignore them
    cache                     where a weighting may keep work that serves several layers
    """

    def __init__(
        self, types: list[str], type_of: Ints, bounds: Ints, hints: Ints | None = None
    ) -> None:
        self.types, self.type_of, self.hints = types, type_of, hints
        self.bounds = bounds[np.append(True, sizes_of(bounds) > 0)]
        self.cache: dict[Any, Any] = {}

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
        words = slice(bounds[0], bounds[-1])
        used, type_of = np.unique(self.type_of[words], return_inverse=True)
        hints = None if self.hints is None else self.hints[:, words]
        return Sentences([self.types[i] for i in used.tolist()], type_of, bounds - bounds[0], hints)


class Examples(Sentences):
    """Sentences to learn from. Word i has the tag tagset[tags[i]]."""

    def __init__(self, sentences: Sentences, tags: Ints, tagset: list[str]) -> None:
        super().__init__(sentences.types, sentences.type_of, sentences.bounds, sentences.hints)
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
