"""Four ways to write a similarity, from the easiest to the fastest."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import TYPE_CHECKING, Any, Concatenate, SupportsFloat

import numpy as np

from trk.errors import TrkError
from trk.graph.edges.base import Edges, ListedEdges, check_weights
from trk.graph.edges.factored import FactoredEdges, VectorEdges
from trk.plugins.methods import Function, Similarity

if TYPE_CHECKING:
    from trk.text.documents import Batch, Document, Sentence

    OfPair = Callable[Concatenate[Sentence, Sentence, ...], SupportsFloat]
    OfDocument = Callable[Concatenate[Document, ...], Any]

MAX_PAIRWISE_SENTENCES = 2_000
MAX_MATRIX_SENTENCES = 4_000


def pairwise(function: OfPair, limit: int = MAX_PAIRWISE_SENTENCES) -> Similarity:
    """`function(a, b)` is the weight of the edge from sentence a to sentence b."""
    return _by_document(function, _pairwise_edges, limit)


def _pairwise_edges(similarity: Function, document: Document) -> Edges:
    sentences = list(document)
    weights = [[0.0 if a is b else _number(similarity(a, b)) for b in sentences] for a in sentences]
    return ListedEdges.from_matrix(np.array(weights))


def matrix(function: OfDocument, limit: int = MAX_MATRIX_SENTENCES) -> Similarity:
    """`function(document)` is an (n, n) array, from row to column. The diagonal is ignored."""
    return _by_document(function, _matrix_edges, limit)


def _matrix_edges(similarity: Function, document: Document) -> Edges:
    weights = similarity(document)
    weights = np.asarray(weights.toarray() if hasattr(weights, "toarray") else weights, float)
    if weights.shape != (len(document),) * 2:
        raise ValueError(f"expected the shape {(len(document),) * 2}, got {weights.shape}")
    return ListedEdges.from_matrix(weights)


def vectors(function: OfDocument) -> Similarity:
    """`function(document)` is an (n, width) array. A pair of rows weighs (1 + cosine) / 2."""
    return _by_document(function, _vectors_edges)


def _vectors_edges(similarity: Function, document: Document) -> Edges:
    rows = np.asarray(similarity(document), float)
    if rows.ndim != 2 or len(rows) != len(document):
        raise ValueError(f"expected the shape ({len(document)}, width), got {rows.shape}")
    if not np.isfinite(rows).all():
        raise ValueError("vectors must be finite, but one holds nan or inf")
    return VectorEdges.from_vectors(rows)


def factors(function: OfDocument) -> Similarity:
    """`function(document)` is L, or a tuple (L, R), for the weights L·Rᵀ.

    Each is (n, width), dense or SciPy sparse, and has no negative entry.
    """
    return _by_document(function, _factors_edges)


def _factors_edges(similarity: Function, document: Document) -> Edges:
    from scipy.sparse import csc_array

    given = similarity(document)
    pair = given if isinstance(given, tuple) else (given, given)
    left, right = (csc_array(factor, dtype=float) for factor in pair)
    if left.shape != right.shape or left.shape[0] != len(document):
        raise ValueError(
            f"expected factors of one shape ({len(document)}, width), "
            f"got {left.shape} and {right.shape}"
        )
    check_weights(np.concatenate([left.data, right.data]), "factors")
    # One complex array lines up the entries of both factors.
    both = (left + 1j * right).tocsc()
    both.sum_duplicates()
    heights = np.diff(both.indptr)
    columns = np.arange(np.count_nonzero(heights)).repeat(heights[heights > 0])
    nodes = both.indices.astype(np.intp)
    return FactoredEdges(len(document), nodes, columns, both.data.real, both.data.imag)


def _number(weight: Any) -> float:
    try:
        return float(weight)
    except (TypeError, ValueError):
        raise ValueError(f"expected a number, got {type(weight).__name__}") from None


def _by_document(
    function: Function, edges: Callable[[Function, Document], Edges], limit: int | None = None
) -> Similarity:
    # The wrapper keeps the author's parameters and docstring in view.
    return Similarity(update_wrapper(partial(_each_document, function, edges), function), limit)


def _each_document(function: Function, edges: Function, batch: Batch, **given: Any) -> Any:
    for document in batch.documents():
        language = {"language": document.language} if "language" in given else {}
        made = edges(partial(function, **given | language), document)
        made.check()  # now, for a weighting could hide the fault
        yield made


def check_size(method: str, sentences: int, limit: int | None = MAX_MATRIX_SENTENCES) -> None:
    """Refuse a text that is too long for a method whose cost is quadratic."""
    if limit is not None and sentences > limit:
        raise TrkError(
            f"{method} compares every pair of sentences, so it takes up to {limit:,} and this "
            f"text has {sentences:,}; `-s bm25` and the default take any length"
        )
