"""How much of a sentence the summary so far has already said. Units are numbered in the batch."""

from trk.arrays import Ints
from trk.text.documents import Batch

MIN_COPY_OVERLAP = 0.7
# A sentence is no copy of a very short one just for holding its words.
MIN_COPY_TERMS = 8


class Redundancy:
    def __init__(self, batch: Batch) -> None:
        self._content, self._bounds = batch.shared(_content)
        self.said_by: dict[int, int] = {}  # the last chosen sentence that has each term
        # Since the last `add`: a unit's terms, and its overlap. It is often asked about again.
        self._known: dict[int, tuple[set[int], tuple[float, bool]]] = {}

    def terms(self, unit: int) -> set[int]:
        return set(self._content[self._bounds[unit] : self._bounds[unit + 1]].tolist())

    def add(self, unit: int) -> set[int]:
        """Returns its terms."""
        terms = self._known[unit][0] if unit in self._known else self.terms(unit)
        self._known.clear()
        self.said_by.update(dict.fromkeys(terms, unit))
        return terms

    def overlap(self, unit: int) -> tuple[float, bool]:
        """The share of its terms that have been said, and whether one sentence said nearly all."""
        if unit in self._known:
            return self._known[unit][1]
        terms = self.terms(unit)
        said = self.said_by.keys() & terms
        least = MIN_COPY_OVERLAP * min(len(terms), MIN_COPY_TERMS)
        is_copy = len(said) >= least > 0 and self._is_copy(terms, said, least)
        overlap = len(said) / (len(terms) + 1), is_copy
        self._known[unit] = terms, overlap
        return overlap

    def closest(self, unit: int) -> int | None:
        """The chosen sentence that has said most of this one."""
        rivals = sorted(map(self.said_by.__getitem__, self.said_by.keys() & self.terms(unit)))
        return max(rivals, key=rivals.count, default=None)

    def _is_copy(self, terms: set[int], said: set[int], least: float) -> bool:
        rivals = [*map(self.said_by.__getitem__, said)]
        if 2 * (len(rivals) - len(set(rivals)) + 1) < least:  # they were said here and there
            return False
        others = self.terms(max(sorted(rivals), key=rivals.count))
        shorter, longer = sorted([len(terms), len(others)])
        return len(terms & others) >= MIN_COPY_OVERLAP * max(shorter, min(longer, MIN_COPY_TERMS))


def _content(batch: Batch) -> tuple[Ints, list[int]]:
    terms, bounds = batch.content
    return terms, bounds.tolist()
