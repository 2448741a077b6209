"""trk.evaluate: scores methods on a corpus, and tests each against the first."""

import os
from numbers import Real
from pathlib import Path
from typing import Any

from trk.errors import TrkError, UsageError, unknown_name
from trk.evaluation.comparison import Choices, as_list
from trk.evaluation.corpus import Corpus, open_corpus
from trk.evaluation.experiment import Experiment
from trk.evaluation.report import Report, Result
from trk.formats.corpora.datasets import DataOptions, read_text
from trk.formats.sources import source_name
from trk.learning import Progress

ROUGE_REFERENCES = ("pooled", "best")
CONDITIONS = "sentences words ratio rouge language tagger seed jobs retrain raw".split()  # noqa: SIM905


def evaluate(
    corpus: Any,
    *,
    predictions: Any = None,
    split: str | None = None,
    folds: int | None = None,
    keep_going: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> Report:
    """Score systems on a corpus: a name, a path, records, or what `load_corpus` gave.

    The options are those of the command, and one that can be repeated takes a list. `predictions`
    is files, or a dict from a label to one prediction an item. With `keep_going`, a row that fails
    is listed in the report's `failures`, and the others are still scored.
    """
    chosen, reading, conditions = sort_options(options)
    if not isinstance(corpus, Corpus):
        corpus = open_corpus(corpus, reading, progress, implied_task(chosen, conditions))
    elif given := [name for name, value in reading._asdict().items() if value is not None]:
        raise UsageError(f"{given[0]} says how a corpus is read, so give it to load_corpus")
    conditions["tagset"] = reading.tagset or corpus.tagset
    if folds is not None and not (isinstance(folds, int) and folds >= 2):
        raise UsageError(f"folds must be a whole number, at least 2, not {folds!r}")
    experiment = Experiment(corpus, split, folds, progress, **conditions)
    entries = experiment.entries(chosen) if any(chosen) or not predictions else []
    saved = _given_results(predictions, experiment, reading)
    leaks = [*map(experiment.leak, entries)]  # first, for one may be refused
    results, failures = [], []
    for number, (entry, leak) in enumerate(zip(entries, leaks, strict=True)):
        if progress:
            progress(number, len(entries))
        try:
            found = experiment.predict(entry)
            results.append(Result(entry.label, found, experiment.runners[0].learns(entry), leak))
        except TrkError as error:  # one missing tool should not waste the other rows
            if isinstance(error, UsageError) or not keep_going:
                raise
            failures.append(f"{entry.label}: {error}")
    return Report(experiment, results + saved, failures)


def sort_options(options: dict[str, Any]) -> tuple[Choices, DataOptions, dict[str, Any]]:
    """The rows, how to read the corpus, and the conditions that the rows run under."""
    chosen = Choices.taken_from(options := dict(options))
    reading = DataOptions(**{name: options.pop(name, None) for name in DataOptions._fields})
    if unknown := options.keys() - CONDITIONS:
        known = [*CONDITIONS, *Choices._fields, *DataOptions._fields]
        raise unknown_name("option", min(unknown), known)
    for name in ("sentences", "words", "ratio", "seed", "jobs"):
        if not isinstance(value := options.get(name) or 0, Real) or value < 0:
            raise UsageError(f"{name} must be one number, not negative, and not {value!r}")
    if options.get("rouge") not in (None, *ROUGE_REFERENCES):
        raise unknown_name("value of rouge", options["rouge"], ROUGE_REFERENCES)
    conditions = {name: value for name, value in options.items() if value is not None}
    return chosen, reading, conditions | {"tagset": reading.tagset}


def implied_task(chosen: Choices, conditions: dict[str, Any]) -> str | None:
    is_summary = conditions.keys() & {"sentences", "words", "ratio", "rouge"}
    return "summarize" if is_summary else "tag" if conditions.get("raw") else chosen.implied_task()


def _given_results(predictions: Any, experiment: Experiment, how: DataOptions) -> list[Result]:
    task, data = experiment.task, experiment.data
    if not isinstance(predictions, dict):
        return [
            Result(Path(name).name, task.read_predictions(text, name, data, how))
            for path in map(os.fspath, as_list(predictions))
            for name, text in [(source_name(path), read_text(path, how.encoding))]
        ]
    return [
        Result(label, task.checked(label, data.items, own)) for label, own in predictions.items()
    ]
