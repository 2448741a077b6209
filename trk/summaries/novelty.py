"""How much of a sentence the summary so far has already said."""

from __future__ import annotations

from collections import defaultdict

from trk.summaries.cosine import smoothed_idf
from trk.summaries.postings import postings_of
from trk.text.documents import Document

# A sentence is compared with the latest few chosen for each of its terms, which keeps long texts
# linear. A near copy shares rare terms too, so it is still found.
RIVALS_A_TERM = 4
# A longer sentence does not repeat a very short one just by holding its words.
MIN_RIVAL_SHARE = 0.6


class Novelty:
    """A sentence keeps (1 - overlap³) ** (4 · diversity) of its score.

    Its overlap with a chosen sentence is the share of the shorter one's terms, weighed by IDF, that
    both have. The largest counts. So a shared topic costs little, and a near copy almost all.
    """

    def __init__(self, document: Document, diversity: float) -> None:
        self.document, self.diversity = document, diversity
        postings = document.batch.shared(postings_of)
        own = slice(*postings.documents.searchsorted([document.number, document.number + 1]))
        idf = document.batch.shared(smoothed_idf)[own]
        self.idf = dict(zip(postings.terms[own].tolist(), idf.tolist(), strict=True))
        self.terms: dict[int, set[int]] = {}
        self.weights: dict[int, float] = {}
        self.chosen_with: defaultdict[int, list[int]] = defaultdict(list)

    def kept(self, node: int) -> float:
        if node not in self.terms:
            self._describe(node)
        shared: defaultdict[int, float] = defaultdict(float)
        for term in self.terms[node] & self.chosen_with.keys():
            for rival in self.chosen_with[term]:
                shared[rival] += self.idf[term]
        if not shared:
            return 1
        rival, own = max(shared, key=shared.__getitem__), self.weights[node]
        both = sum(map(self.idf.__getitem__, self.terms[node] & self.terms[rival]))
        overlap = both / min(own, max(self.weights[rival], MIN_RIVAL_SHARE * own))
        return max(1 - overlap**3, 0) ** (4 * self.diversity)

    def choose(self, node: int) -> None:
        """Call this after `kept`."""
        for term in self.terms[node]:
            rivals = self.chosen_with[term]
            rivals.append(node)
            del rivals[:-RIVALS_A_TERM]

    def _describe(self, node: int) -> None:
        batch, row = self.document.batch, self.document.span.start + node
        numbers = batch.terms[batch.word_bounds[row] : batch.word_bounds[row + 1]].tolist()
        terms = self.terms[node] = self.idf.keys() & numbers
        self.weights[node] = sum(map(self.idf.__getitem__, terms))
