"""TextRank's original similarity (Mihalcea and Tarau 2004; definition 1 of Barrios et al.)."""

from collections.abc import Iterator

import numpy as np

from trk import Batch, Edges, ListedEdges, TermMatrix


def overlap(batch: Batch) -> Iterator[Edges]:
    """Shared terms over log |a| + log |b|: the original TextRank."""
    matrix = batch.shared(TermMatrix)
    present = np.ones(len(matrix.sentences))
    log_lengths = np.log(np.maximum(matrix.lengths, 1))
    for document, shared in zip(batch.documents(), matrix.edges(present, present), strict=True):
        own = log_lengths[document.span]
        # Two one-term sentences would divide by 0: they count as the next shortest pair.
        yield ListedEdges.from_matrix(shared.matrix() / np.maximum(own[:, None] + own, np.log(2)))
