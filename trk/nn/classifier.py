"""The tagger's classifiers while they are trained: a ReLU network, and a linear prefilter."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from trk.arrays import Arrays, Floats, Ints
from trk.nn.optimizers import Adam
from trk.nn.tagging_loss import logistic_gradient


class ClassifierInputs(NamedTuple):
    """`dense` is (words, inputs), and `contexts` picks rows that are added to the hidden layer."""

    dense: Floats
    contexts: csr_array
    dropout_mask: Floats  # (words, units)


def initial_weights(
    inputs: int, contexts: int, units: int, classes: int, random: np.random.Generator
) -> Arrays:
    return {
        "hidden": random.normal(0, (2 / inputs) ** 0.5, (inputs, units)),
        "context": np.zeros((contexts, units)),
        "output": random.normal(0, units**-0.5, (units, classes)),
        "output_bias": np.zeros(classes),
    }


def forward(weights: Arrays, inputs: ClassifierInputs) -> tuple[Floats, Floats]:
    """The ReLU units (words, units), and the logits (words, classes)."""
    units = inputs.dense @ weights["hidden"]
    units += inputs.contexts @ weights["context"]
    units *= inputs.dropout_mask * (units > 0)
    return units, units @ weights["output"] + weights["output_bias"]


def backward(
    weights: Arrays, inputs: ClassifierInputs, units: Floats, at_logits: Floats
) -> tuple[Arrays, Floats]:
    """The gradients of the weights and of the dense inputs, from that of the logits."""
    at_units = at_logits @ weights["output"].T
    at_units *= inputs.dropout_mask * (units > 0)
    gradients = {
        "hidden": inputs.dense.T @ at_units,
        "context": inputs.contexts.T @ at_units,
        "output": units.T @ at_logits,
        "output_bias": np.einsum("wc->c", at_logits),
    }
    return gradients, at_units @ weights["hidden"].T


class LogisticRegression:
    """One for each class, which starts from its share of `classes`."""

    def __init__(self, inputs: int, classes: Ints) -> None:
        shares = (np.bincount(classes) + 1) / (len(classes) + 2)
        bias = np.log(shares / (1 - shares))
        self.optimizer = Adam({"slopes": np.zeros((inputs, len(bias))), "bias": bias})
        self.weights = self.optimizer.weights

    def step(self, inputs: Floats, classes: Ints, rate: float) -> None:
        logits = inputs @ self.weights["slopes"] + self.weights["bias"]
        at_logits = logistic_gradient(logits, classes)
        self.optimizer.step({"slopes": inputs.T @ at_logits, "bias": at_logits.sum(axis=0)}, rate)
