"""A linear test that settles the plain words, so that the network sees only the rest."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Bools, Floats, Ints
from trk.nn.optimizers import Adam
from trk.tagging.neural.network import on_grid

NEAR = np.arange(-1, 2)
# The log odds above which a word gets its usual tag alone.
SURE = 4.0
SCREEN_RATE = 0.02


def settle(arrays: Arrays, vectors: Floats, line: Ints, places: Ints) -> tuple[Ints, Bools]:
    """Each word's usual tag, and whether that is sure between these two neighbours.

    The odds are worked out by type, so a word costs three look-ups of one number.
    """
    before, own, after = vectors @ arrays["screen"]
    own += arrays["screen_bias"]
    types, usual = line[places], own.argmax(axis=1)
    tags = usual[types]
    odds = own[np.arange(len(own)), usual][types]
    odds += before.take(line[places - 1] * own.shape[1] + tags)
    odds += after.take(line[places + 1] * own.shape[1] + tags)
    return tags, odds > SURE


class PrefilterTrainer:
    """One logistic regression a tag, on the vectors of three words. It leaves those as they are."""

    def __init__(self, width: int, tags: Ints) -> None:
        shares = (np.bincount(tags) + 1) / (len(tags) + 2)
        slopes = np.zeros((len(NEAR) * width, len(shares)))
        self.layer = Adam({"slopes": slopes, "bias": np.log(shares / (1 - shares))})

    def step(self, windows: Floats, tags: Ints, pace: float) -> None:
        """windows is (words, 3, width)."""
        weights, gradients = self.layer.weights, self.layer.gradients
        inputs = windows.reshape(len(tags), -1)
        errors = (1 + np.tanh((inputs @ weights["slopes"] + weights["bias"]) / 2)) / 2
        errors[np.arange(len(tags)), tags] -= 1
        gradients["slopes"][:], gradients["bias"][:] = inputs.T @ errors, errors.sum(axis=0)
        self.layer.step(pace * SCREEN_RATE)

    def export(self, unit: float) -> Arrays:
        slopes, bias = self.layer.weights.values()
        screen = on_grid(slopes * unit).reshape(len(NEAR), -1, len(bias))
        return {"screen": screen, "screen_bias": bias}
