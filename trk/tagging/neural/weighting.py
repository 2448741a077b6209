"""The default weighting: node scores from a small network, and transitions fitted along with it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from trk.arrays import Arrays, Bools, Ints, bounds_of, run_bounds, sizes_of
from trk.learning import Progress
from trk.tagging.neural import network, prefilter
from trk.tagging.neural.embedding import Embedded, Fitted
from trk.tagging.sentences import Examples, Sentences
from trk.tagging.weights import Nodes, Refinement, TagWeights

DAMPING = 0.98


def weigh(sentences: Sentences, fitted: Fitted, within: Refinement | None = None) -> TagWeights:
    """Weights fitted to the corpus, from each word's form, affixes, shape and neighbours."""
    arrays, (forward, inverse) = fitted.arrays, fitted.transitions
    if (shared := sentences.cache.get(id(arrays["vectors"]))) is None:
        shared = sentences.cache[id(arrays["vectors"])] = Embedded(sentences, fitted)
    usual, is_sure = prefilter.settle(arrays, shared.vectors, shared.line, shared.places)
    if within:
        is_sure &= within.class_of_tag[usual] == within.class_of_word
    unsure = (~is_sure).nonzero()[0]
    units = shared.hidden_units(unsure)
    if within and len(unsure):
        nodes = _likely_in_class(arrays, units, within.class_of_word[unsure], within.class_of_tag)
    else:
        nodes = network.likely_tags(arrays, units)
    return TagWeights(_merged(usual, ~is_sure, nodes), forward, inverse, DAMPING)


def _likely_in_class(arrays: Arrays, units: Ints, classes: Ints, class_of_tag: Ints) -> Nodes:
    """Only the tags of a word's class are scored, so those of another cannot crowd them out."""
    order, parts = classes.argsort(kind="stable"), []
    for words in np.split(order, run_bounds(classes[order])[1:-1]):
        tags = (class_of_tag == classes[words[0]]).nonzero()[0]
        own = {name: arrays[name].take(tags, axis=-1) for name in ("output", "output_bias")}
        nodes = network.likely_tags(own, units.take(words, axis=0))
        parts.append((tags[nodes.tags], nodes.scores, sizes_of(nodes.bounds)))
    tags, scores, sizes = map(np.concatenate, zip(*parts, strict=True))
    return Nodes(tags, scores, bounds_of(sizes)).of_words(order.argsort())


def _merged(usual: Ints, is_unsure: Bools, unsure: Nodes) -> Nodes:
    """The nodes of the unsure words, and one node for each other word."""
    sizes = np.ones(len(usual), np.intp)
    sizes[is_unsure.nonzero()] = sizes_of(unsure.bounds)
    tags = usual.repeat(sizes)
    scores = np.ones(len(tags), np.float32)
    places = is_unsure.repeat(sizes).nonzero()
    tags[places], scores[places] = unsure.tags, unsure.scores
    return Nodes(tags, scores, bounds_of(sizes))


def fit(
    examples: Examples,
    layers: Mapping[str, Examples] | None = None,
    start: Arrays | None = None,
    hyperparameters: Mapping[str, Any] | None = None,
    *,
    seed: int,
    progress: Progress,
) -> Arrays:
    """One network learns the tags of `examples` and of the further `layers` of the same words."""
    from trk.tagging.neural.training.fitting import continue_network, fit_network

    heads = {"": examples} | {f"{name}/": layer for name, layer in (layers or {}).items()}
    job = heads, hyperparameters or {}, np.random.default_rng(seed % 2**64), progress
    return fit_network(*job) if start is None else continue_network(start, *job)
