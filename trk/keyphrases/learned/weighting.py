"""Supervised TextRank for keyphrases: a walk over phrases, biased by a fitted ranker."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from trk.arrays import Arrays, Floats, Ints, run_bounds
from trk.graph.edges.factored import FactoredEdges
from trk.keyphrases.candidates.phrases import Candidates, Passage
from trk.keyphrases.learned import priors
from trk.keyphrases.learned.features import (
    FIRST_EDITION_FEATURES,
    MAX_WORDS,
    PLACES,
    SPECIALIST,
    phrase_inputs,
    text_features,
)
from trk.keyphrases.weightings import PhraseWeights
from trk.learning import Example, Progress
from trk.nn.ranker import Ranker
from trk.plugins.parameters import Between
from trk.text.vocabulary import Vocabulary

DAMPING = 0.1


class PhraseRanker:
    """A model may have a second ranker, for the genre of its largest source. Its `gate` is a
    linear test of whether a text is of that genre, and then the two scores are averaged.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.vocabulary = Vocabulary.stored(arrays)
        words = PLACES * self.vocabulary.size
        self.ranker, self.gate = Ranker.stored(arrays, words), arrays.get("gate")
        self.edition = 1 if len(self.ranker.hidden) == FIRST_EDITION_FEATURES else 2
        if self.gate is not None:
            own = {name: arrays[SPECIALIST + name] for name in Ranker._fields}
            self.both = _averaged(self.ranker, Ranker.stored(own, words))

    def __call__(self, found: Candidates) -> Floats:
        if self.vocabulary.language != found.tokens.language:
            scores = self.ranker(phrase_inputs(found, None, self.edition))
            if self.edition > 1:
                scores += priors.foreign_prior(found)
        elif self.gate is None:
            scores = self.ranker(phrase_inputs(found, self.vocabulary, self.edition))
        else:
            scores = self._by_genre(found, self.gate)
        if self.edition > 1 and len(found.places) > MAX_WORDS:
            scores += priors.book_prior(found)
        if found.chances is not None and found.scope.candidates is None:
            scores += priors.noun_phrase_prior(found, found.chances)
        return scores

    def _by_genre(self, found: Candidates, gate: Floats) -> Floats:
        inputs = phrase_inputs(found, self.vocabulary)
        is_of_genre = gate[:-1] @ found.shared(text_features) > -gate[-1]
        alike = np.count_nonzero(is_of_genre)
        scores = self.both(inputs) if alike else self.ranker(inputs)
        if 0 < alike < len(is_of_genre):
            scores = np.where(is_of_genre[found.text_of], scores, self.ranker(inputs))
        return scores + priors.name_prior(found, is_of_genre)


def _averaged(general: Ranker, specialist: Ranker) -> Ranker:
    """One network with the units of both, which is quicker than two."""
    none = np.zeros_like(general.word_hidden)
    return Ranker(
        specialist.limits,
        np.hstack([general.hidden, specialist.hidden]),
        np.vstack([general.vectors, specialist.vectors]),
        np.block([[general.word_hidden, none], [none, specialist.word_hidden]]),
        np.concatenate([general.offset, specialist.offset]),
        np.concatenate([general.output, specialist.output]) / 2,
    )


def learned(passage: Passage, edges: None, ranker: PhraseRanker) -> PhraseWeights:
    """Phrases that share a sentence, biased toward those that a trained model expects to be key."""
    scores = passage.candidates.shared(ranker)[passage.phrase_span]
    bias = np.exp(scores - scores[scores.argmax()])
    phrases, sentences, bounds = passage.candidates.shared(_by_sentence)
    own = slice(bounds[passage.index], bounds[passage.index + 1])
    nodes, columns = phrases[own] - passage.phrase_span.start, sentences[own] - sentences[own.start]
    together = FactoredEdges(len(bias), nodes, columns, np.ones(len(nodes)), bias[nodes])
    return PhraseWeights(together, bias, DAMPING)


def fit(
    examples: Sequence[Example],
    *,
    epochs: Annotated[int, Between(1, 1000)] = 8,
    seed: int,
    progress: Progress,
) -> Arrays:
    from trk.keyphrases.learned.training import fit_keyphrases

    return fit_keyphrases(examples, epochs, seed, progress)


def _by_sentence(found: Candidates) -> tuple[Ints, Ints, list[int]]:
    """The distinct (phrase, sentence) pairs in order of sentence, and each text's bounds."""
    tokens, count = found.tokens, len(found.text_of)
    pairs = np.sort(tokens.sentence_of[found.phrases.mentions.starts] * count + found.phrase_of)
    sentences, phrases = np.divmod(pairs[run_bounds(pairs)[:-1]], count)
    bounds = sentences.searchsorted(tokens.sentence_bounds.searchsorted(tokens.bounds))
    return phrases, sentences, bounds.tolist()
