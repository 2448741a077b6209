"""How much of a sentence the summary so far has already said."""

from __future__ import annotations

from math import sqrt

from trk.summaries.cosine import smoothed_idf
from trk.summaries.postings import postings_of
from trk.text.documents import Document

# A term counts only against the latest few chosen sentences that have it, which keeps long texts
# linear.
RIVALS_A_TERM = 6
MIN_COPY_COSINE = 0.3
# A sentence is no copy of a very short one just for holding its words.
MIN_COPY_TERMS = 8


class Novelty:
    """Each chosen sentence multiplies another's score by 1 - diversity · cosine.

    The cosine is of their sets of terms, weighed by IDF. A near copy loses much more, by the share
    of the shorter one's terms that both have: the commonest terms of a text count in full there.
    """

    def __init__(self, document: Document, diversity: float) -> None:
        batch, self.diversity = document.batch, diversity
        postings = batch.shared(postings_of)
        own = slice(*postings.documents.searchsorted([document.number, document.number + 1]))
        squares = batch.shared(smoothed_idf)[own] ** 2
        self.squares = dict(zip(postings.terms[own].tolist(), squares.tolist(), strict=True))
        self.numbers = batch.terms
        self.bounds = batch.word_bounds[document.span.start : document.span.stop + 1].tolist()
        self.vectors: dict[int, tuple[set[int], float]] = {}  # terms and length
        self.chosen_with: dict[int, list[int]] = {}

    def kept(self, node: int) -> float:
        """The share of its score that a sentence keeps."""
        if node not in self.vectors:
            numbers = self.numbers[self.bounds[node] : self.bounds[node + 1]].tolist()
            terms = self.squares.keys() & numbers
            self.vectors[node] = terms, sqrt(sum(map(self.squares.__getitem__, terms)))
        terms, length = self.vectors[node]
        products: dict[int, float] = {}
        for term in self.chosen_with.keys() & terms:
            square = self.squares[term]
            for rival in self.chosen_with[term]:
                products[rival] = products.get(rival, 0) + square
        kept = 1.0
        for rival, product in products.items():
            others, other_length = self.vectors[rival]
            cosine = product / (length * other_length)
            kept *= 1 - self.diversity * cosine
            if cosine > MIN_COPY_COSINE:
                shorter = max(min(len(terms), len(others)), MIN_COPY_TERMS)
                kept *= (1 - max(len(terms & others) / shorter, cosine) ** 4) ** 2
        return max(kept, 0)

    def choose(self, node: int) -> None:
        """Call this after `kept`."""
        for term in self.vectors[node][0]:
            self.chosen_with[term] = [*self.chosen_with.get(term, ())[1 - RIVALS_A_TERM :], node]
