"""Orders sentences by score, less what the summary so far has already said."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush

from trk.text.documents import Document

# A sentence is compared with the latest few chosen for each of its terms, which keeps long texts
# linear. A near copy shares rare terms too, so it is still found.
RIVALS_A_TERM = 4


class Novelty:
    """A sentence keeps (1 - overlap) ** diversity of its score.

    The overlap is the largest share of its terms that one chosen sentence has.
    """

    def __init__(self, document: Document, diversity: float) -> None:
        self.document, self.diversity = document, diversity
        self.terms: dict[int, set[int]] = {}
        self.chosen_with: defaultdict[int, list[int]] = defaultdict(list)

    def best_first(self, nodes: list[int], scores: list[float]) -> Iterator[int]:
        """`nodes` are in order of score. Call `choose` on each one that is taken."""
        waiting: list[tuple[float, int]] = []  # those put back, by minus their lowered score
        following = 0
        while waiting or following < len(nodes):
            upcoming = (
                (-scores[nodes[following]], nodes[following]) if following < len(nodes) else (1, 0)
            )
            if waiting and waiting[0] < upcoming:
                promised, node = heappop(waiting)
            else:
                promised, node = upcoming
                following += 1
            actual = -scores[node] * self._kept(node)
            if actual <= promised:
                yield node
            else:
                heappush(waiting, (actual, node))

    def choose(self, node: int) -> None:
        for term in self.terms[node]:
            rivals = self.chosen_with[term]
            rivals.append(node)
            del rivals[:-RIVALS_A_TERM]

    def _kept(self, node: int) -> float:
        if (terms := self.terms.get(node)) is None:
            batch, row = self.document.batch, self.document.span.start + node
            numbers = batch.terms[batch.word_bounds[row] : batch.word_bounds[row + 1]].tolist()
            terms = self.terms[node] = {number for number in numbers if number > 0}
        rivals = {
            rival for term in terms & self.chosen_with.keys() for rival in self.chosen_with[term]
        }
        shared = max([len(terms & self.terms[rival]) for rival in rivals], default=0)
        return (1 - shared / len(terms)) ** self.diversity if shared else 1
