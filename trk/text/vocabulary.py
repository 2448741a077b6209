"""The common stems of a model's training texts, for which it learns vectors."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from trk.arrays import Ints
from trk.text.terms import term_numbers

# A stem of one source alone tells the source, and not what matters in a text.
MIN_SOURCES = 3


class Vocabulary:
    """Numbers its stems from 0, and gives every other one the last number, `size` - 1."""

    def __init__(self, stems: list[str]) -> None:
        numbers = term_numbers(stems)
        self.stems = [stems[i] for i in numbers.argsort(kind="stable")]
        self.size = len(stems) + 1
        self._numbers = np.append(np.sort(numbers), np.iinfo(np.int64).max)

    @classmethod
    def common(
        cls, documents: Iterable[tuple[Iterable[str], str]], min_documents: int
    ) -> Vocabulary:
        """From each document's stems and source."""
        counts: Counter[str] = Counter()
        by_source = defaultdict(set)
        for stems, source in documents:
            counts.update(own := set(stems))
            by_source[source] |= own
        sources = Counter(stem for stems in by_source.values() for stem in stems)
        least = min(MIN_SOURCES, len(by_source))
        return cls(sorted(s for s in counts if counts[s] >= min_documents and sources[s] >= least))

    def find(self, terms: Ints) -> Ints:
        """From term numbers, those of stop words included."""
        numbers = np.abs(terms)
        places = self._numbers.searchsorted(numbers)
        return np.where(self._numbers[places] == numbers, places, self.size - 1)
