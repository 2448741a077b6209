"""The cosine of TF-IDF vectors (Barrios et al. 2016, section 4.1)."""

from collections.abc import Iterator

from trk import Batch, Edges, FactoredEdges, TermMatrix


def cosine(batch: Batch) -> Iterator[Edges]:
    """Cosine of TF-IDF vectors. With the threshold weighting, this is LexRank."""
    return iter(batch.shared(cosine_edges).values())


def cosine_edges(batch: Batch) -> dict[int, FactoredEdges]:
    """By the document's number. Selection uses them too, to find repeats."""
    matrix, numbers = batch.shared(TermMatrix), [each.number for each in batch.documents()]
    return dict(zip(numbers, matrix.edges(matrix.tfidf, matrix.tfidf), strict=True))
