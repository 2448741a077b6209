"""One layer of a model at work: weigh the words, walk their lattice, take each word's best node."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trk.arrays import (
    Floats,
    Ints,
    bounds_of,
    reuse_freed_memory,
    run_bounds,
    segment_counts,
    segment_ids,
)
from trk.errors import PluginError, TrkError, one_line
from trk.learning import Weigher
from trk.tagging.calibration import Calibration
from trk.tagging.lattice import Lattice
from trk.tagging.sentences import Sentences
from trk.tagging.spans import Spans
from trk.tagging.weights import Nodes, Refinement, checked

# A batch has about this many (word, tag) pairs, in case a weighting scores them all.
PAIRS_AT_ONCE = 1 << 24


class WalkOptions(NamedTuple):
    direction: str = "combined"
    damping: float | None = None
    backend: str = "numpy"


class Ranked(NamedTuple):
    """A batch's lattice, the final scores of its ambiguous words' nodes, and each word's tag."""

    lattice: Lattice
    nodes: Nodes
    tags: Ints

    def shares(self) -> Floats:
        """Each word's best node's share of its final scores."""
        shares = np.ones(len(self.tags))
        shares[self.lattice.ambiguous] = self.nodes.scores[self.nodes.best()]
        return shares


class Layer:
    def __init__(self, weigher: Weigher, walk: WalkOptions) -> None:
        assert weigher.model is not None
        self.weigher, self.walk, about = weigher, walk, weigher.model.about
        self.tagset: list[str] = about.get("tags", [])
        if not isinstance(self.tagset, list) or set(map(type, self.tagset)) != {str}:
            raise TrkError(f"{weigher.model.source}: damaged, for it lists no tags; retrain it")
        self.spans = Spans(self.tagset) if about.get("spans") else None
        self.calibration = Calibration(*about.get("calibration", ()))

    def ranked(self, sentences: Sentences, within: Refinement | None = None) -> Iterator[Ranked]:
        reuse_freed_memory()
        batches = run_bounds(sentences.bounds[:-1] * len(self.tagset) // PAIRS_AT_ONCE).tolist()
        for first, last in pairwise(batches):
            words = slice(sentences.bounds[first], sentences.bounds[last])
            own = within and within._replace(class_of_word=within.class_of_word[words])
            lattice = self.lattice(sentences.part(first, last), own)
            ranked = self.rank(lattice)
            tags = lattice.first_tags.astype(np.intp)
            tags[lattice.ambiguous] = ranked.tags[ranked.best()]
            yield Ranked(
                lattice, ranked, self.spans.mended(tags, lattice.bounds) if self.spans else tags
            )

    def lattice(self, sentences: Sentences, within: Refinement | None = None) -> Lattice:
        """The weighted lattice of some sentences, which hold at least one word."""
        author = self.weigher.choice.author
        try:
            weights = checked(
                self.weigher(sentences, within=within), len(sentences), len(self.tagset)
            )
        except (ValueError, TypeError) as error:
            raise PluginError(f"{author} gave unusable weights: {error}") from error
        if within is not None:
            weights = weights._replace(scores=_refined(weights.scores, within))
        if self.walk.damping is not None:
            weights = weights._replace(damping=self.walk.damping)
        return Lattice(weights, sentences.bounds, author)

    def rank(self, lattice: Lattice) -> Nodes:
        """The final scores of the ambiguous words' nodes."""
        try:
            return lattice.rank(self.walk.direction, self.walk.backend)
        except (ValueError, TypeError, LookupError) as error:  # from the weighting's `combine`
            raise PluginError(f"{lattice.author} failed: {one_line(error)}") from error


def _refined(nodes: Nodes, within: Refinement) -> Nodes:
    """The nodes of each word's class. A word with none gets that class's commonest tag."""
    classes = within.class_of_word[segment_ids(nodes.bounds)]
    is_kept = within.class_of_tag[nodes.tags] == classes
    counts = segment_counts(is_kept, nodes.bounds)
    lacking, tags = nodes.bounds[:-1][counts == 0], nodes.tags.copy()
    tags[lacking] = (classes[lacking, None] == within.class_of_tag).argmax(axis=1)
    is_kept[lacking] = True
    return Nodes(tags[is_kept], nodes.scores[is_kept], bounds_of(np.maximum(counts, 1)))
