"""Ranking and choosing sentences for a question.

These are the functions of the weighting `question`. Each imports its code only when it is called,
so that a plain summary starts no later for it.
"""

from collections.abc import Iterable
from typing import Any

from trk.arrays import Arrays
from trk.graph.builder import Weights
from trk.learning import Example, Progress
from trk.text.documents import Document


def question(document: Document, edges: None, network: Any, *, query: str) -> Weights | None:
    """For --query: a walk along the text, from the sentences that match the question."""
    return network.weigh(document, query)


def prepare(arrays: Arrays) -> Any:
    from trk.summaries.query.weighting import WalkNetwork

    return WalkNetwork.stored(arrays)


def fit(examples: Iterable[Example], *, seed: int, progress: Progress) -> Arrays:
    from trk.summaries.query.training import train_network

    return train_network(examples, seed, progress)._asdict()
