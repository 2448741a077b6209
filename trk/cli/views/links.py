"""Where the walk goes from each sentence."""

import numpy as np

from trk.summaries.summary import SentenceRanking

# One sentence's links take time in proportion to the text. So that the total stays linear, a
# long text shows them only for its best sentences.
PAIRS = 4_000_000
MIN_LINKED = 100
Links = list[tuple[int, float]]


def strongest_links(ranking: SentenceRanking, count: int) -> dict[int, Links]:
    """By sentence: the targets of its heaviest edges, each with its share of all that leave."""
    edges = ranking.graph.edges
    best = (-ranking.scores).argsort(kind="stable")[: max(PAIRS // edges.size, MIN_LINKED)]
    links = {}
    for source in best.tolist():
        flow = np.zeros(edges.size)
        flow[source] = 1
        weights = edges.push(flow).round(12)
        weights[source] = 0
        linked = np.flatnonzero(weights > 0)
        targets = linked[(-weights[linked]).argsort(kind="stable")[:count]]
        shares = weights[targets] / weights[linked].sum()
        links[source] = list(zip(targets.tolist(), shares.tolist(), strict=True))
    return links
