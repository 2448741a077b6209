"""How much of a sentence the summary so far has already said. Units are numbered in the batch."""

from trk.arrays import Ints
from trk.text.documents import Batch

MIN_COPY_OVERLAP = 0.7
# A sentence is no copy of a very short one just for holding its words.
MIN_COPY_TERMS = 8


class Redundancy:
    def __init__(self, batch: Batch) -> None:
        self._bounds, self._content = batch.shared(_content)
        self.said_by: dict[int, int] = {}  # the last chosen sentence that has each term
        self._terms: dict[int, set[int]] = {}

    def terms(self, unit: int) -> set[int]:
        if (terms := self._terms.get(unit)) is None:
            own = self._content[self._bounds[unit] : self._bounds[unit + 1]]
            terms = self._terms[unit] = set(own.tolist())
        return terms

    def add(self, unit: int) -> set[int]:
        """Returns its terms."""
        terms = self.terms(unit)
        self.said_by.update(dict.fromkeys(terms, unit))
        return terms

    def overlap(self, unit: int) -> tuple[float, bool]:
        """The share of its terms that have been said, and whether one sentence said nearly all."""
        terms = self.terms(unit)
        said = len(self.said_by.keys() & terms)
        may_copy = said >= MIN_COPY_OVERLAP * min(len(terms), MIN_COPY_TERMS)
        return said / (len(terms) + 1), may_copy and self._is_copy(unit)

    def closest(self, unit: int) -> int | None:
        """The chosen sentence that has said most of this one."""
        rivals = sorted([self.said_by[term] for term in self.said_by.keys() & self.terms(unit)])
        return max(rivals, key=rivals.count, default=None)

    def _is_copy(self, unit: int) -> bool:
        if (closest := self.closest(unit)) is None:
            return False
        terms, others = self.terms(unit), self.terms(closest)
        shorter, longer = sorted([len(terms), len(others)])
        return len(terms & others) >= MIN_COPY_OVERLAP * max(shorter, min(longer, MIN_COPY_TERMS))


def _content(batch: Batch) -> tuple[list[int], Ints]:
    """The bounds of each sentence's terms, and the terms, with no stop word."""
    words = (batch.terms > 0).nonzero()[0]
    return words.searchsorted(batch.word_bounds).tolist(), batch.terms.take(words)
