"""The cosine of TF-IDF vectors (Barrios et al. 2016, section 4.1)."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from trk.arrays import Floats, sums
from trk.graph.edges import Edges
from trk.summaries.postings import factored_edges, postings_of
from trk.text.documents import Batch


def cosine(batch: Batch) -> Iterator[Edges]:
    """Cosine of TF-IDF vectors. With the threshold weighting, this is LexRank."""
    vectors = batch.shared(unit_vectors)
    return factored_edges(batch, vectors, vectors)


def smoothed_idf(batch: Batch) -> Floats:
    """Each column's 1 + ln((1 + N) / (1 + n)), which stays positive."""
    postings = batch.shared(postings_of)
    return 1 + np.log((1 + postings.sizes) / (1 + postings.frequencies))


def unit_vectors(batch: Batch) -> Floats:
    """Each posting's count times its IDF, over the length of its sentence's vector."""
    postings = batch.shared(postings_of)
    weights = postings.counts * batch.shared(smoothed_idf)[postings.columns]
    lengths = np.sqrt(sums(postings.sentences, weights * weights, len(batch)))
    return weights / lengths[postings.sentences]
