"""What one layer adds to the shared network in training: output, transitions and prefilter."""

import re
from collections import Counter

import numpy as np
from scipy.linalg import block_diag

from trk.arrays import Arrays, Floats, Ints, bounds_of
from trk.nn import classifier
from trk.nn.layers import embedding_bag
from trk.nn.optimizers import Adagrad, Adam
from trk.nn.tagging_loss import cross_entropy_gradient
from trk.tagging.neural.prefilter import NEAR
from trk.tagging.neural.training.hyperparameters import Hyperparameters
from trk.tagging.sentences import Examples

# How often a neighbour's true tag is shown, so that the transitions learn what it adds.
NEIGHBOUR_SHOWN = 0.5


class Head:
    """`transitions` adds to a word's logits: a row for each tag before it, then each tag after."""

    def __init__(self, examples: Examples, initial: Arrays, settings: Hyperparameters) -> None:
        self.tags, self.settings = examples.tags, settings
        self.parts = shared_parts(examples.tagset)
        part_output = np.zeros((len(initial["output"]), len(self.parts)))
        own = {name: initial[name] for name in ("output", "output_bias")}
        self.output = Adam(own | {"part_output": part_output})
        self.transitions = Adagrad(initial["transitions"].astype(np.float32))
        # How the parts of a word's tag go with those of the tag before it, and of the tag after.
        self.neighbour_parts = block_diag(*[np.pad(self.parts.T, ((0, 1), (0, 0)))] * 2)
        self.agreement = Adam({"agreement": np.zeros((2 * len(self.parts), len(self.parts)))})
        self.prefilter = classifier.LogisticRegression({k: initial[k] for k in ("slopes", "bias")})
        self.neighbours = np.stack(examples.neighbours(), axis=1, dtype=np.int32)
        self.neighbours[:, 1] += len(examples.tagset) + 1

    def step(
        self, words: Ints, units: Floats, rate_scale: float, random: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Learn from some words. Returns the gradient of their units, and each one's error."""
        weights, tags = self.output.weights, self.tags[words]
        is_shown = random.random((len(words), 2)) < NEIGHBOUR_SHOWN
        shown = self.neighbours[words][is_shown], bounds_of(is_shown.sum(axis=1))
        rows, neighbours = embedding_bag(*shown, len(self.transitions.table))
        transitions = self.transitions.table[rows]

        matrix = classifier.output_matrix(weights, self.parts)
        logits = (
            units @ matrix
            + weights["output_bias"]
            + neighbours @ (transitions + self._shared_transitions(rows))
        )
        at_logits = cross_entropy_gradient(logits, tags)
        gradients, at_units = classifier.output_backward(matrix, self.parts, units, at_logits)

        self.output.step(gradients, rate_scale * self.settings.network_rate)
        rate = rate_scale * self.settings.transition_rate
        at_transitions = neighbours.T @ at_logits
        at_agreement = self.neighbour_parts[rows].T @ (at_transitions @ self.parts.T)
        self.agreement.step({"agreement": at_agreement}, rate_scale * self.settings.agreement_rate)
        self.transitions.step(rows, transitions, at_transitions, rate)
        return at_units, -at_logits[np.arange(len(words)), tags]

    def _shared_transitions(self, rows: Ints | slice) -> Floats:
        return self.neighbour_parts[rows] @ self.agreement.weights["agreement"] @ self.parts

    def weights(self) -> Arrays:
        return self.prefilter.weights | {
            "output": classifier.output_matrix(self.output.weights, self.parts),
            "output_bias": self.output.weights["output_bias"],
            "transitions": self.transitions.table + self._shared_transitions(slice(None)),
        }


def untrained_head(
    examples: Examples, settings: Hyperparameters, random: np.random.Generator
) -> Arrays:
    tags = len(examples.tagset)
    shares = (np.bincount(examples.tags, minlength=tags) + 1) / (len(examples) + 2)
    return {
        "output": random.normal(0, settings.units**-0.5, (settings.units, tags)),
        "output_bias": np.zeros(tags),
        "transitions": np.zeros((2 * tags + 2, tags)),
        "slopes": np.zeros((len(NEAR) * settings.width, tags)),
        "bias": np.log(shares / (1 - shares)),
    }


def shared_parts(tagset: list[str]) -> Floats:
    """Which tags have each part that several have: (parts, tags). `B-LOC` has `B` and `LOC`."""
    parts = [re.split("[|-]", tag) for tag in tagset]
    counts = Counter(part for own in parts for part in dict.fromkeys(own) if part)
    rows = [[part in own for own in parts] for part, count in counts.items() if count > 1]
    return np.array(rows, np.float32).reshape(-1, len(tagset))
