"""Sets up the training of a network, anew or from a model, and gathers what it learned."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from trk.arrays import Arrays
from trk.learning import Progress
from trk.tagging.neural.contexts import context_count, fit_pairs, own_contexts
from trk.tagging.neural.embedding import Embedded, Fitted
from trk.tagging.neural.features import Spellings
from trk.tagging.neural.network import WINDOW
from trk.tagging.neural.training import quantization
from trk.tagging.neural.training.feature_index import FeatureIndex
from trk.tagging.neural.training.head import Head, untrained_head
from trk.tagging.neural.training.hyperparameters import (
    hyperparameters_for,
    hyperparameters_to_continue,
)
from trk.tagging.neural.training.trainer import Trainer
from trk.tagging.sentences import Examples

VECTOR_SPREAD = 0.01
# The examples of each layer, by the prefix of its arrays' names. The main layer's is empty.
Layers = dict[str, Examples]


def fit_network(
    layers: Layers, overrides: Mapping[str, Any], random: np.random.Generator, progress: Progress
) -> Arrays:
    examples, most_tags = layers[""], max(len(layer.tagset) for layer in layers.values())
    settings = hyperparameters_for(len(examples), most_tags)._replace(**overrides)
    spellings, count = Spellings(examples.types), context_count(examples)
    described = [*layers.values()][: settings.described_layers]
    index = FeatureIndex(spellings.features(), described, settings)
    statistics, pairs = fit_pairs(examples, spellings.lower, settings.min_pair_count)
    contexts = np.column_stack([*own_contexts(examples, spellings.initials, count), statistics])
    inputs = len(WINDOW) * settings.width
    initial = {
        "vectors": VECTOR_SPREAD * random.standard_normal((index.size, settings.width), np.float32),
        "hidden": random.normal(0, (2 / inputs) ** 0.5, (inputs, settings.units)),
        "context": np.zeros((count, settings.units)),
    }
    heads = [Head(x, untrained_head(x, settings, random), settings) for x in layers.values()]
    trainer = Trainer(examples, index, contexts, initial, heads, random)
    trainer.run(progress)
    vectors, unit = quantization.stored_vectors(*index.vectors_by_key(trainer.vectors.table))
    return vectors | pairs | _network(trainer, layers, unit)


def continue_network(
    start: Arrays,
    layers: Layers,
    overrides: Mapping[str, Any],
    random: np.random.Generator,
    progress: Progress,
) -> Arrays:
    """The keys of the new words learn vectors that are added to those of `start`."""
    examples, unit = layers[""], quantization.unit_of(start)
    settings = hyperparameters_to_continue(len(examples))._replace(**overrides)
    before = Embedded(examples, Fitted(start))
    features = [feature._replace(ranks=0) for feature in before.spellings.features()]
    index = FeatureIndex(features, [examples], settings)
    initial = quantization.restored_hidden(start, unit) | {
        "vectors": np.zeros((index.size, before.vectors.shape[1]), np.float32),
        "frozen": before.vectors * unit,
    }
    heads = [
        Head(layer, quantization.restored_head(start, prefix, unit), settings)
        for prefix, layer in layers.items()
    ]
    contexts = before.inputs(np.arange(len(examples)))[1].T
    trainer = Trainer(examples, index, contexts, initial, heads, random)
    trainer.run(progress)
    vectors = quantization.added_vectors(start, *index.vectors_by_key(trainer.vectors.table), unit)
    return start | vectors | _network(trainer, layers, unit)


def _network(trainer: Trainer, layers: Layers, unit: float) -> Arrays:
    return quantization.stored_hidden(trainer.hidden.weights, unit) | {
        prefix + name: array
        for prefix, head in zip(layers, trainer.heads, strict=True)
        for name, array in quantization.stored_head(head.weights(), unit).items()
    }
