"""The network while it is trained: the forward pass, and the gradients of its cross-entropy."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csc_array

from trk.arrays import Arrays, Floats, Ints
from trk.nn.optimizers import Adagrad, Adam, Dropout, Shampoo
from trk.tagging.neural import network
from trk.tagging.neural.contexts import context_count
from trk.tagging.neural.training.hyperparameters import Hyperparameters

HIDDEN_UNITS = 144
HIDDEN_RATE, OUTPUT_RATE, TRANSITION_RATE = 0.002, 0.003, 0.15
CONTEXT_DROPOUT = 0.4


class Layers:
    """`transitions` adds to a word's logits: a row for each tag before it, then each tag after."""

    def __init__(
        self, width: int, tags: int, plan: Hyperparameters, random: np.random.Generator
    ) -> None:
        inputs = len(network.WINDOW) * width
        self.hidden = Shampoo(random.normal(0, (2 / inputs) ** 0.5, (inputs, HIDDEN_UNITS)))
        self.rest = Adam(
            {
                "context": np.zeros((context_count(tags), HIDDEN_UNITS)),
                "output": random.normal(0, HIDDEN_UNITS**-0.5, (HIDDEN_UNITS, tags)),
                "output_bias": np.zeros(tags),
            }
        )
        self.transitions = Adagrad(np.zeros((2 * tags + 2, tags), np.float32))
        self.context_dropout = Dropout(CONTEXT_DROPOUT, random)
        self.input_dropout = Dropout(plan.input_dropout, random)
        self.hidden_dropout = Dropout(plan.hidden_dropout, random)

    def step(
        self, inputs: Floats, contexts: Ints, neighbours: Ints, tags: Ints, pace: float
    ) -> tuple[Floats, Floats]:
        """Learn from some words. Returns the gradient of the inputs, and each word's error.

        contexts (words, 3) begins with that of the sentence, which is never dropped.
        neighbours (words, 2) are rows of the transitions, or -1 where the tag is not shown.
        """
        weights, gradients = self.rest.weights, self.rest.gradients
        input_mask = self.input_dropout.mask(inputs)
        inputs *= input_mask
        hidden = inputs @ self.hidden.weights
        context_mask = self.context_dropout.mask(contexts) * (contexts > 0)
        context_mask[:, 0] = 1
        cells = context_mask.ravel(), contexts.ravel(), np.arange(len(tags) + 1) * contexts.shape[1]
        to_contexts = csc_array(cells, (len(weights["context"]), len(tags)))
        hidden += to_contexts.T @ weights["context"]
        hidden_mask = self.hidden_dropout.mask(hidden) * (hidden > 0)
        hidden *= hidden_mask
        logits = hidden @ weights["output"] + weights["output_bias"]
        for side in neighbours.T:
            logits += self.transitions.table.take(side, axis=0) * (side >= 0)[:, None]

        to_logits, right = _softmax(logits), (np.arange(len(tags)), tags)
        to_logits[right] -= 1
        to_hidden = to_logits @ weights["output"].T
        to_hidden *= hidden_mask
        to_inputs = to_hidden @ self.hidden.weights.T
        to_inputs *= input_mask

        np.einsum("wt->t", to_logits, out=gradients["output_bias"])
        np.matmul(hidden.T, to_logits, out=gradients["output"])
        gradients["context"][:] = to_contexts @ to_hidden
        self.rest.step(pace * OUTPUT_RATE)
        self.hidden.step(inputs.T @ to_hidden, pace * HIDDEN_RATE)
        words, sides = (neighbours >= 0).nonzero()
        shown = neighbours[words, sides]
        rows = np.bincount(shown).nonzero()[0]
        to_rows = summed(to_logits.take(words, axis=0), rows.searchsorted(shown), len(rows))
        self.transitions.step(rows, self.transitions.table[rows], to_rows, pace * TRANSITION_RATE)
        return to_inputs, -to_logits[right]

    def export(self, unit: float) -> Arrays:
        layers = network.export(self.rest.weights | {"hidden": self.hidden.weights}, unit)
        return layers | {"transitions": self.transitions.table}


def _softmax(logits: Floats) -> Floats:
    logits -= logits[np.arange(len(logits)), logits.argmax(axis=1), None]
    # The floor keeps out subnormal numbers, which are slow.
    chances = np.exp(logits.clip(-30, 0, out=logits), out=logits)
    chances /= np.einsum("wt->w", chances)[:, None]
    return chances


def summed(rows: Floats, groups: Ints, size: int) -> Floats:
    """The total of the rows in each of `size` groups."""
    members = np.ones(len(groups), np.float32), groups, np.arange(len(groups) + 1)
    return csc_array(members, (size, len(groups))) @ rows
