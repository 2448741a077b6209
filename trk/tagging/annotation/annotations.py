"""What a model says of some sentences. Each layer is worked out only if it is asked for."""

import numpy as np

from trk.arrays import Bools, Floats, Ints
from trk.tagging.annotation.annotator import Annotator, lemma_tags, refusing_damage
from trk.tagging.layer import Ranked
from trk.tagging.layers import LEMMA, further_layers
from trk.tagging.sentences import Sentences
from trk.tagging.stand_ins import with_stand_ins
from trk.tagging.weights import Refinement
from trk.text.numbering import spelled


class Annotations:
    """`opens` tells which words would be opening quotation marks, if the spacing is known."""

    def __init__(
        self, annotator: Annotator, sentences: Sentences, opens: Bools | None = None
    ) -> None:
        self.annotator, self.sentences = annotator, sentences
        self.shown = with_stand_ins(sentences, annotator.model.about.get("stand_ins", {}), opens)
        self._ranked: dict[str, list[Ranked]] = {}
        self._columns: dict[str, list[str]] = {}

    def ranked(self, name: str) -> list[Ranked]:
        if name not in self._ranked:
            layer, within = self.annotator.layer(name), None
            if coarse := self._coarse_layer(name):
                number = {tag: i for i, tag in enumerate(self.annotator.layer(coarse).tagset)}
                classes = np.array([number[tag.partition("|")[0]] for tag in layer.tagset])
                within = Refinement(self.tag_ids(coarse), classes)
            self._ranked[name] = list(layer.ranked(self.shown, within))
        return self._ranked[name]

    def _coarse_layer(self, name: str) -> str | None:
        """The layer whose tag stands before the first `|` of this one's."""
        return further_layers(self.annotator.model).get(name, {}).get("within")

    def tag_ids(self, name: str) -> Ints:
        return np.concatenate([np.zeros(0, np.intp), *(batch.tags for batch in self.ranked(name))])

    def values(self, name: str) -> list[str]:
        """What each of a layer's tags is written as."""
        tagset = self.annotator.layer(name).tagset
        return [tag.partition("|")[2] for tag in tagset] if self._coarse_layer(name) else tagset

    def column(self, name: str) -> list[str]:
        """Each word's tag in a layer, or its lemma."""
        if name not in self._columns:
            found = self._lemmas() if name == LEMMA else (self.values(name), self.tag_ids(name))
            self._columns[name] = spelled(*found)
        return self._columns[name]

    def shares(self, name: str) -> Floats:
        return np.concatenate([np.zeros(0), *(batch.shares() for batch in self.ranked(name))])

    def confidences(self, name: str) -> Floats:
        return self.annotator.layer(name).calibration(self.shares(name))

    def _lemmas(self) -> tuple[list[str], Ints]:
        """The lemma of each distinct word with its tags, and which of those each word is."""
        layers = [name for name in lemma_tags(self.annotator.model) if name]
        values, ids = [*map(self.values, layers)], [*map(self.tag_ids, layers)]
        sizes = len(self.sentences.types), *map(len, values)
        keys = np.ravel_multi_index((self.sentences.type_of, *ids), sizes)
        distinct, numbers = np.unique(keys, return_inverse=True)
        words, coarse, *fine = map(
            spelled, [self.sentences.types, *values], np.unravel_index(distinct, sizes)
        )
        tags = [[*map("|".join, zip(coarse, own, strict=True))] for own in fine] + [coarse]
        with refusing_damage(self.annotator.model):
            return self.annotator.lemmatizer.rewrite(words, tags), numbers
