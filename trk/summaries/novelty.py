"""How much of a sentence the summary so far has already said."""

from __future__ import annotations

from collections import defaultdict

from trk.text.documents import Document

# A sentence is compared with the latest few chosen for each of its terms, which keeps long texts
# linear. A near copy shares rare terms too, so it is still found.
RIVALS_A_TERM = 4
# A longer sentence does not repeat a very short one just by holding its words.
MIN_RIVAL_TERMS = 8


class Novelty:
    """A sentence keeps (1 - overlap²) ** (4 · diversity) of its score.

    Its overlap with a chosen sentence is the share of the shorter one's terms that both have. The
    largest counts. So a shared name costs little, and a near copy almost everything.
    """

    def __init__(self, document: Document, diversity: float) -> None:
        self.document, self.diversity = document, diversity
        self.terms: dict[int, set[int]] = {}
        self.chosen_with: defaultdict[int, list[int]] = defaultdict(list)

    def choose(self, node: int) -> None:
        for term in self.terms[node]:
            rivals = self.chosen_with[term]
            rivals.append(node)
            del rivals[:-RIVALS_A_TERM]

    def kept(self, node: int) -> float:
        if (terms := self.terms.get(node)) is None:
            batch, row = self.document.batch, self.document.span.start + node
            numbers = batch.terms[batch.word_bounds[row] : batch.word_bounds[row + 1]].tolist()
            terms = self.terms[node] = {number for number in numbers if number > 0}
        rivals = {
            rival for term in terms & self.chosen_with.keys() for rival in self.chosen_with[term]
        }
        overlaps = [
            len(terms & other) / min(len(terms), max(len(other), MIN_RIVAL_TERMS))
            for other in map(self.terms.__getitem__, rivals)
        ]
        return (1 - max(overlaps, default=0) ** 2) ** (4 * self.diversity)
