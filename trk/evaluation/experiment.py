"""Runs rows over a corpus, on a fixed split or by cross-validation, and compares them."""

import hashlib
import json
from functools import cached_property, partial
from typing import Any

import numpy as np

import trk
from trk.errors import UsageError
from trk.evaluation.comparison import BUNDLED, DEFAULT, Choices, Entry, entry, named_entries
from trk.evaluation.corpus import Corpus
from trk.evaluation.runner import Runner
from trk.evaluation.significance import RESAMPLES, Tallies
from trk.formats.corpora.datasets import Dataset
from trk.learning import Progress
from trk.plugins.parameters import needs_query
from trk.plugins.registry import find_weighting
from trk.tasks import FROM_RAW_TEXT, TASK_BY_NAME
from trk.tasks.base import Protocol
from trk.text.languages import language_code

# Less than this is the overlap that corpora have anyway: greetings, signatures, datelines.
MAX_SEEN_SHARE = 0.02
# Fewer documents than this are files of a corpus rather than a sample of its texts.
MIN_DOCUMENTS = 4


class Experiment:
    """With `folds` and no `split`, the whole corpus is cross-validated."""

    def __init__(
        self,
        corpus: Corpus,
        split: str | None = None,
        folds: int | None = None,
        progress: Progress | None = None,
        language: str | None = None,
        retrain: bool = False,
        **conditions: Any,
    ) -> None:
        self.corpus, self.folds = corpus, folds
        self.split = split or ("all" if folds else corpus.default_split)
        self.data = corpus.whole() if self.split == "all" else corpus.read(self.split)
        tasks, manifest = FROM_RAW_TEXT if conditions.get("raw") else TASK_BY_NAME, corpus.manifest
        if self.data.task not in tasks:
            raise UsageError(f"--raw is for the task tag, and this is {self.data.task}")
        self.task = tasks[self.data.task]
        stated = language or (manifest and manifest.language)
        code = language_code(stated) if stated else self.task.language_of(self.data.items)
        protocol = Protocol(self.task, code, language and code, **conditions)
        budget: Any = manifest and manifest.words
        self.protocol = self.task.with_budget(protocol, budget)
        runner = partial(Runner, self.protocol, refit=bool(folds) or retrain, progress=progress)
        if folds:
            self.fold_of = assign_folds(self.data, folds, self.protocol.seed)
            self.runners = [runner(partial(self._without, fold)) for fold in range(folds)]
        else:
            self.fold_of = [0] * len(self.data.items)
            self.runners = [runner(corpus.splits.get("train"))]

    def entries(self, chosen: Choices) -> list[Entry]:
        """The rows that were named, or else the papers' and trk's default."""
        named = named_entries(self.task.name, chosen)
        rows = named or self._usual_entries()
        has_queries = any(getattr(item, "query", None) for item in self.data.items)
        if has_queries and not self.task.always_queried:
            again = [row for row in named or [entry()] if not row.system]
            rows = [row for row in rows if row.system or not self._needs_query(row)]
            rows += [entry(**row.options, query=True) for row in again]
        return [*map(self.relabelled, rows)]

    def _usual_entries(self) -> list[Entry]:
        runner = self.runners[0]
        rivals = [entry(**options) for options in self.task.paper_rows]
        rows = [*(row for row in rivals if runner.training or not runner.learns(row)), entry()]
        is_retrained = not self.folds and runner.learns(entry())
        if is_retrained and self.task.bundled_suits(self.protocol, self.data.items):
            rows.append(entry(model=BUNDLED))
        return rows

    def relabelled(self, row: Entry) -> Entry:
        """A model that is trained here is not the one that users get by default."""
        name = self.task.default_weighting(row.options)
        kind = "(retrained)" if self.runners[0].learns(row) else DEFAULT
        return row._replace(label=row.label.replace(entry().label, f"{name} {kind}"))

    def leak(self, row: Entry) -> str | None:
        """Why the row's scores are no fair test, if they are not."""
        if self.runners[0].sees_answers(row):
            return "is given the answers"
        shares = [
            runner.share_seen(row, [self.data.items[n] for n in self._held_out(fold)])
            for fold, runner in enumerate(self.runners)
        ]
        seen = None if None in shares else float(np.mean(shares))  # type: ignore[arg-type]
        if self.folds and "model" in row.options and (seen is None or seen > MAX_SEEN_SHARE):
            raise UsageError(
                f"{row.label} {'may have' if seen is None else 'has'} learned from this corpus, so "
                "it cannot be cross-validated; leave out -m to train in each fold, or --folds"
            )
        if seen is None:
            return "may have seen the answers: its model does not record what it learned from"
        if seen > MAX_SEEN_SHARE:
            return f"has seen the answers: it learned from about {seen:.0%} of this text"
        return None

    @cached_property
    def resampled(self) -> list[Any]:
        """What each item is drawn with: its document, where the corpus has documents."""
        documents = self.task.documents_of(self.data.items)
        return documents if len(set(documents)) >= MIN_DOCUMENTS else [*range(len(documents))]

    def tallies(self, predictions: list[Any]) -> Tallies:
        seen = [self.runners[fold].training for fold in self.fold_of]
        return Tallies.of([*self.task.tallies(self.protocol, self.data.items, predictions, seen)])

    def predict(self, entry: Entry) -> list[Any]:
        items = self.data.items
        predictions: dict[int, Any] = {}
        for fold, runner in enumerate(self.runners):
            held_out = self._held_out(fold)
            own = [items[n] for n in held_out]
            found = self.task.checked(entry.label, own, runner.prepare(entry)(own))
            predictions.update(zip(held_out, found, strict=True))
        return [predictions[n] for n in range(len(items))]

    def signature(self) -> str:
        """Two reports can be compared if theirs are equal. `data` is a hash of what was scored."""
        protocol = self.protocol
        scored = [item[self.task.content] for item in self.data.items]
        settings = {
            "task": self.data.task,
            "corpus": self.corpus.name,
            "split": self.split,
            "folds": self.folds,
            "data": hashlib.sha256(json.dumps(scored).encode()).hexdigest()[:8],
            **self.task.settings(protocol),
            "resamples": f"{RESAMPLES}x{len(set(self.resampled))}",
            "seed": protocol.seed,
            "trk": trk.__version__,
        }
        return " ".join(f"{key}:{value}" for key, value in settings.items() if value is not None)

    def _needs_query(self, row: Entry) -> bool:
        return needs_query(find_weighting(self.task.name, row.weighting).method)

    def _held_out(self, fold: int) -> list[int]:
        return [number for number, own in enumerate(self.fold_of) if own == fold]

    def _without(self, fold: int) -> Dataset:
        pairs = zip(self.data.items, self.fold_of, strict=True)
        return self.data._replace(items=[item for item, own in pairs if own != fold])


def assign_folds(data: Dataset, folds: int, seed: int) -> list[int]:
    """Each item's fold. A document stays whole; too few documents are cut into equal runs."""
    documents = TASK_BY_NAME[data.task].documents_of(data.items)
    if len(set(documents)) < folds and TASK_BY_NAME[data.task].divisible:
        documents = [number * folds // len(documents) for number in range(len(documents))]
    distinct = [*dict.fromkeys(documents)]
    if len(distinct) < folds:
        raise UsageError(f"{data.name} is too small for {folds} folds; {len(distinct)} at most")
    order = np.random.default_rng(seed).permutation(len(distinct)) % folds
    fold_of = dict(zip(distinct, order.tolist(), strict=True))
    return [fold_of[document] for document in documents]
