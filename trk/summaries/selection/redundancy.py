"""Offers sentences by score, less what the summary so far has already said."""

from collections.abc import Iterator

import numpy as np

from trk.arrays import Floats, segment_sum
from trk.summaries.similarities.cosine import cosine_edges
from trk.text.documents import Document

# Scores are revised after each of the first choices, and then whenever the number of sentences
# offered has grown by this share. A long summary starts with larger steps, so that the number of
# revisions is bounded and time stays linear.
REVISION_SHARE, FIRST_STEP_SHARE = 0.15, 0.02
MIN_COPY_OVERLAP = 0.7
# A sentence is no copy of a very short one just for holding its words.
MIN_COPY_TERMS = 8
COPY_SHARE = 0.1


class Redundancy:
    """A sentence keeps exp(-diversity · cosine) of its score, and a near copy a tenth of that.

    The cosine is with the summary, in which a term has its largest weight in a chosen sentence.
    """

    def __init__(self, document: Document, diversity: float, wanted: int) -> None:
        self.first_step = int(FIRST_STEP_SHARE * wanted)
        self.document, self.diversity = document, diversity
        self.vectors = document.batch.shared(cosine_edges)[document.number]
        self.is_chosen = np.zeros(len(document), bool)
        self.terms: dict[int, set[int]] = {}
        self.said_by: dict[int, int] = {}  # the last chosen sentence that has each term

    def in_turn(self, nodes: list[int], scores: Floats) -> Iterator[int]:
        """Call `choose` on each one that is taken."""
        waiting = np.full(len(scores), -1.0)
        waiting[nodes] = scores[nodes]
        offered = 0
        copies: set[int] = set()
        while offered < len(nodes):
            worth = waiting * self._kept() if self.said_by else waiting
            step = max(int(REVISION_SHARE * (offered + len(copies))), self.first_step)
            for node in _best(worth, min(step, len(nodes) - offered)):
                if node not in copies and self._is_copy(node):
                    copies.add(node)
                    waiting[node] *= COPY_SHARE
                else:
                    waiting[node] = -1
                    offered += 1
                    yield node

    def choose(self, node: int) -> None:
        self.is_chosen[node] = True
        self.said_by.update(dict.fromkeys(self.terms[node], node))

    def _kept(self) -> Floats:
        nodes, columns, weights = self.vectors.nodes, self.vectors.columns, self.vectors.left
        summary, said = np.zeros(self.vectors.width), self.is_chosen[nodes].nonzero()[0]
        np.maximum.at(summary, columns[said], weights[said])
        return np.exp(
            -self.diversity * segment_sum(nodes, weights * summary[columns], self.vectors.size)
        )

    def _is_copy(self, node: int) -> bool:
        batch, unit = self.document.batch, self.document.span.start + node
        numbers = batch.terms[batch.word_bounds[unit] : batch.word_bounds[unit + 1]].tolist()
        terms = self.terms[node] = {number for number in numbers if number > 0}
        rivals = [self.said_by[term] for term in terms if term in self.said_by]
        if not rivals or len(rivals) < MIN_COPY_OVERLAP * min(len(terms), MIN_COPY_TERMS):
            return False
        others = self.terms[max(rivals, key=rivals.count)]
        shorter, longer = sorted([len(terms), len(others)])
        return len(terms & others) >= MIN_COPY_OVERLAP * max(shorter, min(longer, MIN_COPY_TERMS))


def _best(worth: Floats, count: int) -> list[int]:
    """At least one, best first, and the earlier of equals."""
    if count <= 1:
        return [int(worth.argmax())]
    top = (worth >= np.partition(worth, -count)[-count]).nonzero()[0]
    return top[(-worth[top]).argsort(kind="stable")[:count]].tolist()
