"""Trains a model for whichever task the data is for."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from trk.errors import TrkError, UsageError, unknown_name
from trk.formats.corpora.datasets import (
    DataOptions,
    Dataset,
    data_files,
    dataset_in_memory,
    read_dataset,
    split_files,
    split_named,
)
from trk.formats.corpora.fingerprints import fingerprints
from trk.formats.model import Model, PathLike, as_model
from trk.formats.sources import source_name
from trk.learning import DEFAULT_WEIGHTING, Progress
from trk.plugins.methods import TASKS, Weighting
from trk.tasks import TASK_BY_NAME


def train(
    data: PathLike | Iterable[Any],
    *,
    task: str | None = None,
    weighting: str | Weighting = DEFAULT_WEIGHTING,
    layers: str | Sequence[str] | None = None,
    dev: PathLike | Iterable[Any] | None = None,
    start: Model | PathLike | None = None,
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

    For a tagger, `layers` narrows what is learned, `start` is a model to continue, and `dev` is
    held-out data that calibrates the confidences: by default, the dev split beside the data.
    """
    if task not in (None, *TASKS):
        raise unknown_name("task", str(task), TASKS)
    if seed < 0:
        raise UsageError(f"seed must be 0 or more, not {seed}")
    sources, options = _listed(data), DataOptions(task, **reading)
    datasets = _datasets(sources, options)
    first = datasets[0]
    for other in datasets:
        if other.task != first.task:
            raise TrkError(f"{first.name} is for {first.task}, but {other.name} for {other.task}")
    learner = TASK_BY_NAME[first.task]
    if tagger is not None and "tagger" not in learner.own_options:
        raise UsageError("a tagger is used only in training for keywords")
    own: dict[str, Any] = {"tagger": tagger} if tagger else {}
    earlier = start and as_model(start, "tag")
    if learner.retrains:
        held_out = _dev_files(sources) or None if dev is None else _listed(dev)
        dev_items = held_out and [x for part in _datasets(held_out, options) for x in part.items]
        own |= {"layers": layers, "dev": dev_items, "start": earlier}
    elif any(option is not None for option in (layers, dev, start)):
        raise UsageError("layers, dev data and a model to continue are only for the task tag")
    if earlier and weighting == DEFAULT_WEIGHTING:
        weighting = earlier.weighting
    model = learner.train(
        datasets, language, weighting=weighting, seed=seed, progress=progress, **own
    )
    about: dict[str, Any] = {
        "data": [part.name for part in datasets],
        "seen": fingerprints(datasets),
    }
    if earlier:
        about = {key: earlier.about.get(key, []) + value for key, value in about.items()}
    about |= {"tagset": reading["tagset"]} if reading.get("tagset") else {}
    return model._replace(about=model.about | about)


def _listed(data: PathLike | Iterable[Any]) -> list[Any]:
    return [data] if isinstance(data, str | os.PathLike | Dataset) else list(data)


def _dev_files(sources: list[Any]) -> list[PathLike]:
    """The dev split of each folder, or beside each train file; unless it is trained on."""
    paths = [Path(source).resolve() for source in sources if isinstance(source, str | os.PathLike)]
    splits = [
        split_files(path) for path in paths if path.is_dir() or split_named(path.name) == "train"
    ]
    found = [file for own in splits if "train" in own for file in own.get("dev", [])]
    return [file for file in dict.fromkeys(found) if file not in paths]


def _datasets(items: list[Any], reading: DataOptions) -> list[Dataset]:
    if not items:
        raise TrkError("there is no data to train on")
    if all(isinstance(item, str | os.PathLike | Dataset) for item in items):
        return [item if isinstance(item, Dataset) else _read(item, reading) for item in items]
    return [dataset_in_memory(items, reading)]


def _read(path: PathLike, reading: DataOptions) -> Dataset:
    """Of a folder with splits, only the train split."""
    files = Path(path).is_dir() and split_files(path).get("train")
    return read_dataset(Path(source_name(path)).resolve().name, files or data_files(path), reading)
