"""Which terms each sentence of a batch holds: the sparse matrix behind BM25 and cosine."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from trk.arrays import Floats, run_bounds, segment_sum, sizes_of
from trk.graph.edges.factored import FactoredEdges
from trk.text.documents import Batch
from trk.text.terms import TERM_BITS

SENTENCE_BITS = 63 - TERM_BITS


class TermMatrix:
    """One entry for each term of each sentence, sorted by document, then term, then sentence.

    A column is one term of one document. `batch.shared(TermMatrix)` makes it once for a batch.

    sentences, columns, counts  (entries,)  the sentence has the term `counts` times
    terms, documents            (columns,)
    frequencies, sizes          (columns,)  the sentences with the term, and all in its document
    lengths                     (sentences,)  in terms
    column_bounds               (columns + 1,)    the entries of each column
    entry_bounds, bounds        (documents + 1,)  the entries, and the sentences, of each document
    """

    def __init__(self, batch: Batch) -> None:
        content, term_bounds = batch.content
        self.lengths, self.bounds = sizes_of(term_bounds), batch.bounds
        # With the term above the sentence in one integer, a plain sort orders both.
        keys = content << SENTENCE_BITS | np.arange(len(batch)).repeat(self.lengths)
        for start, end in pairwise(term_bounds[batch.bounds].tolist()):
            keys[start:end].sort()
        runs = run_bounds(keys)
        keys, self.counts = keys[runs[:-1]], sizes_of(runs)
        terms, self.sentences = keys >> SENTENCE_BITS, keys & (1 << SENTENCE_BITS) - 1
        documents = batch.document_of[self.sentences]
        self.column_bounds = run_bounds(terms, documents)
        firsts = self.column_bounds[:-1]
        self.terms, self.documents = terms[firsts], documents[firsts]
        self.frequencies = sizes_of(self.column_bounds)
        self.columns = np.arange(len(firsts)).repeat(self.frequencies)
        self.sizes = batch.sizes[self.documents]
        self.entry_bounds = documents.searchsorted(np.arange(len(batch.bounds)))

    @cached_property
    def tfidf(self) -> Floats:
        """Each entry's count · (1 + ln((1 + N) / (1 + n))), with each sentence of length 1."""
        weights = (
            self.counts * (1 + np.log((1 + self.sizes) / (1 + self.frequencies)))[self.columns]
        )
        norms = np.sqrt(segment_sum(self.sentences, weights * weights, len(self.lengths)))
        return weights / norms[self.sentences]

    def edges(self, left: Floats, right: Floats) -> Iterator[FactoredEdges]:
        """The edges L·Rᵀ of each document that has a sentence, from each entry's two values."""
        # A term of one sentence makes no edge, and most terms are such.
        linking = self.frequencies > 1
        kept = linking[self.columns].nonzero()[0]
        sentences, left, right = self.sentences[kept], left[kept], right[kept]
        heights = self.frequencies[linking.nonzero()[0]]
        columns = np.arange(len(heights)).repeat(heights)  # renumbered without the gaps
        entries = pairwise(kept.searchsorted(self.entry_bounds).tolist())
        for (first, last), span in zip(pairwise(self.bounds.tolist()), entries, strict=True):
            if first < last:
                own = slice(*span)
                nodes, own_columns = sentences[own] - first, columns[own] - columns[own][:1]
                yield FactoredEdges(last - first, nodes, own_columns, left[own], right[own])
