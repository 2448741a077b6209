"""A model's layers, each made ready when it is first used."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache

from trk.errors import TrkError, UsageError, one_line
from trk.formats.model import Model, PathLike
from trk.learning import Weigher, bundled_model, chosen_model, with_model
from trk.plugins.choice import Choice
from trk.plugins.methods import Weighting
from trk.tagging.annotation.rewriter import Rewriter
from trk.tagging.annotation.segmenter import Segmenter
from trk.tagging.language import check_language
from trk.tagging.layer import Layer, WalkOptions
from trk.tagging.layers import (
    FEATS,
    LEMMA,
    TOKENS,
    XPOS,
    checked_layers,
    further_layers,
    layer_model,
    main_layer,
)
from trk.text.languages import ENGLISH, language_code


class Annotator:
    """`tag_layers` are the layers that give each word a tag, with the main one first."""

    def __init__(self, choice: Choice[Weighting], model: Model, walk: WalkOptions) -> None:
        self.choice, self.model, self.walk = choice, model, walk
        self.layer_names = [main_layer(model), *further_layers(model)]
        self.tag_layers = [name for name in self.layer_names if name not in (TOKENS, LEMMA)]
        self._layers: dict[str, Layer] = {}

    def chosen_layers(self, names: str | Sequence[str] | None) -> list[str]:
        """The layers named, or else all, that say something of each word."""
        chosen = self.layer_names if names is None else checked_layers(names)
        for name in chosen:
            if name not in (*self.layer_names, TOKENS):
                own = ", ".join(self.layer_names)
                raise UsageError(f"{self.model.source} has no layer {name}; it has {own}")
        return [name for name in chosen if name != TOKENS]

    def language_for(self, texts: Iterable[str], given: str | None) -> str:
        """The language whose rules apply. A text that is not in the model's is refused."""
        if given or "language" not in self.model.about:
            return language_code(given or ENGLISH)
        language = self.model.about["language"]
        for text in texts:
            check_language(text, language, self.model.about.get("common_words", []))
        return language

    def layer(self, name: str) -> Layer:
        if name not in self._layers:
            self._layers[name] = Layer(self._weigher(name), self.walk)
        return self._layers[name]

    def _weigher(self, name: str) -> Weigher:
        return with_model(self.choice, layer_model(self.model, name))

    @cached_property
    def segmenter(self) -> Segmenter | None:
        """It always takes both walks: the options of the walk are for the tags."""
        if TOKENS not in self.layer_names:
            return None
        with refusing_damage(self.model):
            return Segmenter(Layer(self._weigher(TOKENS), WalkOptions(backend=self.walk.backend)))

    @cached_property
    def lemmatizer(self) -> Rewriter:
        return Rewriter(layer_model(self.model, LEMMA).arrays)


def open_annotator(
    weighting: str | Weighting | None,
    model: Model | PathLike | None,
    tagset: str,
    walk: WalkOptions,
) -> Annotator:
    choice, found = chosen_model("tag", weighting, model, tagset)
    if found is None:
        raise UsageError(f"{choice.author} needs a `fit`, to learn a tagset")
    if isinstance(found, str):
        return _bundled_annotator(choice, found, walk)
    with refusing_damage(found):
        return Annotator(choice, found, walk)


@lru_cache(maxsize=16)
def _bundled_annotator(choice: Choice[Weighting], path: str, walk: WalkOptions) -> Annotator:
    return Annotator(*bundled_model(choice, path), walk)


def lemma_tags(model: Model) -> tuple[str, str | None]:
    """The layer whose tags a lemma depends on, and the one that refines those, if any."""
    return main_layer(model), next((n for n in (FEATS, XPOS) if n in further_layers(model)), None)


@contextmanager
def refusing_damage(model: Model) -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError, TypeError) as error:
        raise TrkError(f"{model.source}: damaged ({one_line(error)}); retrain it") from error
