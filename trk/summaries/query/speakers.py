"""Finds the speakers of a conversation whom a question names."""

from collections import Counter

import numpy as np

from trk.arrays import Ints
from trk.text.documents import Document
from trk.text.words import Words


class Speakers:
    """Sentence i is spoken by names[numbers[i]]. A name is a set of words, and may be empty."""

    def __init__(self, document: Document, texts: slice) -> None:
        batch, numbered = document.batch, {"": 0}
        turns = [
            (offset + start, numbered.setdefault(name, len(numbered)))
            for text, offset in zip(batch.texts[texts], batch.offsets[texts].tolist(), strict=True)
            for start, name in [(0, ""), *text.speakers]
        ]
        starts, numbers = np.array(turns).T
        self.numbers = numbers[starts.searchsorted(batch.starts[document.span], "right") - 1]
        self.names = [_name_words(Words(name).spellings()) for name in numbered]
        self.bearers = Counter(word for name in self.names for word in name)

    def named_in(self, question: list[str]) -> Ints:
        """The sentences of each speaker whose full name is there, or a part that is theirs."""
        asked = _name_words(question)
        named = [
            bool(name) and (name <= asked or any(self.bearers[word] == 1 for word in name & asked))
            for name in self.names
        ]
        return np.array(named)[self.numbers].nonzero()[0]


def _name_words(words: list[str]) -> set[str]:
    """A single letter keeps its case: "a" is not Speaker A."""
    return {word.casefold() if len(word) > 1 else word for word in words}
