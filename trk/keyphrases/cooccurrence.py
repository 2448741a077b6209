"""The edges between terms that stand near each other (Mihalcea and Tarau 2004)."""

import numpy as np

from trk.arrays import Ints, ranges, segment_ids
from trk.graph.edges.base import ListedEdges
from trk.keyphrases.candidates.phrases import Candidates, Passage

WINDOW = 4


def cooccurrence(passage: Passage) -> ListedEdges:
    """An edge each way for every two mentions in one sentence, at most WINDOW words apart."""
    pairs, bounds = passage.candidates.shared(neighbours)
    number, terms = passage.document.number, passage.term_span
    own = pairs[bounds[number] : bounds[number + 1]] - terms.start
    return ListedEdges(
        terms.stop - terms.start, own.ravel(), own[:, ::-1].ravel(), np.ones(own.size)
    )


def neighbours(found: Candidates) -> tuple[Ints, Ints]:
    """Those pairs of terms, (pairs, 2), and the bounds of each document's."""
    members, word_bounds = found.members, found.batch.word_bounds
    limits = np.minimum(members + WINDOW + 1, word_bounds[1:][segment_ids(word_bounds)[members]])
    following = np.arange(1, len(members) + 1)
    counts = members.searchsorted(limits) - following
    words = np.array([members.repeat(counts), members[ranges(following, counts)]]).T
    words = words[found.term_of[words[:, 0]] != found.term_of[words[:, 1]]]
    return found.term_of[words], words[:, 0].searchsorted(found.document_words)
