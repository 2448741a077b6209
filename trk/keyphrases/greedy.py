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
    heap = [(-scores[node], node) for node in nodes[:1]]
    following = 1  # the heap holds the nodes before this one that are not yet taken
    while heap:
        node = heappop(heap)[1]
        if node == nodes[following - 1] and following < len(nodes):
            heappush(heap, (-scores[nodes[following]], nodes[following]))
            following += 1
        entry = (-scores[node] * kept(node), node)
        if heap and heap[0] < entry:
            heappush(heap, entry)
        else:
            yield node, -entry[0]
