"""Joins networks that were trained apart into one wider one, whose logits are their mean."""

from __future__ import annotations

import numpy as np
from scipy.linalg import block_diag

from trk.arrays import Array, Arrays
from trk.tagging.neural.network import WINDOW, on_grid

# A committee is there for accuracy, so the screen leaves more words to it.
SCREEN_CAUTION = 3


def joined(members: list[Arrays]) -> Arrays:
    """The members share one vocabulary."""

    def each(name: str) -> list[Array]:
        return [member[name] for member in members]

    count = len(members)
    by_word = zip(*(np.split(h, len(WINDOW)) for h in each("hidden")), strict=True)
    screen = np.concatenate(each("screen"), axis=1) / count
    side_by_side = ("vectors", "base", "outside", "context")
    averaged = ("output_bias", "transitions")
    return (
        members[0]
        | {name: np.concatenate(each(name), axis=-1) for name in side_by_side}
        | {name: np.mean(each(name), axis=0) for name in averaged}
        | {
            "hidden": np.vstack([block_diag(*blocks) for blocks in by_word]),
            "output": on_grid(np.vstack(each("output")) / count),
            "screen_bias": np.mean(each("screen_bias"), axis=0) - SCREEN_CAUTION,
            "screen": on_grid(screen.reshape(-1, screen.shape[2])).reshape(screen.shape),
        }
    )
