"""The order in which sentences are looked at."""

from heapq import heappop, heappush

from trk.arrays import Floats
from trk.summaries.selection.sentence_filter import SENTENCE


class Queue:
    """Units by grade, then by worth, then by place. All begin as whole sentences at their score.

    Most are never put back, so they stay in a sorted list, and only the others make a heap.
    """

    def __init__(self, scores: Floats, first_unit: int) -> None:
        order = (-scores).argsort(kind="stable")[::-1]
        self.fresh: list[int] = (order + first_unit).tolist()  # the best is last
        self._scores: list[float] = scores[order].tolist()
        self._returned: list[tuple[int, float, int]] = []

    def pop(self) -> tuple[int, int] | None:
        """The best unit, after its grade."""
        fresh, returned = self.fresh, self._returned
        if fresh and not (returned and returned[0] < (SENTENCE, -self._scores[-1], fresh[-1])):
            self._scores.pop()
            return SENTENCE, fresh.pop()
        return heappop(returned)[::2] if returned else None

    def put_back(self, unit: int, grade: int, worth: float) -> None:
        heappush(self._returned, (grade, -worth, unit))

    def has_better(self, grade: int, worth: float) -> bool:
        if self.fresh and self._scores[-1] > worth:
            return True
        return bool(self._returned) and self._returned[0] < (grade, -worth)
