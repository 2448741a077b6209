"""A corpus, by name or by path, as splits that are read when asked for."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from trk.errors import TrkError, UsageError, unknown_name
from trk.evaluation.manifests import Manifest, Split, manifests
from trk.formats.corpora import duc, published
from trk.formats.corpora.datasets import (
    IN_MEMORY,
    DataOptions,
    Dataset,
    data_files,
    dataset_in_memory,
    parse_text,
    read_dataset,
    split_files,
    split_named,
)
from trk.formats.sources import STDIN, PathLike, decode, source_name
from trk.learning import Progress
from trk.tasks import TASK_BY_NAME

AS_DETECTED = DataOptions()


class Corpus(NamedTuple):
    """`default_split` is test, unless the path named a dev file."""

    name: str
    splits: dict[str, Callable[[], Dataset]]
    manifest: Manifest | None = None
    default_split: str = "test"
    tagset: str | None = None

    def read(self, split: str) -> Dataset:
        if split not in self.splits:
            raise UsageError(f"{self.name} has no {split} split, only {', '.join(self.splits)}")
        return self.splits[split]()

    def items(self, split: str | None = None) -> list[Any]:
        """A split's sentences, with `words` and `tags`, or its texts, with `text` and `answers`."""
        return self.read(split or self.default_split).items

    def whole(self) -> Dataset:
        parts = [read() for read in self.splits.values()]
        return parts[0]._replace(items=[item for part in parts for item in part.items])


def load_corpus(data: PathLike | Iterable[Any], **options: Any) -> Corpus:
    """A corpus by name or path, or from records or tagged sentences, which are its test split.

    The options say how to read it: `task`, `layout`, `tagset`, `column`, `encoding`, `field` and
    `answer_field`.
    """
    if unknown := options.keys() - DataOptions._fields:
        raise unknown_name("option", min(unknown), DataOptions._fields)
    return open_corpus(data, DataOptions(**options))._replace(tagset=options.get("tagset"))


def open_corpus(
    given: Any,
    reading: DataOptions = AS_DETECTED,
    progress: Progress | None = None,
    implied: str | None = None,
) -> Corpus:
    """A name wins over a file of that name, which can be given as ./NAME.

    `implied` is the task whose methods were named, which may serve more than one kind of data.
    """
    if reading.task not in (None, *TASK_BY_NAME):
        raise unknown_name("task", str(reading.task), TASK_BY_NAME)
    if isinstance(given, str) and (manifest := find_manifest(given)):
        return _declared(manifest, reading, progress, implied)
    reading = reading._replace(task=reading.task or implied)
    if isinstance(given, dict):
        splits = {name: open_corpus(items, reading).read("test") for name, items in given.items()}
        return Corpus(IN_MEMORY, {name: partial(splits.__getitem__, name) for name in splits})
    if not isinstance(given, str | os.PathLike):
        dataset = dataset_in_memory(given, reading)
        return Corpus(IN_MEMORY, {"test": lambda: dataset})
    if (spec := os.fspath(given)).endswith(".toml"):
        return _declared(Manifest.load(Path(spec)), reading, progress, implied)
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


def _declared(
    manifest: Manifest, reading: DataOptions, progress: Progress | None, implied: str | None
) -> Corpus:
    implied = implied or ("tag" if reading.tagset or reading.column else None)
    suited = [task for task in manifest.tasks if TASK_BY_NAME[task].name == implied]
    reading = reading._replace(task=reading.task or next(iter(suited or manifest.tasks)))
    _check_task(manifest.name, manifest.tasks, reading)
    manifest = manifest.for_task(str(reading.task))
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
    items: list[Any] = []
    for name, content in files:
        if reader := published.READERS.get(str(manifest.reader)):
            items += reader(content)
        else:
            layout: Any = manifest.reader
            items += parse_text(
                name, decode(content, name, "utf-8"), reading._replace(layout=layout)
            )[1]
    items = [item for item in items if _belongs(item, part)]
    if not items:
        raise TrkError(f"{manifest.name}: the manifest selects nothing from {part.file}")
    return Dataset(manifest.name, str(reading.task), items)


def _belongs(item: Any, part: Split) -> bool:
    name = item.document if hasattr(item, "document") else item.id
    if part.without and re.fullmatch(part.without, name):
        return False
    return not part.only or bool(re.fullmatch(part.only, name))
