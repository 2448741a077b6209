"""Turns a row into a function from items to predictions, training it first if it needs that."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any

from trk.errors import PluginError, UsageError
from trk.evaluation.comparison import BUNDLED, Entry
from trk.formats.corpora.datasets import Dataset
from trk.formats.corpora.fingerprints import fingerprints, share_seen
from trk.formats.model import Model
from trk.learning import Progress
from trk.metrics.tallies import CUTOFFS
from trk.plugins.methods import System
from trk.plugins.parameters import arguments_of, keywords_of
from trk.plugins.registry import find_system, find_weighting
from trk.tasks.base import Predict, Protocol
from trk.training import train


class Runner:
    """`training` reads the data to learn from. With `refit`, bundled models are not used."""

    def __init__(
        self,
        protocol: Protocol,
        training: Callable[[], Dataset] | None,
        refit: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self.protocol, self.training, self.progress = protocol, training, progress
        self.task = protocol.task
        self.refit = refit or (self.task.retrains and training is not None)
        self._model = cache(self._fit)

    def learns(self, entry: Entry) -> bool:
        """Whether this row is trained here."""
        if entry.system:
            return find_system(self.task.name, entry.system).method.fit is not None
        classic = "similarity" in entry.options and "weighting" not in entry.options
        if classic or "model" in entry.options:
            return False
        method = find_weighting(self.task.name, entry.weighting).method
        return method.fit is not None and (self.refit or not method.bundled)

    def prepare(self, entry: Entry) -> Predict:
        if self.training is None and self.learns(entry):
            raise UsageError(f"{entry.label} needs a train split, or else --folds")
        if entry.system:
            return self._outside(entry.system)
        return self.task.predictor(self.protocol, self._options(entry))

    def share_seen(self, entry: Entry, items: list[Any]) -> float | None:
        """How much of the items' text the row learned from; None if its model does not say."""
        if self.learns(entry):
            return share_seen(items, self._fingerprints) if self.training else 0
        model = None if entry.system else self.task.model_of(self.protocol, self._options(entry))
        if model is None:
            return 0
        return share_seen(items, model.about["seen"]) if "seen" in model.about else None

    def sees_answers(self, entry: Entry) -> bool:
        system = entry.system and find_system(self.task.name, entry.system).method
        return isinstance(system, System) and "references" in arguments_of(system.run)

    @cached_property
    def _fingerprints(self) -> list[str]:
        return fingerprints([self.training()] if self.training else [], keep=None)

    def _options(self, entry: Entry) -> dict[str, Any]:
        if self.learns(entry):
            return entry.options | {"model": self._model(entry.weighting)}
        if entry.options.get("model") == BUNDLED:
            named = {"weighting": entry.weighting} if "similarity" in entry.options else {}
            return entry.options | named | {"model": None}  # a similarity alone would mean `plain`
        return entry.options

    def _fit(self, weighting: Any) -> Model:
        assert self.training
        protocol = self.protocol
        options: Any = {"tagger": protocol.tagger, "seed": protocol.seed, "progress": self.progress}
        options |= self.task.training
        return train(
            self.training(), weighting=weighting, language=protocol.given_language, **options
        )

    def _outside(self, spec: str | System) -> Predict:
        choice = find_system(self.task.name, spec)
        supplied = {
            key: getattr(self.protocol, key)
            for key in ("language", "seed", "sentences", "words", "ratio")
        }
        takes = set(keywords_of(choice.method.run, 1))
        if supplied["sentences"] and "sentences" not in takes and takes & {"words", "ratio"}:
            raise PluginError(f"{choice.author} does not take `sentences`; give -w or -r")
        call: Callable[..., Any] = partial(
            choice.call, **supplied, top=max(CUTOFFS), raw=self.protocol.raw
        )
        fitted = []
        if choice.method.fit and self.training:
            fitted.append(call(choice.method.fit, self.training().items))

        def call_fitted(function: Any, given: Any, **more: Any) -> Any:
            return call(function, given, *fitted, **more)

        return partial(self.task.run_system, call_fitted, choice.method)
