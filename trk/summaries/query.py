"""Steers a walk toward the sentences that share terms with a query."""

from __future__ import annotations

import numpy as np

from trk.arrays import Floats, sums
from trk.summaries.postings import postings_of
from trk.text.documents import Document


def relevance(document: Document, query: str) -> Floats:
    """The IDF of the query's terms in each sentence, with a share of its neighbours'."""
    batch = document.batch
    postings = batch.shared(postings_of)
    own = slice(*postings.entry_bounds[document.number : document.number + 2])
    columns = postings.columns[own]
    asked = np.isin(postings.terms[columns], batch.query_terms(query, document))
    idf = np.log((postings.sizes[columns] + 1) / postings.frequencies[columns])
    return sums(postings.sentences[own] - document.span.start, asked * idf, len(document))
