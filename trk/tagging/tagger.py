"""A model at work: weigh the sentences, walk their lattice, and take each word's best node."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from trk.arrays import Ints, run_bounds
from trk.errors import PluginError, TrkError, UsageError, one_line, unknown_name
from trk.formats.model import Model, PathLike
from trk.graph.pagerank import check_walk
from trk.learning import load_weigher
from trk.plugins.methods import Weighting
from trk.tagging.lattice import Lattice
from trk.tagging.sentences import Sentences
from trk.tagging.spans import Spans
from trk.tagging.weights import Nodes, checked
from trk.text.numbering import spelled

DIRECTIONS = ("forward", "inverse", "combined")
TAGSETS = ("upos", "xpos")
# A batch has about this many (word, tag) pairs, in case a weighting scores them all.
PAIRS_AT_ONCE = 1 << 24


class Tagger:
    """Tags tokenized sentences. With no `model`, it is the bundled English one for `tagset`."""

    def __init__(
        self,
        model: Model | PathLike | None = None,
        *,
        tagset: str = "upos",
        weighting: str | Weighting | None = None,
        direction: str = "combined",
        damping: float | None = None,
        backend: str = "numpy",
    ) -> None:
        if direction not in DIRECTIONS:
            raise unknown_name("direction", direction, DIRECTIONS)
        if tagset not in TAGSETS:
            raise unknown_name("tagset", tagset, TAGSETS)
        check_walk(damping, backend)
        self.direction, self.damping, self.backend = direction, damping, backend
        self.weigher = load_weigher("tag", weighting, model, f"english-{tagset}")
        if self.weigher.model is None:
            raise UsageError(f"{self.weigher.choice.author} needs a `fit`, to learn a tagset")
        self.model = self.weigher.model
        self.tagset: list[str] = self.model.about.get("tags", [])
        if not isinstance(self.tagset, list) or set(map(type, self.tagset)) != {str}:
            raise TrkError(f"{self.model.source}: damaged, for it lists no tags; retrain it")
        self.spans = Spans(self.tagset) if self.model.about.get("spans") else None

    @classmethod
    def load(cls, path: PathLike | None = None, **options: object) -> Tagger:
        return cls(path, **options)  # type: ignore[arg-type]

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """A list of tags for each list of words."""
        if not isinstance(sentences, Sequence):
            sentences = list(sentences)
        tags = spelled(self.tagset, self.tag_ids(Sentences.of(sentences)))
        return [tags[i:j] for i, j in pairwise(accumulate(map(len, sentences), initial=0))]

    def tag_ids(self, sentences: Sentences) -> Ints:
        """Each word's tag, as a place in `self.tagset`: (words,)."""
        return np.concatenate(
            [np.zeros(0, np.intp), *(tags for *_, tags in self.ranked(sentences))]
        )

    def ranked(self, sentences: Sentences) -> Iterator[tuple[Lattice, Nodes, Ints]]:
        """For each batch of the sentences: its lattice, the final scores, and the tags."""
        batches = run_bounds(sentences.bounds[:-1] * len(self.tagset) // PAIRS_AT_ONCE).tolist()
        for first, last in pairwise(batches):
            lattice = self.lattice(sentences.part(first, last))
            ranked = self.rank(lattice)
            tags = lattice.first_tags.astype(np.intp)
            tags[lattice.ambiguous] = ranked.tags[ranked.best()]
            yield lattice, ranked, self.spans.mended(tags, lattice.bounds) if self.spans else tags

    def lattice(self, sentences: Sentences) -> Lattice:
        """The weighted lattice of some sentences, which hold at least one word."""
        author = self.weigher.choice.author
        try:
            weights = checked(self.weigher(sentences), len(sentences), len(self.tagset))
        except (ValueError, TypeError) as error:
            raise PluginError(f"{author} gave unusable weights: {error}") from error
        if self.damping is not None:
            weights = weights._replace(damping=self.damping)
        return Lattice(weights, sentences.bounds, author)

    def rank(self, lattice: Lattice) -> Nodes:
        """The final scores of the ambiguous words' nodes."""
        try:
            return lattice.rank(self.direction, self.backend)
        except (ValueError, TypeError, LookupError) as error:  # from the weighting's `combine`
            raise PluginError(f"{lattice.author} failed: {one_line(error)}") from error
