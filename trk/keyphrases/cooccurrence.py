"""The edges between terms that stand near each other (Mihalcea and Tarau 2004)."""

import numpy as np

from trk.arrays import Ints
from trk.graph.edges.base import ListedEdges
from trk.keyphrases.candidates.phrases import Candidates, Passage

WINDOW = 4
_STEPS = np.arange(1, WINDOW + 1)


def cooccurrence(passage: Passage) -> ListedEdges:
    """An edge each way for every two mentions in one sentence, at most WINDOW words apart."""
    pairs, bounds = passage.candidates.shared(_by_text)
    terms = passage.term_span
    own = pairs[bounds[passage.index] : bounds[passage.index + 1]] - terms.start
    return ListedEdges(
        terms.stop - terms.start, own.ravel(), own[:, ::-1].ravel(), np.ones(own.size)
    )


def neighbours(found: Candidates) -> tuple[Ints, Ints]:
    """The words of those pairs: the earlier ones in order, and the later ones."""
    members, tokens = found.members, found.tokens
    # Sentences are moved apart, so that nearness alone decides.
    spots = members + WINDOW * tokens.sentence_of[members]
    counts = spots.searchsorted(spots + WINDOW, "right") - np.arange(1, len(members) + 1)
    earlier, steps = (counts[:, None] >= _STEPS).nonzero()
    earlier, later = members[earlier], members[earlier + steps + 1]
    differ = tokens.term_ids[earlier] != tokens.term_ids[later]
    return earlier[differ], later[differ]


def _by_text(found: Candidates) -> tuple[Ints, Ints]:
    """The pairs of terms, (pairs, 2), and the bounds of each text's."""
    earlier, later = neighbours(found)
    pairs = found.terms.numbers[found.tokens.term_ids[np.array([earlier, later]).T]]
    return pairs, earlier.searchsorted(found.tokens.bounds)
