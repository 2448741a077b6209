"""The cosine of TF-IDF vectors (Barrios et al. 2016, section 4.1)."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from trk.arrays import Floats, segment_sum
from trk.graph.edges.base import Edges
from trk.graph.edges.factored import FactoredEdges
from trk.text.documents import Batch
from trk.text.term_matrix import factored_edges, postings_of


def cosine(batch: Batch) -> Iterator[Edges]:
    """Cosine of TF-IDF vectors. With the threshold weighting, this is LexRank."""
    return iter(batch.shared(cosine_edges).values())


def cosine_edges(batch: Batch) -> dict[int, FactoredEdges]:
    """By the document's number."""
    vectors, numbers = batch.shared(unit_vectors), [each.number for each in batch.documents()]
    return dict(zip(numbers, factored_edges(batch, vectors, vectors), strict=True))


def unit_vectors(batch: Batch) -> Floats:
    """Each posting's count · (1 + ln((1 + N) / (1 + n))), over the length of its sentence's."""
    postings = batch.shared(postings_of)
    idf = 1 + np.log((1 + postings.sizes) / (1 + postings.frequencies))
    weights = postings.counts * idf[postings.columns]
    lengths = np.sqrt(segment_sum(postings.sentences, weights * weights, len(batch)))
    return weights / lengths[postings.sentences]
