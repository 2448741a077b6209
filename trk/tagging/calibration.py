"""Turns a tag's share of its word's scores into the chance that it is right (Platt 1999)."""

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Floats

_SLOPES, _OFFSETS = np.arange(0.2, 2, 0.05), np.arange(-2, 2, 0.1)
MAX_FITTED = 5000


class Calibration(NamedTuple):
    """A line in log odds, and the chance for a word with one node."""

    slope: float = 1
    offset: float = 0
    unambiguous: float = 1

    def __call__(self, shares: Floats) -> Floats:
        chances = 1 / (1 + np.exp(-self.slope * _log_odds(shares) - self.offset))
        return np.where(shares < 1, np.minimum(chances, self.unambiguous), self.unambiguous)


def calibrate(shares: Floats, is_right: Bools) -> Calibration:
    """The likeliest line of a grid, for words that the model was not trained on."""
    is_sure = shares >= 1
    unambiguous = (is_right[is_sure].sum() + 1) / (is_sure.sum() + 1.5)
    some = (~is_sure).nonzero()[0]
    some = some[:: len(some) // MAX_FITTED + 1]
    odds, signs = _log_odds(shares[some]), np.where(is_right[some], -1, 1)
    losses = np.array(
        [np.logaddexp(0, signs * (slope * odds + _OFFSETS[:, None])).sum(1) for slope in _SLOPES]
    )
    # With few words, the line stays near the one that changes nothing.
    losses += 4 * (_SLOPES[:, None] - 1) ** 2 + _OFFSETS**2
    slope, offset = np.unravel_index(losses.argmin(), losses.shape)
    return Calibration(*np.round([_SLOPES[slope], _OFFSETS[offset], unambiguous], 4).tolist())


def _log_odds(shares: Floats) -> Floats:
    shares = shares.clip(1e-4, 1 - 1e-4)
    return np.log(shares / (1 - shares))
