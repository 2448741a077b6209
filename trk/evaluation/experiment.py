"""Runs rows over a corpus, on a fixed split or by cross-validation, and compares them."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

import trk
from trk.errors import UsageError
from trk.evaluation.comparison import Entry
from trk.evaluation.corpus import Corpus
from trk.evaluation.protocol import Protocol
from trk.evaluation.runner import Runner, check_predictions
from trk.evaluation.significance import RESAMPLES, Tallies, estimates
from trk.formats.corpora.datasets import Dataset
from trk.learning import Progress

CONFUSIONS = 5


class Experiment:
    """With `folds` and no `split`, the whole corpus is cross-validated."""

    def __init__(
        self,
        corpus: Corpus,
        split: str | None = None,
        folds: int | None = None,
        progress: Progress | None = None,
        jobs: int = 1,
        **conditions: Any,
    ) -> None:
        self.corpus, self.folds = corpus, folds
        self.split = split or ("all" if folds else corpus.default_split)
        self.data = corpus.whole() if self.split == "all" else corpus.read(self.split)
        self.protocol = Protocol.of(corpus, self.data, **conditions)
        runner = partial(Runner, self.protocol, refit=bool(folds), progress=progress, jobs=jobs)
        if folds:
            self.fold_of = assign_folds(self.data, folds, self.protocol.seed)
            self.runners = [runner(partial(self._without, fold)) for fold in range(folds)]
        else:
            self.fold_of = [0] * len(self.data.items)
            self.runners = [runner(corpus.splits.get("train"))]

    def predict(self, entry: Entry) -> list[Any]:
        items = self.data.items
        predictions: dict[int, Any] = {}
        for fold, runner in enumerate(self.runners):
            held_out = [n for n, own in enumerate(self.fold_of) if own == fold]
            found = runner.prepare(entry)([items[n] for n in held_out])
            predictions.update(zip(held_out, found, strict=True))
        in_order = [predictions[n] for n in range(len(items))]
        check_predictions(self.data.task, entry.label, items, in_order)
        return in_order

    def report(self, results: list[tuple[str, list[Any]]]) -> dict[str, Any]:
        """Plain JSON, from each row's label and predictions. Rows are tested against the first."""
        rows: list[dict[str, Any]] = []
        first: Tallies | None = None
        for label, predictions in results:
            tallies = self.protocol.tallies(self.data.items, predictions, self._vocabularies)
            scores = estimates(tallies, first, self.protocol.seed)
            first = first or tallies
            rows.append({"system": label, "scores": {k: v._asdict() for k, v in scores.items()}})
            if self.data.task == "tag":
                rows[-1]["confusions"] = confusions(self.data, predictions)
        manifest = self.corpus.manifest
        return {
            "task": self.data.task,
            "corpus": self.corpus.name,
            "split": self.split,
            "items": len(self.data.items),
            "signature": self.signature(),
            "rows": rows,
            "published": manifest.published if manifest and self.split == "test" else {},
        }

    def signature(self) -> str:
        """Two reports can be compared if theirs are equal. `data` is a hash of what was scored."""
        protocol = self.protocol
        scored = [item[:2] if protocol.task == "tag" else item[1:] for item in self.data.items]
        settings = {
            "task": protocol.task,
            "corpus": self.corpus.name,
            "split": self.split,
            "folds": self.folds,
            "data": hashlib.sha256(json.dumps(scored).encode()).hexdigest()[:8],
            "words": protocol.words,
            "ratio": protocol.ratio,
            "stems": protocol.language if protocol.task != "tag" else None,
            "resamples": RESAMPLES,
            "seed": protocol.seed,
            "trk": trk.__version__,
        }
        return " ".join(f"{key}:{value}" for key, value in settings.items() if value is not None)

    def _without(self, fold: int) -> Dataset:
        pairs = zip(self.data.items, self.fold_of, strict=True)
        return self.data._replace(items=[item for item, own in pairs if own != fold])

    @cached_property
    def _vocabularies(self) -> list[set[str]] | None:
        sources: list[Callable[[], Dataset]] = [r.training for r in self.runners if r.training]
        if self.data.task != "tag" or not sources:
            return None
        words = [{word for item in read().items for word in item.words} for read in sources]
        return [words[fold] for fold in self.fold_of]


def assign_folds(data: Dataset, folds: int, seed: int) -> list[int]:
    """Each item's fold. A document stays whole; unmarked tagged text is cut into equal runs."""
    documents = [item.document if data.task == "tag" else item.text for item in data.items]
    if data.task == "tag" and len(set(documents)) < folds:
        documents = [n * folds // len(documents) for n in range(len(documents))]
    distinct = [*dict.fromkeys(documents)]
    if len(distinct) < folds:
        raise UsageError(f"{data.name} is too small for {folds} folds; {len(distinct)} at most")
    order = np.random.default_rng(seed).permutation(len(distinct)) % folds
    fold_of = dict(zip(distinct, order.tolist(), strict=True))
    return [fold_of[document] for document in documents]


def confusions(data: Dataset, predictions: list[list[str]]) -> list[dict[str, Any]]:
    mistakes = Counter(
        (gold, tag)
        for sentence, tags in zip(data.items, predictions, strict=True)
        for gold, tag in zip(sentence.tags, tags, strict=True)
        if gold != tag
    )
    commonest = mistakes.most_common(CONFUSIONS)
    return [{"gold": gold, "predicted": tag, "count": count} for (gold, tag), count in commonest]
