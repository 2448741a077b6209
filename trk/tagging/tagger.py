"""The tagger as Python programs use it: on words, or on raw text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from trk.arrays import Ints
from trk.errors import unknown_name
from trk.formats.model import Model, PathLike
from trk.graph.pagerank import check_walk
from trk.plugins.methods import Weighting
from trk.tagging.annotation.annotations import Annotations
from trk.tagging.annotation.annotator import open_annotator
from trk.tagging.lattice import Lattice
from trk.tagging.layer import WalkOptions
from trk.tagging.sentences import Sentences
from trk.tagging.weights import Nodes
from trk.text.numbering import spelled

if TYPE_CHECKING:
    from trk.formats.reading import Given
    from trk.tagging.output.tokens import AnnotatedSentence

DIRECTIONS = ("forward", "inverse", "combined")
TAGSETS = ("upos", "xpos")


class Tagger:
    """With no `model`, it is the bundled English one.

    The tags are those of the layer `tagset` if the model has it, and else of its main layer.
    """

    def __init__(
        self,
        model: Model | PathLike | None = None,
        *,
        tagset: str | None = None,
        weighting: str | Weighting | None = None,
        direction: str = "combined",
        damping: float | None = None,
        backend: str = "numpy",
    ) -> None:
        if direction not in DIRECTIONS:
            raise unknown_name("direction", direction, DIRECTIONS)
        if tagset not in (None, *TAGSETS):
            raise unknown_name("tagset", str(tagset), TAGSETS)
        check_walk(damping, backend)
        self.backend = backend
        walk = WalkOptions(direction, damping, backend)
        self.annotator = open_annotator(weighting, model, tagset or "upos", walk)
        self.model, self.layers = self.annotator.model, self.annotator.layer_names
        self.layer_name = tagset if tagset in self.layers else self.layers[0]
        self.layer = self.annotator.layer(self.layer_name)
        self.tagset = self.layer.tagset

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
        return Annotations(self.annotator, sentences).tag_ids(self.layer_name)

    def annotate(
        self, text: Given, *, layers: str | Sequence[str] | None = None, language: str | None = None
    ) -> list[AnnotatedSentence]:
        """The sentences of a raw text, with every layer of the model or those named.

        A text that is clearly not in the model's language is refused, unless `language` is given.
        """
        from trk.formats.reading import as_texts
        from trk.tagging.output.tagged import Tagged
        from trk.tagging.output.tokens import annotated_sentences
        from trk.tagging.passages import raw_passages

        texts, names = as_texts(text), self.annotator.chosen_layers(layers)
        if not texts:
            return []
        code = self.annotator.language_for([text.text for text in texts], language)
        passages = raw_passages(texts, code, self.annotator.segmenter)
        tagged = Tagged(self.annotator, self.layer_name, passages, names)
        return [s for i, text in enumerate(texts) for s in annotated_sentences(tagged, i, text)]

    def lattice(self, sentences: Sentences) -> Lattice:
        """The weighted lattice of some sentences, which hold at least one word."""
        return self.layer.lattice(sentences)

    def rank(self, lattice: Lattice) -> Nodes:
        return self.layer.rank(lattice)
