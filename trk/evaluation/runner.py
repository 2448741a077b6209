"""Turns a row into a function from items to predictions, training it first if it needs that."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import groupby
from typing import Any

from trk.errors import PluginError, UsageError
from trk.evaluation.comparison import Entry
from trk.evaluation.metrics.tallies import CUTOFFS
from trk.evaluation.protocol import Protocol
from trk.formats.corpora.datasets import Dataset
from trk.formats.corpora.examples import is_strings
from trk.formats.model import Model
from trk.learning import DEFAULT_WEIGHTING, Progress
from trk.parallel import Job, map_texts
from trk.plugins.registry import find_system, find_weighting
from trk.training import train

Predict = Callable[[list[Any]], list[Any]]


class Runner:
    """`training` reads the data to learn from. With `refit`, bundled models are not used."""

    def __init__(
        self,
        protocol: Protocol,
        training: Callable[[], Dataset] | None,
        refit: bool = False,
        progress: Progress | None = None,
        jobs: int = 1,
    ) -> None:
        self.protocol, self.training, self.progress, self.jobs = protocol, training, progress, jobs
        self.refit = refit or (protocol.task == "tag" and training is not None)
        self._model = cache(self._fit)

    def learns(self, entry: Entry) -> bool:
        """Whether this row is trained here."""
        if entry.system:
            return find_system(self.protocol.task, entry.system).method.fit is not None
        classic = "similarity" in entry.options and "weighting" not in entry.options
        if classic or "model" in entry.options:
            return False
        choice = find_weighting(
            self.protocol.task, entry.options.get("weighting", DEFAULT_WEIGHTING)
        )
        return choice.method.fit is not None and (self.refit or choice.name != DEFAULT_WEIGHTING)

    def prepare(self, entry: Entry) -> Predict:
        if self.training is None and self.learns(entry):
            raise UsageError(f"{entry.label} needs a train split, or else --folds")
        if entry.system:
            return self._outside(entry.system)
        protocol, options = self.protocol, dict(entry.options)
        if self.learns(entry):
            options["model"] = self._model(options.get("weighting", DEFAULT_WEIGHTING))
        if protocol.task == "tag":
            from trk.tagging.tagger import Tagger

            tagger = Tagger(tagset=protocol.tagset or "upos", **options)
            return lambda sentences: tagger.tag([sentence.words for sentence in sentences])
        options["language"] = protocol.language if protocol.language_given else None
        if protocol.task == "summarize":
            from trk.summaries.summarizer import Summarizer

            options |= {"words": protocol.words, "ratio": protocol.ratio, "overrun": True}
            return self._ranker(Job(Summarizer, options), entry.query, str)
        from trk.keyphrases.extractor import Extractor

        job = Job(Extractor, options | {"top": max(CUTOFFS), "tagger": protocol.tagger})
        return self._ranker(job, entry.query, lambda found: [keyword.text for keyword in found])

    def _ranker(self, job: Job, queried: bool, spell: Callable[[Any], Any]) -> Predict:
        def predict(items: list[Any]) -> list[Any]:
            results: list[Any] = []
            for query, group in groupby(items, lambda item: item.query if queried else None):
                personalized = Job(job.make, job.settings | {"query": query})
                texts = [item.text for item in group]
                results += map_texts(personalized, texts, 1 if query else self.jobs, None)
            return [*map(spell, results)]

        return predict

    def _fit(self, weighting: str) -> Model:
        assert self.training
        protocol = self.protocol
        return train(
            self.training(),
            weighting=weighting,
            language=protocol.language if protocol.language_given else None,
            tagger=protocol.tagger,
            seed=protocol.seed,
            progress=self.progress,
        )

    def _outside(self, spec: str) -> Predict:
        task, choice = self.protocol.task, find_system(self.protocol.task, spec)
        supplied = {
            key: getattr(self.protocol, key) for key in ("language", "seed", "words", "ratio")
        }
        call: Callable[..., Any] = partial(choice.call, **supplied, top=max(CUTOFFS))
        fitted = []
        if choice.method.fit and self.training:
            fitted.append(call(choice.method.fit, self.training().items))

        def predict(items: list[Any]) -> list[Any]:
            inputs = [item.words if task == "tag" else item.text for item in items]
            references = [getattr(item, "answers", None) for item in items]
            results = call(choice.method.run, inputs, *fitted, references=references)
            if not isinstance(results, list) or len(results) != len(inputs):
                raise PluginError(f"{choice.author} must return a list, one prediction an input")
            return results

        return predict


def check_predictions(task: str, author: str, items: list[Any], predictions: list[Any]) -> None:
    """Apart from `predict`, so that benchmarks do not time it."""
    for number, (item, found) in enumerate(zip(items, predictions, strict=True), 1):
        if not (isinstance(found, str) if task == "summarize" else is_strings(found)):
            wanted = "a string" if task == "summarize" else "a list of strings"
            raise PluginError(f"{author}: prediction {number} is not {wanted}")
        if task == "tag" and len(found) != len(item.words):
            raise PluginError(f"{author}: {len(found)} tags for {len(item.words)} words")
