"""A linear test that settles the plain words, so that the network sees only the rest."""

from __future__ import annotations

import numpy as np

from trk.arrays import Arrays, Bools, Floats, Ints

NEAR = np.arange(-1, 2)
# The log odds above which a word gets its usual tag alone.
SURE = 4.0
# One cell of a product of matrices, worked out alone, costs as much as so many in the whole.
CELLS_A_PICK = 25


def settle(arrays: Arrays, vectors: Floats, line: Ints, places: Ints) -> tuple[Ints, Bools]:
    """Each word's usual tag, and whether that is sure between these two neighbours."""
    screen = arrays["screen"]
    own = vectors @ screen[1]
    own += arrays["screen_bias"]
    types, usual = line[places], own.argmax(axis=1)
    tags = usual[types]
    odds = own[np.arange(len(own)), usual][types]
    for side in (-1, 1):
        odds += _products(vectors, line[places + side], screen[1 + side], tags)
    return tags, odds > SURE


def _products(vectors: Floats, rows: Ints, matrix: Floats, columns: Ints) -> Floats:
    """(vectors @ matrix)[rows, columns], by whichever way is less work. No sum is rounded."""
    if len(vectors) * matrix.shape[1] < CELLS_A_PICK * len(rows):
        return (vectors @ matrix).take(rows * matrix.shape[1] + columns)
    return np.einsum("ij,ij->i", vectors.take(rows, axis=0), matrix.T.copy().take(columns, axis=0))
