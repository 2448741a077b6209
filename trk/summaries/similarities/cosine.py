"""The cosine of TF-IDF vectors (Barrios et al. 2016, section 4.1).

    W[i, j] = Σ over the terms t of both sentences:  v(i, t) · v(j, t)

where v is a sentence's TF-IDF vector, scaled to length 1. `TermMatrix.tfidf` has the IDF.
"""

from collections.abc import Iterator

from trk import Batch, Edges, TermMatrix


def cosine(batch: Batch) -> Iterator[Edges]:
    """Cosine of TF-IDF vectors. With the threshold weighting, this is LexRank."""
    matrix = batch.shared(TermMatrix)
    return matrix.edges(matrix.tfidf, matrix.tfidf)
