"""TextRank's original similarity (Mihalcea and Tarau 2004; definition 1 of Barrios et al.)."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from trk.graph.edges.base import Edges
from trk.graph.edges.listed import ListedEdges
from trk.text.documents import Batch
from trk.text.term_matrix import factored_edges, postings_of


def overlap(batch: Batch) -> Iterator[Edges]:
    """Shared terms over log |a| + log |b|: the original TextRank."""
    postings = batch.shared(postings_of)
    present = np.ones(len(postings.sentences))
    log_lengths = np.log(np.maximum(postings.lengths, 1))
    for document, shared in zip(
        batch.documents(), factored_edges(batch, present, present), strict=True
    ):
        own = log_lengths[document.span]
        # Two one-term sentences would divide by 0: they count as the next shortest pair.
        yield ListedEdges.from_matrix(shared.matrix() / np.maximum(own[:, None] + own, np.log(2)))
