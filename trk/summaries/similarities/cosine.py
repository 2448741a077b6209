"""The cosine of TF-IDF vectors (Barrios et al. 2016, section 4.1)."""

from collections.abc import Iterator

from trk import Batch, Edges, TermMatrix


def cosine(batch: Batch) -> Iterator[Edges]:
    """Cosine of TF-IDF vectors. With the threshold weighting, this is LexRank."""
    matrix = batch.shared(TermMatrix)
    return matrix.edges(matrix.tfidf, matrix.tfidf)
