"""Runs rows over a corpus, on a fixed split or by cross-validation, and compares them."""

import hashlib
import json
from functools import partial
from typing import Any

import numpy as np

import trk
from trk.errors import UsageError
from trk.evaluation.comparison import Choices, Entry, entry, named_entries
from trk.evaluation.corpus import Corpus
from trk.evaluation.runner import Runner, check_predictions
from trk.evaluation.significance import RESAMPLES, Tallies, estimates
from trk.formats.corpora.datasets import DataOptions, Dataset, read_text
from trk.formats.sources import source_name
from trk.learning import Progress
from trk.tasks import TASK_BY_NAME
from trk.tasks.base import Protocol
from trk.text.languages import language_code


class Experiment:
    """With `folds` and no `split`, the whole corpus is cross-validated."""

    def __init__(
        self,
        corpus: Corpus,
        split: str | None = None,
        folds: int | None = None,
        progress: Progress | None = None,
        language: str | None = None,
        **conditions: Any,
    ) -> None:
        self.corpus, self.folds = corpus, folds
        self.split = split or ("all" if folds else corpus.default_split)
        self.data = corpus.whole() if self.split == "all" else corpus.read(self.split)
        self.task, manifest = TASK_BY_NAME[self.data.task], corpus.manifest
        stated = language or (manifest and manifest.language)
        code = language_code(stated) if stated else self.task.language_of(self.data.items)
        protocol = Protocol(self.task, code, language and code, **conditions)
        self.protocol = self.task.with_budget(protocol, manifest.words if manifest else None)
        runner = partial(Runner, self.protocol, refit=bool(folds), progress=progress)
        if folds:
            self.fold_of = assign_folds(self.data, folds, self.protocol.seed)
            self.runners = [runner(partial(self._without, fold)) for fold in range(folds)]
        else:
            self.fold_of = [0] * len(self.data.items)
            self.runners = [runner(corpus.splits.get("train"))]

    def entries(self, chosen: Choices) -> list[Entry]:
        """The rows that were named, or else the papers' and trk's default."""
        named, runner = named_entries(self.task.name, chosen), self.runners[0]
        rivals = [entry(**options) for options in self.task.paper_rows]
        rows = named or [
            *(row for row in rivals if runner.training or not runner.learns(row)),
            entry(),
        ]
        if any(getattr(item, "query", None) for item in self.data.items):
            own = [row for row in named or rows[-1:] if not row.system]
            rows += [entry(**row.options, query=True) for row in own]
        return rows

    def read_predictions(self, path: str, how: DataOptions) -> list[Any]:
        text = read_text(path, how.encoding)
        return self.task.read_predictions(text, source_name(path), self.data, how)

    def tallies(self, predictions: list[Any]) -> Tallies:
        seen = [self.runners[fold].training for fold in self.fold_of]
        return Tallies.of([*self.task.tallies(self.protocol, self.data.items, predictions, seen)])

    def predict(self, entry: Entry) -> list[Any]:
        items = self.data.items
        predictions: dict[int, Any] = {}
        for fold, runner in enumerate(self.runners):
            held_out = [n for n, own in enumerate(self.fold_of) if own == fold]
            found = runner.prepare(entry)([items[n] for n in held_out])
            predictions.update(zip(held_out, found, strict=True))
        in_order = [predictions[n] for n in range(len(items))]
        check_predictions(self.task, entry.label, items, in_order)
        return in_order

    def report(self, results: list[tuple[str, list[Any]]]) -> dict[str, Any]:
        """Plain JSON, from each row's label and predictions. Rows are tested against the first."""
        rows: list[dict[str, Any]] = []
        first: Tallies | None = None
        for label, predictions in results:
            tallies = self.tallies(predictions)
            scores = estimates(tallies, first, self.protocol.seed)
            first = first or tallies
            rows.append({"system": label, "scores": {k: v._asdict() for k, v in scores.items()}})
            rows[-1] |= self.task.details(self.data.items, predictions)
        manifest = self.corpus.manifest
        return {
            "task": self.data.task,
            "corpus": self.corpus.name,
            "split": self.split,
            "items": len(self.data.items),
            "unit": self.task.unit,
            "signature": self.signature(),
            "rows": rows,
            "published": manifest.published if manifest and self.split == "test" else {},
        }

    def signature(self) -> str:
        """Two reports can be compared if theirs are equal. `data` is a hash of what was scored."""
        protocol = self.protocol
        scored = [item[self.task.content] for item in self.data.items]
        settings = {
            "task": self.task.name,
            "corpus": self.corpus.name,
            "split": self.split,
            "folds": self.folds,
            "data": hashlib.sha256(json.dumps(scored).encode()).hexdigest()[:8],
            "words": protocol.words,
            "ratio": protocol.ratio,
            "stems": protocol.language if self.task.stemmed else None,
            "resamples": RESAMPLES,
            "seed": protocol.seed,
            "trk": trk.__version__,
        }
        return " ".join(f"{key}:{value}" for key, value in settings.items() if value is not None)

    def _without(self, fold: int) -> Dataset:
        pairs = zip(self.data.items, self.fold_of, strict=True)
        return self.data._replace(items=[item for item, own in pairs if own != fold])


def assign_folds(data: Dataset, folds: int, seed: int) -> list[int]:
    """Each item's fold. A document stays whole."""
    documents = TASK_BY_NAME[data.task].documents_of(data.items, folds)
    distinct = [*dict.fromkeys(documents)]
    if len(distinct) < folds:
        raise UsageError(f"{data.name} is too small for {folds} folds; {len(distinct)} at most")
    order = np.random.default_rng(seed).permutation(len(distinct)) % folds
    fold_of = dict(zip(distinct, order.tolist(), strict=True))
    return [fold_of[document] for document in documents]
