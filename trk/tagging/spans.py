"""Keeps BIO tags well formed: I-X comes only after B-X or I-X."""

from __future__ import annotations

import numpy as np

from trk.arrays import Bools, Ints


class Spans:
    """The rule for one tagset. `openers[t]` is B-X for I-X, and t itself for any other tag."""

    def __init__(self, tagset: list[str]) -> None:
        number = {tag: i for i, tag in enumerate(tagset)}
        self.openers = np.array(
            [
                number.get(f"B{tag[1:]}", i) if tag.partition("-")[0] == "I" else i
                for i, tag in enumerate(tagset)
            ]
        )

    def strays(self, tags: Ints, bounds: Ints) -> Bools:
        """The words that continue a span that is not open."""
        openers = self.openers[tags]
        follows = np.append(False, openers[1:] == openers[:-1])
        follows[bounds[:-1]] = False
        return (openers != tags) & ~follows

    def hold_in(self, tags: Ints, bounds: Ints) -> bool:
        """Whether these are BIO tags, but for slips. In IOB1 most spans open with I-X."""
        opened = np.isin(tags, self.openers[self.openers != np.arange(len(self.openers))]).sum()
        return bool(opened > 10 * self.strays(tags, bounds).sum())

    def mended(self, tags: Ints, bounds: Ints) -> Ints:
        return np.where(self.strays(tags, bounds), self.openers[tags], tags)
