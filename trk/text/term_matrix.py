"""Which terms each sentence holds: the sparse matrix behind every built-in similarity."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trk.arrays import Floats, Ints, run_bounds, segment_ids, sizes_of
from trk.graph.edges.factored import FactoredEdges
from trk.text.documents import Batch
from trk.text.terms import TERM_BITS

SENTENCE_BITS = 63 - TERM_BITS


class Postings(NamedTuple):
    """One entry for each term of each sentence, sorted by document, then term, then sentence.

    A column is one term of one document.
    """

    sentences: Ints  # (entries,)
    columns: Ints  # (entries,)
    counts: Ints  # (entries,) how often the sentence has the term
    column_bounds: Ints  # (columns + 1,) the entries of each column
    terms: Ints  # (columns,)
    documents: Ints  # (columns,)
    frequencies: Ints  # (columns,) how many sentences have the term: n
    sizes: Ints  # (columns,) how many sentences the document has: N
    lengths: Ints  # (sentences,) in terms
    entry_bounds: Ints  # (documents + 1,) the entries of each document


def postings_of(batch: Batch) -> Postings:
    content = (batch.terms > 0).nonzero()[0]
    term_bounds = content.searchsorted(batch.word_bounds)
    keys = batch.terms[content] << SENTENCE_BITS | segment_ids(term_bounds)
    for start, end in pairwise(term_bounds[batch.bounds].tolist()):
        keys[start:end].sort()
    runs = run_bounds(keys)
    keys = keys[runs[:-1]]
    terms, sentences = keys >> SENTENCE_BITS, keys & (1 << SENTENCE_BITS) - 1
    documents = segment_ids(batch.bounds)[sentences]
    column_bounds = run_bounds(terms, documents)
    firsts = column_bounds[:-1]
    return Postings(
        sentences=sentences,
        columns=segment_ids(column_bounds),
        counts=sizes_of(runs),
        column_bounds=column_bounds,
        terms=terms[firsts],
        documents=documents[firsts],
        frequencies=sizes_of(column_bounds),
        sizes=sizes_of(batch.bounds)[documents[firsts]],
        lengths=sizes_of(term_bounds),
        entry_bounds=documents.searchsorted(np.arange(len(batch.bounds))),
    )


def factored_edges(batch: Batch, left: Floats, right: Floats) -> Iterator[FactoredEdges]:
    """Each document's edges L·Rᵀ, from each entry's value in L and R."""
    postings = batch.shared(postings_of)
    # A term of one sentence makes no edge, and most terms are such.
    linking = postings.frequencies > 1
    kept = linking[postings.columns].nonzero()[0]
    sentences, left, right = postings.sentences[kept], left[kept], right[kept]
    columns = linking.cumsum()[postings.columns[kept]]
    bounds = kept.searchsorted(postings.entry_bounds).tolist()
    for document in batch.documents():
        own = slice(bounds[document.number], bounds[document.number + 1])
        nodes = sentences[own] - document.span.start
        own_columns = columns[own] - columns[own][:1]
        yield FactoredEdges(len(document), nodes, own_columns, left[own], right[own])
