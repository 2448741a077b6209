"""Labelled data for any task, and the files that make up its splits."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from trk.errors import TrkError
from trk.formats.corpora.examples import examples_in, records_in
from trk.formats.corpora.tagged import EXTENSIONS, extension, parse_tagged
from trk.formats.sources import PathLike, decode, open_source, source_name

SPLITS = ("train", "dev", "test")
JSON_LINES = (".jsonl", ".ndjson")
# The usual split of the Wall Street Journal for tagging (Collins 2002).
WSJ_SECTIONS = {"train": range(19), "dev": range(19, 22), "test": range(22, 25)}
_SPLIT = re.compile(r"(?<![^._-])(train|dev|test)(?![^.])", re.IGNORECASE)
_WSJ_FILE = re.compile(r"wsj_(\d\d)\d\d\.mrg", re.IGNORECASE)
_NOT_DATA = re.compile(r"\.|readme|licen[cs]e|.*\.(md|xml|pdf|trk|log)$", re.IGNORECASE)


class DataOptions(NamedTuple):
    """What the user said about the data. The rest is detected."""

    task: str | None = None
    layout: str | None = None
    tagset: str | None = None
    column: int | None = None
    encoding: str | None = None


class Dataset(NamedTuple):
    """`items` are TaggedSentences for the task tag, and otherwise Examples."""

    name: str
    task: str
    items: list[Any]


def read_dataset(name: str, files: Iterable[PathLike], reading: DataOptions) -> Dataset:
    texts = ((source_name(file), read_text(file, reading.encoding)) for file in files)
    return parse_dataset(name, texts, reading)


def read_text(path: PathLike, encoding: str | None = None) -> str:
    with open_source(path) as stream:
        return decode(stream.read(), source_name(path), encoding)


def parse_dataset(name: str, texts: Iterable[tuple[str, str]], reading: DataOptions) -> Dataset:
    """One data set from the (name, text) of each of its files."""
    task, layout, tagset, column, _ = reading
    items: list[Any] = []
    for file, text in texts:
        if layout == "jsonl" or (layout is None and is_json_lines(file, text)):
            task, examples = examples_in(records_in(text, file), task)
            items += examples
        elif text.strip():
            if task not in (None, "tag"):
                raise TrkError(f"{file}: not JSON Lines, which the task {task} needs")
            task = "tag"
            items += parse_tagged(text, file, layout, tagset, column)
    if task is None or not items:
        raise TrkError(f"{name}: it holds no tagged sentences and no records")
    return Dataset(name, task, items)


def is_json_lines(name: str, text: str) -> bool:
    return extension(name) in JSON_LINES or bool(re.match(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:', text))


def data_files(path: PathLike) -> list[PathLike]:
    """A file itself, or those of a folder that may hold data. Known extensions rule out others."""
    if not Path(path).is_dir():
        return [path]
    files = [
        file
        for file in sorted(Path(path).rglob("*"))
        if file.is_file() and not any(map(_NOT_DATA.match, file.relative_to(path).parts))
    ]
    return [file for file in files if extension(file) in (*EXTENSIONS, *JSON_LINES)] or [*files]


def split_files(path: PathLike) -> dict[str, list[PathLike]]:
    """The files of each split, or nothing if `path` is neither split nor one of such siblings."""
    path = Path(path)
    found: dict[str | None, list[PathLike]] = {}
    if path.is_dir():
        files = [*map(Path, data_files(path))]
        if any(_WSJ_FILE.match(file.name) for file in files):
            files = [file for file in files if _WSJ_FILE.match(file.name)]
        for file in files:
            splits = filter(None, map(split_named, reversed(file.relative_to(path).parts)))
            found.setdefault(next(splits, None), []).append(file)
    else:
        for file in _siblings(path):
            found.setdefault(split_named(file.name), []).append(file)
    by_split = {split: found[split] for split in SPLITS if split in found}
    return by_split if len(by_split) > 1 or not path.exists() else {}


def split_named(name: str) -> str | None:
    """The split that a name like cnn.dev.jsonl, en_ewt-ud-test.conllu or wsj_2301.mrg shows."""
    if wsj := _WSJ_FILE.match(name):
        return next((split for split, own in WSJ_SECTIONS.items() if int(wsj[1]) in own), None)
    return found[-1].lower() if (found := _SPLIT.findall(name)) else None


def _siblings(path: Path) -> list[Path]:
    """The files named as `path` but for the split. NAME and NAME.EXT stand for NAME.SPLIT.EXT."""
    if not path.parent.is_dir():
        return []
    siblings = []
    for file in sorted(path.parent.iterdir()):
        if marks := [*_SPLIT.finditer(file.name)]:
            before, after = file.name[: marks[-1].start()], file.name[marks[-1].end() :]
            names = [before + split + after for split in SPLITS]
            if not path.exists():
                names = [before[:-1], before[:-1] + after]
            if path.name.lower() in map(str.lower, names):
                siblings.append(file)
    return siblings
