"""Supervised TextRank for summaries: a fitted ranker biases the edges and the restarts."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from trk.arrays import Arrays, Floats
from trk.graph.builder import Weights
from trk.graph.edges.base import Edges
from trk.learning import Example, Progress
from trk.nn.ranker import Ranker
from trk.plugins.parameters import Between
from trk.summaries.learned.features import EDITION, sentence_inputs
from trk.text.documents import Batch, Document
from trk.text.vocabulary import Vocabulary

DAMPING = 0.2


class SentenceRanker:
    def __init__(self, arrays: Arrays) -> None:
        edition = int(arrays.get("edition", 1))
        if edition > EDITION:
            raise ValueError(f"its features are of edition {edition}, which needs a newer trk")
        self.vocabulary = Vocabulary.stored(arrays)
        self.rarities = arrays["rarities"].reshape(self.vocabulary.size) if edition > 1 else None
        self.ranker = Ranker.stored(arrays, 2 * self.vocabulary.size)

    def __call__(self, batch: Batch) -> Floats:
        return self.ranker(sentence_inputs(batch, self.vocabulary, self.rarities))


def learned(document: Document, edges: Edges, ranker: SentenceRanker) -> Weights:
    """Edges and restarts favour the sentences that a trained model expects in a summary."""
    scores = document.batch.shared(ranker)[document.span]
    bias = np.exp(scores - scores.max())
    return Weights(edges.scaled(bias), bias, DAMPING)


def fit(
    examples: Sequence[Example],
    *,
    epochs: Annotated[int, Between(1, 1000)] = 6,
    seed: int,
    progress: Progress,
) -> Arrays:
    from trk.summaries.learned.training import fit_summaries  # it needs SciPy

    return fit_summaries(examples, epochs, seed, progress)
