"""The weightings of sentence graphs that need no training."""

from typing import Annotated

import numpy as np

from trk.arrays import Floats, positions
from trk.graph.builder import Weights
from trk.graph.edges.base import Edges, ListedEdges
from trk.plugins.parameters import Between
from trk.plugins.similarities import check_size
from trk.text.documents import Batch, Document

POSITION_DAMPING = 0.7


def plain(document: Document, edges: Edges) -> Weights:
    """Classic TextRank: the similarities as they are."""
    return Weights(edges)


def threshold(
    document: Document, edges: Edges, *, threshold: Annotated[float, Between(0)] = 0.1
) -> Weights:
    """An edge of weight 1 wherever the similarity is above a threshold, as in LexRank."""
    check_size("the threshold weighting", len(document))
    return Weights(ListedEdges.from_matrix((edges.matrix() > threshold).astype(np.float64)))


def position(
    document: Document, edges: Edges, *, decay: Annotated[float, Between(0, 10)] = 0.5
) -> Weights:
    """Edges and restarts favour early sentences, by 1 / place ** decay."""
    earliness = document.batch.shared(_places)[document.span] ** -decay
    return Weights(edges.scaled(earliness), earliness, POSITION_DAMPING)


def _places(batch: Batch) -> Floats:
    return positions(batch.text_bounds) + 1.0
