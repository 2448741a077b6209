"""Supervised TextRank for summaries: a fitted ranker biases the edges and the restarts."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from trk.arrays import Arrays, Floats
from trk.graph.builder import Weights
from trk.graph.edges.base import Edges
from trk.graph.edges.onward import OnwardEdges
from trk.learning import Example, Progress
from trk.nn.ranker import Ranker
from trk.plugins.parameters import Between
from trk.summaries.cohesion import unordered
from trk.summaries.learned.features import EDITION, sentence_inputs
from trk.text.documents import Batch, Document
from trk.text.vocabulary import Vocabulary

# The walk that goes with each edition of the features.
FIRST_DAMPING, DAMPING = 0.2, 0.4
# The edge to the next sentence weighs this much of all of a sentence's other edges together.
ONWARD_WEIGHT = 1 / 3


class SentenceRanker:
    def __init__(self, arrays: Arrays) -> None:
        edition = self.edition = int(arrays.get("edition", 1))
        if edition > EDITION:
            raise ValueError(f"its features are of edition {edition}, which needs a newer trk")
        self.vocabulary = Vocabulary.stored(arrays)
        self.rarities = arrays["rarities"].reshape(self.vocabulary.size) if edition > 1 else None
        self.ranker = Ranker.stored(arrays, 2 * self.vocabulary.size)

    def __call__(self, batch: Batch) -> Floats:
        """Each sentence's bias: the exponential of its score, and 1 for a document's best."""
        scores = self.ranker(sentence_inputs(batch, self.vocabulary, self.rarities))
        filled = batch.sizes.nonzero()[0]
        best = np.maximum.reduceat(scores, batch.bounds[filled])
        return np.exp(scores - best.repeat(batch.sizes[filled]))


def learned(document: Document, edges: Edges, ranker: SentenceRanker) -> Weights:
    """Edges and restarts favour the sentences that a trained model expects in a summary."""
    bias = document.batch.shared(ranker)[document.span]
    edges = edges.scaled(bias)
    if ranker.edition == 1:
        return Weights(edges, bias, FIRST_DAMPING)
    if document.batch.shared(unordered).item(document.number):
        return Weights(edges, bias)  # what many say counts most, so the walk runs far
    onward = edges.out_weights() * document.batch.shared(_onward_weights)[document.span]
    return Weights(OnwardEdges(edges, onward[:-1]), bias, DAMPING)


def _onward_weights(batch: Batch) -> Floats:
    """What follows a good sentence tends to be good too, within one text."""
    weights = np.full(len(batch), ONWARD_WEIGHT)
    weights[batch.text_bounds[1:] - 1] = 0
    return weights


def fit(
    examples: Sequence[Example],
    *,
    epochs: Annotated[int, Between(1, 1000)] = 8,
    seed: int,
    progress: Progress,
) -> Arrays:
    from trk.summaries.learned.training import fit_summaries  # it needs SciPy

    return fit_summaries(examples, epochs, seed, progress)
