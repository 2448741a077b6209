"""Supervised TextRank for keyphrases: a walk over phrases, biased by a fitted ranker."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from trk.arrays import Arrays, Floats, Ints, run_bounds
from trk.graph.edges.base import Edges
from trk.graph.edges.factored import FactoredEdges
from trk.keyphrases.candidates.phrases import Candidates, Passage
from trk.keyphrases.learned.features import PLACES, phrase_inputs
from trk.keyphrases.weightings import PhraseWeights
from trk.learning import Example, Progress
from trk.nn.ranker import Ranker
from trk.plugins.parameters import Between
from trk.text.vocabulary import Vocabulary

DAMPING = 0.1


class PhraseRanker:
    def __init__(self, arrays: Arrays) -> None:
        self.vocabulary = Vocabulary.stored(arrays)
        self.ranker = Ranker.stored(arrays, PLACES * self.vocabulary.size)

    def __call__(self, found: Candidates) -> Floats:
        return self.ranker(phrase_inputs(found, self.vocabulary))


def learned(passage: Passage, edges: Edges, ranker: PhraseRanker) -> PhraseWeights:
    """Phrases that share a sentence, biased toward those that a trained model expects to be key."""
    scores = passage.candidates.shared(ranker)[passage.phrase_span]
    bias = np.exp(scores - scores.max())
    phrases, sentences, bounds = passage.candidates.shared(_by_sentence)
    own = slice(*bounds[passage.document.number : passage.document.number + 2])
    nodes, columns = phrases[own] - passage.phrase_span.start, sentences[own] - sentences[own.start]
    together = FactoredEdges(len(bias), nodes, columns, np.ones(len(nodes)), bias[nodes])
    return PhraseWeights(together, bias, DAMPING)


def fit(
    examples: Sequence[Example],
    *,
    epochs: Annotated[int, Between(1, 1000)] = 12,
    seed: int,
    progress: Progress,
) -> Arrays:
    from trk.keyphrases.learned.training import fit_keyphrases

    return fit_keyphrases(examples, epochs, seed, progress)


def _by_sentence(found: Candidates) -> tuple[Ints, Ints, Ints]:
    """The distinct (phrase, sentence) pairs in order of sentence, and each document's bounds."""
    count = len(found.first_mentions.starts)
    pairs = np.sort(found.compounds.sentences[found.mentions.firsts] * count + found.phrase_of)
    sentences, phrases = np.divmod(pairs[run_bounds(pairs)[:-1]], count)
    return phrases, sentences, sentences.searchsorted(found.batch.bounds)
