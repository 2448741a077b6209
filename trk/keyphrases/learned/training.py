"""Fits the learned weighting to documents and their keyphrases."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from trk.arrays import Arrays, Floats
from trk.errors import TrkError
from trk.keyphrases.candidates.phrases import Candidates
from trk.keyphrases.candidates.word_classes import WordClass, classes_by_look
from trk.keyphrases.learned.features import PLACES, phrase_inputs
from trk.learning import Example, Progress
from trk.nn.ranker_training import TrainingExample, fit_ranker
from trk.text.documents import Batch
from trk.text.vocabulary import Vocabulary

STEM_SHARE = 0.005
TOP = 10
# "Model" tells a reader less than "topic model" or a name does, even where both are listed.
LONE_NOUN_CREDIT = 0.6


def fit_keyphrases(
    examples: Sequence[Example], epochs: int, seed: int, progress: Progress
) -> Arrays:
    """Each example's passage is alone in its batch."""
    vocabulary = Vocabulary.common(
        [(e.document.document.batch, e.source) for e in examples], STEM_SHARE
    )
    training_set = []
    for number, (passage, keyphrases, source) in enumerate(examples):
        views = [passage.candidates]
        if number % 3 == 0:  # also as a text in a language with no tagger would look
            batch = passage.candidates.batch
            views.append(Candidates(batch, classes_by_look(batch)))
        for view, found in enumerate(views):
            if (targets := _targets(found, keyphrases)).any():
                inputs = phrase_inputs(found, vocabulary)
                inputs = inputs._replace(weights=inputs.weights * (view == 0))
                training_set.append(
                    TrainingExample(inputs, targets, np.full(len(targets), 1 / TOP), source)
                )
    if not training_set:
        raise TrkError("nothing to learn from: no keyphrase is a phrase of its text")
    ranker = fit_ranker(training_set, PLACES * vocabulary.size, epochs, seed, progress)
    return ranker.arrays() | vocabulary.arrays()


def _targets(found: Candidates, keyphrases: list[str]) -> Floats:
    """What each phrase earns, if it has the stems of a keyphrase."""
    wanted = Batch(keyphrases, found.batch.lexicons[0].language)
    keys = {
        wanted.terms[a:b].tobytes() for a, b in pairwise(wanted.word_bounds[wanted.text_bounds])
    }
    spans = zip(found.first_mentions.starts, found.first_mentions.ends, strict=True)
    is_key = np.array([found.batch.terms[a:b].tobytes() in keys for a, b in spans], bool)
    is_name = found.compounds.classes[found.first_mentions.lasts] == WordClass.NAME
    is_long = found.first_mentions.ends - found.first_mentions.starts > 1
    return is_key * np.where(is_name | is_long, 1, LONE_NOUN_CREDIT)
