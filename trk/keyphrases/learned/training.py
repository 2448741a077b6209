"""Fits the learned weighting to documents and their keyphrases."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from trk.arrays import Arrays, Floats
from trk.errors import TrkError
from trk.keyphrases.candidates.phrases import Candidates
from trk.keyphrases.candidates.scope import PhraseList
from trk.keyphrases.candidates.word_classes import classes_by_look
from trk.keyphrases.learned.features import (
    PLACES,
    SPECIALIST,
    phrase_inputs,
    text_features,
)
from trk.learning import Example, Progress
from trk.nn.ranker_training import TrainingExample, fit_ranker
from trk.text.vocabulary import Vocabulary

STEM_SHARE = 0.005
TOP = 10
WORDLESS_TEXTS = 150  # of each source, at most
MIN_SPECIALIST_TEXTS = 500
# "Model" tells a reader less than "topic model" or a name does, even where both are listed.
LONE_NOUN_CREDIT = 0.6


def fit_keyphrases(
    examples: Sequence[Example], epochs: int, seed: int, progress: Progress
) -> Arrays:
    """Each example's passage is alone in its batch."""
    vocabulary = Vocabulary.common(
        [(e.document.document.batch, e.source) for e in examples], STEM_SHARE
    )
    sizes, seen = Counter(example.source for example in examples), Counter[str]()
    training_set = []
    for passage, keyphrases, source in examples:
        found = passage.candidates
        is_readable = found.tokens.language == vocabulary.language
        views = [(found, is_readable)]
        # Some texts of each source are also shown as a text in another language would look,
        # with word classes and without.
        turn, rest = divmod(seen[source], max(3, sizes[source] // WORDLESS_TEXTS))
        if not rest:
            foreign = found
            if turn % 2:
                foreign = Candidates(found.tokens, classes_by_look(found.tokens), found.scope)
            views.append((foreign, False))
        seen[source] += 1
        for view, reads_words in views:
            if (targets := _targets(view, keyphrases)).any():
                inputs = phrase_inputs(view, vocabulary if reads_words else None)
                costs = np.full(len(targets), 1 / TOP)
                training_set.append(TrainingExample(inputs, targets, costs, source))
    if not training_set:
        raise TrkError("nothing to learn from: no keyphrase is a phrase of its text")
    words = PLACES * vocabulary.size
    arrays = fit_ranker(training_set, words, epochs, seed, progress).arrays() | vocabulary.arrays()
    # Beside other genres, a ranker learns less of a large source than that has to teach.
    (largest, size), *others = sizes.most_common()
    own = [each for each in training_set if each.source == largest and each.inputs.weights.any()]
    if others and own and size >= MIN_SPECIALIST_TEXTS:
        specialist = fit_ranker(own, words, epochs, seed, lambda done, total: None)
        arrays |= {SPECIALIST + name: array for name, array in specialist.arrays().items()}
        arrays["gate"] = _gate(examples, largest)
    return arrays


def _gate(examples: Sequence[Example], source: str) -> Floats:
    """Least-squares weights of the text features, and a bias, that are above 0 for the source."""
    features = [[*text_features(example.document.candidates)[:, 0], 1] for example in examples]
    signs = [1 if example.source == source else -1 for example in examples]
    return np.linalg.lstsq(np.array(features), np.array(signs))[0].astype(np.float32)


def _targets(found: Candidates, keyphrases: list[str]) -> Floats:
    """What each phrase earns, if it has the stems of a keyphrase."""
    listed = PhraseList.of(
        [" ".join(each.split()) for each in keyphrases], found.tokens.language, ()
    )
    credit = np.where(found.are_lone_nouns, LONE_NOUN_CREDIT, 1)
    return np.isin(found.phrases.keys, listed.keys) * credit
