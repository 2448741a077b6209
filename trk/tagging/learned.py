"""The default weighting: node scores from a small network, and transitions fitted along with it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays
from trk.learning import Progress
from trk.tagging import network
from trk.tagging.embeddings import Embeddings
from trk.tagging.features import Spellings, contexts
from trk.tagging.sentences import Examples, Sentences
from trk.tagging.weights import TagWeights

TRANSITION_POWER = 0.6
DAMPING = 0.95


class Fitted(NamedTuple):
    embeddings: Embeddings
    arrays: Arrays


def weigh(sentences: Sentences, fitted: Fitted) -> TagWeights:
    """Weights fitted to the corpus, from each word's form, affixes, shape and neighbours."""
    embeddings, arrays = fitted
    spellings = Spellings(sentences.types)
    vectors = np.vstack([embeddings.of(spellings.features()), arrays["outside"]])
    line, places = network.padded(sentences.type_of, sentences.bounds, len(sentences.types))
    context = contexts(spellings.initials, sentences.type_of, sentences.bounds)
    nodes = network.likely(
        network.logits(arrays, vectors, line[places[:, None] + network.WINDOW], context)
    )
    return TagWeights(
        nodes,
        np.exp(TRANSITION_POWER * arrays["forward"]),
        np.exp(TRANSITION_POWER * arrays["inverse"]),
        DAMPING,
    )


def prepare(arrays: Arrays) -> Fitted:
    return Fitted(Embeddings(arrays), arrays)


def fit(examples: Examples, *, seed: int, progress: Progress) -> Arrays:
    from trk.tagging.descent import Descent
    from trk.tagging.vocabulary import Vocabulary

    spellings = Spellings(examples.types)
    vocabulary = Vocabulary(spellings.features(), examples)
    context = contexts(spellings.initials, examples.type_of, examples.bounds)
    return Descent(examples, vocabulary, context, seed).run(progress)
