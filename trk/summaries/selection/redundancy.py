"""How much of a sentence the summary so far has already said. Units are numbered in the batch."""

from math import exp

from trk.text.documents import Batch

MIN_COPY_OVERLAP = 0.7
# A sentence is no copy of a very short one just for holding its words.
MIN_COPY_TERMS = 8


class Redundancy:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.said_by: dict[int, int] = {}  # the last chosen sentence that has each term
        self._terms: dict[int, set[int]] = {}

    def terms(self, unit: int) -> set[int]:
        if (terms := self._terms.get(unit)) is None:
            bounds = self.batch.word_bounds
            numbers = self.batch.terms[bounds.item(unit) : bounds.item(unit + 1)].tolist()
            terms = self._terms[unit] = {number for number in numbers if number > 0}
        return terms

    def add(self, unit: int) -> None:
        self.said_by.update(dict.fromkeys(self.terms(unit), unit))

    def novelty(self, unit: int, strength: float) -> float:
        """exp(-strength · the share of its terms that have been said)"""
        terms = self.terms(unit)
        return exp(-strength * len(self.said_by.keys() & terms) / (len(terms) + 1))

    def closest(self, unit: int) -> int | None:
        """The chosen sentence that has said most of this one."""
        rivals = sorted([self.said_by[term] for term in self.said_by.keys() & self.terms(unit)])
        return max(rivals, key=rivals.count, default=None)

    def is_copy(self, unit: int) -> bool:
        terms = self.terms(unit)
        if len(self.said_by.keys() & terms) < MIN_COPY_OVERLAP * min(len(terms), MIN_COPY_TERMS):
            return False
        if (closest := self.closest(unit)) is None:
            return False
        others = self.terms(closest)
        shorter, longer = sorted([len(terms), len(others)])
        return len(terms & others) >= MIN_COPY_OVERLAP * max(shorter, min(longer, MIN_COPY_TERMS))
