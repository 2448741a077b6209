"""The weighting for questions: a walk along the text, from the sentences that match.

A small network reads each sentence's features and gives its restart weight, and the weights of
its edges back and forward against an edge of 1 to itself. So the walk runs on through a passage
that tells one story, and stays put on a sentence that answers the question alone.
"""

from typing import NamedTuple, Self

import numpy as np

from trk.arrays import Arrays, Floats
from trk.graph.builder import Weights
from trk.graph.edges.chain import ChainEdges
from trk.summaries.query.features import COVERAGE, FEATURES, SENTENCE, PreparedDocument
from trk.summaries.query.overview import CLOSE_MATCH, overview, with_first
from trk.text.documents import Batch, Document

DAMPING, OVERVIEW_DAMPING = 0.98, 0.05
# A heading is no answer, so the walk goes straight on into its section.
HEADING_FORWARD = 100
OUTPUTS = RESTART, BACK, FORWARD = range(3)


class WalkNetwork(NamedTuple):
    """One layer of ReLU units, whose outputs are the logarithms of the weights."""

    limits: Floats  # (2, FEATURES, 1): a feature far from those of training counts as at the edge
    hidden: Floats  # (units, FEATURES)
    offset: Floats  # (units, 1)
    output: Floats  # (OUTPUTS, units)

    @classmethod
    def stored(cls, arrays: Arrays) -> Self:
        network = cls(*(arrays[name] for name in cls._fields))
        units = len(network.hidden)
        shapes = [(2, FEATURES, 1), (units, FEATURES), (units, 1), (len(OUTPUTS), units)]
        if [array.shape for array in network] != shapes:
            raise ValueError("the network's arrays do not fit together")
        return network

    def units(self, features: Floats) -> Floats:
        units = self.hidden @ features
        units += self.offset
        return np.maximum(units, 0, out=units)

    def weights(self, units: Floats) -> Floats:
        """(OUTPUTS, sentences)"""
        return np.exp(self.output @ units, dtype=np.float64)

    def weigh(self, document: Document, query: str) -> Weights | None:
        """None if nothing in the query is in the document."""
        prepared = document.batch.shared(_prepared)[document.number]
        fit = prepared.fit(query)
        if (worth := overview(document, prepared, query, fit)) is not None:
            return Weights(ChainEdges(*np.ones((3, len(document)))), worth, OVERVIEW_DAMPING)
        if (features := fit.features) is None:
            return None
        np.maximum(features, self.limits[0], out=features)
        np.minimum(features, self.limits[1], out=features)
        restart, back, forward = self.weights(self.units(features))
        best = int(features[SENTENCE].argmax())
        if features.item(COVERAGE, best) > CLOSE_MATCH and best in prepared.headings:
            best += 1  # the section is about the question, so half of all restarts go to its start
            restart[best] = restart.sum()
        with_first(restart, best)
        forward[prepared.section_ends] = back[prepared.section_ends + 1] = 0
        forward[prepared.headings] = HEADING_FORWARD
        return Weights(ChainEdges(back, np.ones(len(document)), forward), restart, DAMPING)


def _prepared(batch: Batch) -> dict[int, PreparedDocument]:
    return {document.number: PreparedDocument(document) for document in batch.documents()}
