"""Keeps BIO tags well formed: I-X comes only after B-X or I-X."""

from __future__ import annotations

import numpy as np

from trk.arrays import Bools, Ints


class Spans:
    """The rule for one tagset.

    `openers` gives B-X for I-X, and any other tag itself. `inners` gives I-X for both, else -1.
    """

    def __init__(self, tagset: list[str]) -> None:
        number = {tag: i for i, tag in enumerate(tagset)}
        self.openers = np.array(
            [
                number.get(f"B{tag[1:]}", i) if tag.partition("-")[0] == "I" else i
                for i, tag in enumerate(tagset)
            ]
        )
        self.inners = np.full(len(tagset), -1)
        inner = (self.openers != np.arange(len(tagset))).nonzero()[0]
        self.inners[inner] = self.inners[self.openers[inner]] = inner

    def strays(self, tags: Ints, bounds: Ints) -> Bools:
        """The words that continue a span that is not open."""
        openers = self.openers[tags]
        follows = np.append(False, openers[1:] == openers[:-1])
        follows[bounds[:-1]] = False
        return (openers != tags) & ~follows

    def hold_in(self, tags: Ints, bounds: Ints) -> bool:
        """Whether these are BIO tags, but for slips. In IOB1 most spans open with I-X."""
        opened = ((self.inners[tags] >= 0) & (self.openers[tags] == tags)).sum()
        return bool(opened > 10 * self.strays(tags, bounds).sum())

    def mended(self, tags: Ints, bounds: Ints) -> Ints:
        """A stray I-X joins the span before it, whatever its kind. With none, it opens one."""
        is_inner = self.openers[tags] != tags
        joins = is_inner & np.append(False, self.inners[tags[:-1]] >= 0)
        joins[bounds[:-1]] = False
        firsts = np.maximum.accumulate(np.arange(len(tags)) * ~joins)
        return np.where(joins, self.inners[tags[firsts]], self.openers[tags])
