"""The tagger's classifiers while they are trained: a ReLU network, and a linear prefilter."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from trk.arrays import Arrays, Floats, Ints
from trk.nn.optimizers import Adam
from trk.nn.tagging_loss import logistic_gradient


class HiddenInputs(NamedTuple):
    """`dense` is (words, inputs), and `contexts` picks rows that are added to the hidden layer."""

    dense: Floats
    contexts: csr_array
    dropout_mask: Floats  # (words, units)


def hidden_forward(weights: Arrays, inputs: HiddenInputs) -> Floats:
    """The ReLU units: (words, units)."""
    units = inputs.dense @ weights["hidden"]
    units += inputs.contexts @ weights["context"]
    units *= inputs.dropout_mask * (units > 0)
    return units


def hidden_backward(
    weights: Arrays, inputs: HiddenInputs, units: Floats, at_units: Floats
) -> tuple[Arrays, Floats]:
    """The gradients of the weights and of the dense inputs, from that of the units."""
    at_sums = at_units * inputs.dropout_mask * (units > 0)
    gradients = {"hidden": inputs.dense.T @ at_sums, "context": inputs.contexts.T @ at_sums}
    return gradients, at_sums @ weights["hidden"].T


def output_matrix(weights: Arrays, parts: Floats) -> Floats:
    """(units, classes). A class has a column of its own, plus those of the parts that it shares.

    parts (parts, classes) is 1 where a class has a part, as `NOUN|Case=Gen` has `Case=Gen`.
    """
    return weights["output"] + weights["part_output"] @ parts


def output_backward(
    matrix: Floats, parts: Floats, units: Floats, at_logits: Floats
) -> tuple[Arrays, Floats]:
    """The gradients of the weights and of the units, for logits = units @ matrix + output_bias."""
    at_matrix = units.T @ at_logits
    gradients = {
        "output": at_matrix,
        "part_output": at_matrix @ parts.T,
        "output_bias": np.einsum("wc->c", at_logits),
    }
    return gradients, at_logits @ matrix.T


class LogisticRegression:
    """One for each class. `initial` has slopes (inputs, classes) and bias (classes,)."""

    def __init__(self, initial: Arrays) -> None:
        self.optimizer = Adam(initial)
        self.weights = self.optimizer.weights

    def step(self, inputs: Floats, classes: Ints, rate: float) -> None:
        logits = inputs @ self.weights["slopes"] + self.weights["bias"]
        at_logits = logistic_gradient(logits, classes)
        self.optimizer.step({"slopes": inputs.T @ at_logits, "bias": at_logits.sum(axis=0)}, rate)
