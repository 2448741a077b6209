"""Greedy selection when each choice lowers the worth of others (Minoux's lazy greedy, 1978)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heappop, heappush


def best_first(
    nodes: list[int], scores: list[float], kept: Callable[[int], float]
) -> Iterator[tuple[int, float]]:
    """Each node and its score times `kept(node)`, which may fall as nodes are taken.

    `nodes` are in order of score. Only one that might be the best is asked about again.
    """
    lowered: list[tuple[float, int]] = []
    following = 0
    while lowered or following < len(nodes):
        fresh = (-scores[nodes[following]], nodes[following]) if following < len(nodes) else (1, 0)
        if lowered and lowered[0] < fresh:
            promised, node = heappop(lowered)
        else:
            promised, node = fresh
            following += 1
        actual = -scores[node] * kept(node)
        if actual <= promised:
            yield node, -actual
        else:
            heappush(lowered, (actual, node))
