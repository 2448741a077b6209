"""The default weighting: node scores from a small network, and transitions fitted along with it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays, Bools, Floats, Ints, bounds_of, sizes_of
from trk.learning import Progress
from trk.tagging.neural import network, prefilter
from trk.tagging.neural.contexts import fit_pairs, pair_keys, sentence_contexts
from trk.tagging.neural.features import Spellings, salted
from trk.tagging.neural.hash_table import HashTable
from trk.tagging.sentences import Examples, Sentences
from trk.tagging.weights import Nodes, TagWeights

# A neighbour's scores already reflect this word, so at full strength an edge counts it twice.
TRANSITION_POWER = 0.65
DAMPING = 0.98


class Fitted(NamedTuple):
    features: HashTable
    pairs: HashTable
    arrays: Arrays
    transitions: Floats


def weigh(sentences: Sentences, fitted: Fitted) -> TagWeights:
    """Weights fitted to the corpus, from each word's form, affixes, shape and neighbours."""
    features, pairs, arrays, (forward, inverse) = fitted
    spellings = Spellings(sentences.types)
    keys = [salted(feature.keys, number) for number, feature in enumerate(spellings.features())]
    vectors = network.embed(arrays, features[np.stack(keys)])
    line, places = network.padded(sentences.type_of, sentences.bounds, len(sentences.types))
    usual, is_sure = prefilter.settle(arrays, vectors, line, places)
    unsure = (~is_sure).nonzero()[0]
    windows = line[places[unsure, None] + network.WINDOW]
    styles = sentence_contexts(spellings.initials, sentences.type_of, sentences.bounds)[unsure]
    contexts = np.vstack([styles, pairs[pair_keys(spellings.lower, line, places[unsure])]])
    nodes = network.likely_tags(arrays, vectors, windows, contexts)
    return TagWeights(_merged(usual, ~is_sure, nodes), forward, inverse, DAMPING)


def _merged(usual: Ints, is_unsure: Bools, unsure: Nodes) -> Nodes:
    """The nodes of the unsure words, and one node for each other word."""
    sizes = np.ones(len(usual), np.intp)
    sizes[is_unsure.nonzero()] = sizes_of(unsure.bounds)
    tags = usual.repeat(sizes)
    scores = np.ones(len(tags), np.float32)
    places = is_unsure.repeat(sizes).nonzero()
    tags[places], scores[places] = unsure.tags, unsure.scores
    return Nodes(tags, scores, bounds_of(sizes))


def prepare(arrays: Arrays) -> Fitted:
    transitions = np.exp(TRANSITION_POWER * arrays["transitions"].astype(np.float64))
    transitions = transitions.reshape(2, -1, transitions.shape[1])
    return Fitted(HashTable("feature", arrays), HashTable("pair", arrays), arrays, transitions)


def fit(examples: Examples, *, seed: int, progress: Progress) -> Arrays:
    from trk.tagging.neural.training.feature_index import FeatureIndex
    from trk.tagging.neural.training.hyperparameters import hyperparameters_for
    from trk.tagging.neural.training.trainer import Trainer

    spellings = Spellings(examples.types)
    settings = hyperparameters_for(len(examples), len(examples.tagset))
    index = FeatureIndex(spellings.features(), examples, settings.feature_dropout)
    styles = sentence_contexts(spellings.initials, examples.type_of, examples.bounds)
    statistics, pairs = fit_pairs(examples, spellings.lower)
    contexts = np.column_stack([styles, statistics])
    return Trainer(examples, index, contexts, settings, seed).run(progress) | pairs
