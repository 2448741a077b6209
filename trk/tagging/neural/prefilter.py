"""A linear test that settles the plain words, so that the network sees only the rest."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Bools, Floats, Ints

NEAR = np.arange(-1, 2)
# The log odds above which a word gets its usual tag alone.
SURE = 4.0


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
