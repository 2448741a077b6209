"""The common stems of a model's training texts, for which it learns vectors."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from trk.arrays import Arrays, Bools, Ints, bounds_of
from trk.text.documents import Batch
from trk.text.terms import TERM_BITS, term_numbers

MIN_DOCUMENTS = 10
# A stem of one source alone tells the source, and not what matters in a text.
MIN_SOURCES = 3
INDEX_BITS = 15
_SHIFT = TERM_BITS - INDEX_BITS


class Vocabulary:
    """Numbers its stems from 0, and gives every other one the last number, `size` - 1."""

    def __init__(self, stems: list[str], language: str) -> None:
        numbers = term_numbers(stems)
        self.stems, self.language = [stems[i] for i in numbers.argsort(kind="stable")], language
        self.size = len(stems) + 1
        self._numbers = np.append(np.sort(numbers), np.iinfo(np.int64).max)
        # Term numbers are spread evenly, so their leading bits nearly always tell their place.
        self._firsts = bounds_of(np.bincount(numbers >> _SHIFT, minlength=1 << INDEX_BITS))

    @classmethod
    def common(cls, texts: Sequence[tuple[Batch, str]], share: float) -> Vocabulary:
        """The stems of at least `share` of the texts: batches of one each, with their sources."""
        counts: Counter[str] = Counter()
        by_source: defaultdict[str, set[str]] = defaultdict(set)
        for batch, source in texts:
            stems = set(batch.lexicons[0].stems(list(set(batch.words.spellings())))[0])
            counts.update(stems)
            by_source[source] |= stems
        sources = Counter(stem for stems in by_source.values() for stem in stems)
        documents = max(MIN_DOCUMENTS, share * len(texts))
        least = min(MIN_SOURCES, len(by_source))
        common = [stem for stem in counts if counts[stem] >= documents and sources[stem] >= least]
        languages = Counter(batch.lexicons[0].language for batch, _ in texts)
        return cls(sorted(common), languages.most_common(1)[0][0])

    @classmethod
    def stored(cls, arrays: Arrays) -> Vocabulary:
        return cls(arrays["stems"].tobytes().decode().split(), str(arrays["language"]))

    def arrays(self) -> Arrays:
        stems = np.frombuffer(" ".join(self.stems).encode(), np.uint8)
        return {"stems": stems, "language": np.array(self.language)}

    def reads(self, batch: Batch) -> Bools:
        """Whether each text is in the vocabulary's language."""
        return np.array([lexicon.language == self.language for lexicon in batch.lexicons])

    def find(self, terms: Ints) -> Ints:
        """From term numbers, those of stop words included."""
        numbers = np.abs(terms)
        places = self._firsts.take(numbers >> _SHIFT)
        found = self._numbers.take(places)
        further = (found < numbers).nonzero()[0]
        places[further] = self._numbers.searchsorted(numbers[further])
        found[further] = self._numbers[places[further]]
        np.putmask(places, found != numbers, self.size - 1)
        return places
