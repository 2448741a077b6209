"""Puts a page's lines in reading order.

A block of lines comes before those under it and those to its right (Breuel, "High performance
document layout analysis", 2003). Where that leaves a choice, the order of drawing decides, unless
this page shows that it cannot be trusted. Then the leftmost block does.
"""

from __future__ import annotations

import numpy as np

from trk.arrays import Bools, Floats, Ints
from trk.formats.documents.pdf.bidi import is_right_to_left
from trk.formats.documents.pdf.lines import Line

# Comparing all pairs of lines is quadratic. A page with more is a map or a table, read as drawn.
MAX_LINES = 1000
# In multiples of the type size.
MAX_LEADING = 1.7
MIN_COLUMN = 8


def in_reading_order(lines: list[Line]) -> list[Line]:
    """A page of right-to-left text is mirrored, so that its lines too begin at the left."""
    if is_right_to_left("".join(line.text for line in lines)):
        lines = [line._replace(left=-line.right, right=-line.left) for line in lines]
    if not 1 < len(lines) <= MAX_LINES:
        return lines
    left, right, baseline, size = np.array([line[1:5] for line in lines]).T
    blocks = _blocks(left, right, baseline, size)
    top = np.array([baseline[block[0]] + size[block[0]] / 2 for block in blocks])
    bottom = np.array([baseline[block[-1]] for block in blocks])
    is_wide = right - left > MIN_COLUMN * size
    is_text = np.array([is_wide[block].sum() > 1 for block in blocks])
    drawn = np.array([min(block) for block in blocks])
    left = np.array([left[block].min() for block in blocks])
    right = np.array([right[block].max() for block in blocks])

    is_left_of = right[:, None] <= left
    is_above = bottom[:, None] > top
    precedes = np.where(is_left_of | is_left_of.T, is_left_of & ~is_above & ~is_above.T, is_above)
    is_misdrawn = precedes & (drawn[:, None] > drawn) & is_text & is_text[:, None]
    jumps = sum(int((np.diff(block) != 1).sum()) for block in blocks if is_wide[block].any())
    is_trusted = not is_misdrawn.any() and jumps <= is_wide.sum() / 4
    preferred = drawn.argsort() if is_trusted else np.lexsort((-top, left))
    order = preferred[_topological_order(precedes[np.ix_(preferred, preferred)])]
    return [lines[line] for block in order for line in blocks[block]]


def _blocks(left: Floats, right: Floats, baseline: Floats, size: Floats) -> list[list[int]]:
    """Runs of lines in which each is the only one right under the last."""
    step = (baseline[:, None] - baseline) / size
    follows = (
        (left[:, None] < right) & (left < right[:, None]) & (step > 0.5) & (step < MAX_LEADING)
    )
    follows &= (follows.sum(1) == 1)[:, None] & (follows.sum(0) == 1)
    successor = {int(above): int(below) for above, below in np.argwhere(follows)}
    blocks = [[line] for line in (~follows.any(0)).nonzero()[0].tolist()]
    for block in blocks:
        while block[-1] in successor:
            block.append(successor[block[-1]])
    return blocks


def _topological_order(precedes: Bools) -> Ints:
    """At each step, the first of those that wait for the fewest others. So a cycle does no harm."""
    waiting = precedes.sum(0, dtype=float)
    order = np.empty(len(waiting), np.int64)
    for place in range(len(order)):
        order[place] = chosen = waiting.argmin()
        waiting -= precedes[chosen]
        waiting[chosen] = np.inf
    return order
