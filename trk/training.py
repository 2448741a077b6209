"""Trains a model for whichever task the data is for."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from trk.errors import TrkError, UsageError, unknown_name
from trk.formats.corpora.datasets import DataOptions, Dataset, data_files, read_dataset, split_files
from trk.formats.corpora.examples import examples_in, is_strings
from trk.formats.corpora.fingerprints import fingerprints
from trk.formats.corpora.tagged import TaggedSentence
from trk.formats.model import Model, PathLike
from trk.formats.sources import source_name
from trk.learning import DEFAULT_WEIGHTING, Progress
from trk.plugins.methods import TASKS, Weighting
from trk.tasks import TASK_BY_NAME

IN_MEMORY = "data in memory"


def train(
    data: PathLike | Iterable[Any],
    *,
    task: str | None = None,
    weighting: str | Weighting = DEFAULT_WEIGHTING,
    language: str | None = None,
    tagger: Model | PathLike | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    **reading: Any,
) -> Model:
    """Fit a weighting. Keep the result with `save`, or pass it as `model`.

    `data` is a file or folder, or a list: of those, of records as in JSON Lines, or of tagged
    sentences, each either (words, tags) or a list of (word, tag) tuples. `reading` says
    how files are read: `layout`, `tagset`, `column` and the other fields of `DataOptions`.
    """
    if task not in (None, *TASKS):
        raise unknown_name("task", str(task), TASKS)
    if seed < 0:
        raise UsageError(f"seed must be 0 or more, not {seed}")
    datasets = _datasets(data, DataOptions(task, **reading))
    first = datasets[0]
    for other in datasets:
        if other.task != first.task:
            raise TrkError(f"{first.name} is for {first.task}, but {other.name} for {other.task}")
    learner = TASK_BY_NAME[first.task]
    if tagger is not None and "tagger" not in learner.own_options:
        raise UsageError("a tagger is used only in training for keywords")
    own = {"tagger": tagger} if tagger else {}
    model = learner.train(
        datasets, language, weighting=weighting, seed=seed, progress=progress, **own
    )
    about: dict[str, Any] = {
        "data": [part.name for part in datasets],
        "seen": fingerprints(datasets),
    }
    about |= {"tagset": reading["tagset"]} if reading.get("tagset") else {}
    return model._replace(about=model.about | about)


def _datasets(data: PathLike | Iterable[Any], reading: DataOptions) -> list[Dataset]:
    items = [data] if isinstance(data, str | os.PathLike | Dataset) else list(data)
    if not items:
        raise TrkError("there is no data to train on")
    if all(isinstance(item, str | os.PathLike | Dataset) for item in items):
        return [item if isinstance(item, Dataset) else _read(item, reading) for item in items]
    if all(isinstance(item, dict) for item in items):
        records: Any = ((f"record {n}", str(n), record) for n, record in enumerate(items, 1))
        task, examples = examples_in(records, reading.task)
        return [Dataset(IN_MEMORY, str(task), examples)]
    if reading.task not in (None, "tag"):
        raise UsageError(f"the task {reading.task} learns from files or from dicts")
    return [Dataset(IN_MEMORY, "tag", [_sentence(item, n) for n, item in enumerate(items, 1)])]


def _read(path: PathLike, reading: DataOptions) -> Dataset:
    """Of a folder with splits, only the train split."""
    files = Path(path).is_dir() and split_files(path).get("train")
    return read_dataset(Path(source_name(path)).resolve().name, files or data_files(path), reading)


def _sentence(item: Any, number: int) -> TaggedSentence:
    if isinstance(item, list) and all(isinstance(p, tuple) and len(p) == 2 for p in item):
        item = [word for word, _ in item], [tag for _, tag in item]
    if not (isinstance(item, list | tuple) and len(item) >= 2 and all(map(is_strings, item[:2]))):
        raise TrkError(f"sentence {number} must be (words, tags), or a list of (word, tag) tuples")
    return TaggedSentence(list(item[0]), list(item[1]))
