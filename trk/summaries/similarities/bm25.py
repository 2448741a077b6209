"""BM25 and BM25+ between sentences (Barrios et al. 2016, equations 2 and 3; Lv and Zhai 2011).

The edge from i to j scores sentence j, with the terms of i as the query:

    W[i, j] = Σ over the terms t of i:  IDF(t) · (δ + f·(k1 + 1) / (f + k1·(1 - b + b·|j|/avgDL)))

where f is how often j has t, and terms that j lacks add nothing. δ is 0 in BM25.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np

from trk import Batch, Between, Edges, Floats, ListedEdges, TermMatrix, check_size

Idf = Literal["epsilon", "log", "raw"]
Fraction = Annotated[float, Between(0, 1)]
Amount = Annotated[float, Between(0, 1000)]
# In a very short text the average IDF is negative.
MIN_AVERAGE_IDF = 0.01
# Positive and negative IDFs that cancel leave this much, which must not become an edge.
ROUNDING = 1e-12


def bm25(
    batch: Batch,
    *,
    k1: Amount = 1.2,
    b: Fraction = 0.75,
    idf: Idf = "epsilon",
    epsilon: Amount = 0.25,
) -> Iterator[Edges]:
    """Okapi BM25, the best similarity of Barrios et al."""
    return bm25_plus(batch, k1=k1, b=b, idf=idf, epsilon=epsilon, delta=0)


def bm25_plus(
    batch: Batch,
    *,
    k1: Amount = 1.2,
    b: Fraction = 0.75,
    idf: Idf = "epsilon",
    epsilon: Amount = 0.25,
    delta: Amount = 1.0,
) -> Iterator[Edges]:
    """BM25 with a floor under each match, so that long sentences are not over-penalised."""
    matrix, sizes, document_of = batch.shared(TermMatrix), batch.sizes, batch.document_of
    total_length = np.maximum(np.bincount(document_of, matrix.lengths), 1)[document_of]
    saturation = k1 * (1 - b + b * (matrix.lengths / (total_length / sizes[document_of])))
    counts = matrix.counts.astype(np.float64)
    matches = delta + counts * (k1 + 1) / (counts + saturation[matrix.sentences])
    edges = matrix.edges(counts * _idf(matrix, idf, epsilon)[matrix.columns], matches)
    return map(_without_negatives, edges) if idf == "raw" else edges


def _idf(matrix: TermMatrix, kind: Idf, epsilon: float) -> Floats:
    sentences, holding = matrix.sizes, matrix.frequencies
    if kind == "log":
        return np.log(sentences / holding)
    raw = np.log((sentences - holding + 0.5) / (holding + 0.5))
    if kind == "raw":
        return raw
    average = np.bincount(matrix.documents, raw) / np.maximum(np.bincount(matrix.documents), 1)
    corrected = epsilon * np.maximum(average, MIN_AVERAGE_IDF)[matrix.documents]
    return np.where(2 * holding > sentences, corrected, raw)


def _without_negatives(edges: Edges) -> Edges:
    check_size("BM25 with idf=raw", edges.size)
    weights = edges.matrix()
    return ListedEdges.from_matrix(weights * (weights > ROUNDING))
