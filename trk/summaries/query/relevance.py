"""How relevant each sentence is to a query."""

import numpy as np

from trk.arrays import Floats, segment_sum
from trk.text.documents import Document
from trk.text.term_matrix import TermMatrix

# An answer often runs on past the sentence that names its subject.
REACH = 6
_FADING = np.exp(-np.abs(np.arange(-REACH, REACH + 1)) / 2)


def relevance(document: Document, query: str) -> tuple[Floats, Floats]:
    """Each sentence's share of the query's terms, weighed by IDF, and its nearness to matches."""
    batch, span = document.batch, document.span
    matrix, asked = batch.shared(TermMatrix), document.terms_of(query)
    own = slice(*matrix.entry_bounds[document.number : document.number + 2])
    hits = np.isin(matrix.terms[matrix.columns[own]], asked)
    columns = matrix.columns[own][hits]
    frequencies = matrix.frequencies[columns]
    idf = np.log((len(document) + 1) / frequencies)
    matched = segment_sum(matrix.sentences[own][hits] - span.start, idf, len(document))
    absent = len(asked) - len(np.unique(columns))
    whole = (idf / frequencies).sum() + absent * np.log(len(document) + 1)
    density = matched / np.sqrt(matrix.lengths[span] + 4)
    return matched / (whole or 1), np.convolve(density, _FADING)[REACH:-REACH]
