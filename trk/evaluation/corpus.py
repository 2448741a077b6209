"""A corpus, by name or by path, as splits that are read when asked for."""

import os
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from trk.errors import TrkError, UsageError, unknown_name
from trk.evaluation.manifests import Manifest, Split, manifests
from trk.formats.corpora import duc, published
from trk.formats.corpora.datasets import (
    DataOptions,
    Dataset,
    data_files,
    parse_dataset,
    read_dataset,
    split_files,
    split_named,
)
from trk.formats.sources import STDIN, decode, source_name
from trk.learning import Progress

AS_DETECTED = DataOptions()


class Corpus(NamedTuple):
    """`default_split` is test, unless the path named a dev file."""

    name: str
    splits: dict[str, Callable[[], Dataset]]
    manifest: Manifest | None = None
    default_split: str = "test"

    def read(self, split: str) -> Dataset:
        if split not in self.splits:
            raise UsageError(f"{self.name} has no {split} split, only {', '.join(self.splits)}")
        return self.splits[split]()

    def whole(self) -> Dataset:
        parts = [read() for read in self.splits.values()]
        return parts[0]._replace(items=[item for part in parts for item in part.items])


def open_corpus(
    spec: str, reading: DataOptions = AS_DETECTED, progress: Progress | None = None
) -> Corpus:
    """A name wins over a file of that name, which can be given as ./NAME."""
    if manifest := find_manifest(spec):
        return _declared(manifest, reading, progress)
    if spec != STDIN and not os.path.exists(spec) and not (spec and split_files(spec)):
        if re.search(r"[./\\]", spec):
            raise TrkError(f"{spec}: no such file or folder")
        raise unknown_name("corpus", spec, manifests())
    return _at_path(Path(source_name(spec)).resolve().name, spec, reading)


def find_manifest(spec: str) -> Manifest | None:
    return Manifest.load(Path(spec)) if spec.endswith(".toml") else manifests().get(spec.lower())


def _at_path(name: str, spec: str, reading: DataOptions) -> Corpus:
    path = Path(spec)
    if duc.is_duc(path):
        _check_task(name, ["summarize"], reading)
        dataset = Dataset(name, "summarize", duc.read_duc(path, reading.encoding))
        return Corpus(name, {"test": lambda: dataset})
    files = split_files(spec) or {"test": data_files(spec)}
    splits = {split: cache(partial(read_dataset, name, files[split], reading)) for split in files}
    named_dev = "dev" in files and split_named(path.name) == "dev"
    return Corpus(name, {**splits}, None, "dev" if named_dev else "test")


def _declared(manifest: Manifest, reading: DataOptions, progress: Progress | None) -> Corpus:
    _check_task(manifest.name, manifest.tasks, reading)
    task = reading.task or ("tag" if reading.tagset or reading.column else None)
    reading = reading._replace(task=task if task in manifest.tasks else manifest.tasks[0])
    if path := manifest.paths.get(reading.task or ""):
        corpus = _at_path(manifest.name, str(manifest.folder / path), reading)
        return corpus._replace(manifest=manifest)
    read = partial(_read_part, manifest, reading, progress)
    splits = {split: cache(partial(read, part)) for split, part in manifest.splits.items()}
    return Corpus(manifest.name, {**splits}, manifest)


def _check_task(name: str, tasks: list[str], reading: DataOptions) -> None:
    if reading.task not in (None, *tasks):
        raise UsageError(f"{name} is a corpus for {' and '.join(tasks)}, not for {reading.task}")


def _read_part(
    manifest: Manifest, reading: DataOptions, progress: Progress | None, part: Split
) -> Dataset:
    data = manifest.downloads[part.file].read(progress)
    files = published.members(data, part.members) if part.members else [(part.file, data)]
    if reader := published.READERS.get(manifest.reader or ""):
        examples = [example for _, content in files for example in reader(content)]
        dataset = Dataset(manifest.name, manifest.tasks[0], examples)
    else:
        texts = ((name, decode(content, name, "utf-8")) for name, content in files)
        dataset = parse_dataset(manifest.name, texts, reading._replace(layout=manifest.reader))
    items = [item for item in dataset.items if _belongs(item, part)]
    if not items:
        raise TrkError(f"{manifest.name}: the manifest selects nothing from {part.file}")
    return dataset._replace(items=items)


def _belongs(item: Any, part: Split) -> bool:
    name = item.document if hasattr(item, "document") else item.id
    if part.without and re.fullmatch(part.without, name):
        return False
    return not part.only or bool(re.fullmatch(part.only, name))
