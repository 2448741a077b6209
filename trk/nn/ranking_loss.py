"""The gradient of the ranker's loss. The candidates of several documents lie end to end."""

from __future__ import annotations

import numpy as np

from trk.arrays import Floats, Ints, sizes_of

SHARPNESS = 6
CHOICE_WEIGHT = 3


def ranking_gradient(scores: Floats, shares: Floats, costs: Floats, bounds: Ints) -> Floats:
    """`shares` is each candidate's part of its document's targets, and `costs` of its budget.

    One term moves the softmax of the scores toward the shares (ListNet; Cao et al. 2007). The
    other raises the expected worth of a soft choice within the budget, so it attends to the
    candidates that are nearly in or nearly out, where the order matters.
    """
    sizes = sizes_of(bounds)

    def total(values: Floats) -> Floats:
        return np.add.reduceat(values, bounds[:-1]).repeat(sizes)

    relative = scores - np.maximum.reduceat(scores, bounds[:-1]).repeat(sizes)
    listwise = np.exp(relative) / total(np.exp(relative)) - shares

    odds = np.exp(SHARPNESS * relative) + 1e-20
    chosen = odds
    for _ in range(5):  # scale the odds until the choice just fills the budget
        odds = odds / total(chosen * costs)
        chosen = odds / (1 + odds)
    doubt = chosen * (1 - chosen) * costs + 1e-20
    marginal = total(doubt * shares) / total(doubt)
    gain = doubt * (shares - marginal) / (marginal + 0.5 / sizes.repeat(sizes))
    return (listwise - CHOICE_WEIGHT * gain) / len(sizes)
