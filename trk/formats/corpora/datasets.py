"""Labelled data for any task, and the files that make up its splits."""

import json
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from trk.errors import TrkError, UsageError
from trk.formats.corpora.examples import (
    ANSWER_FIELDS,
    TOKENS,
    LabelledText,
    examples_in,
    is_strings,
    numbered_records,
    records_in,
)
from trk.formats.corpora.tagged import EXTENSIONS, TaggedSentence, extension, parse_tagged
from trk.formats.reading import read_rows
from trk.formats.sources import PathLike, decode, open_source, source_name

IN_MEMORY = "data in memory"
SPLITS = ("train", "dev", "test")
JSON_LINES = (".jsonl", ".ndjson")
TABLES = (".csv", ".tsv")
RECORD_LAYOUTS = ("csv", "json", "parquet")
# The usual split of the Wall Street Journal for tagging (Collins 2002).
WSJ_SECTIONS = {"train": range(19), "dev": range(19, 22), "test": range(22, 25)}
# A split's name may be followed by that of a shard, as on the Hugging Face Hub.
_SPLIT = re.compile(r"(?i)(?<![^._-])(train|dev|val(?:id|idation)?|test)(?=$|\.|-\d+-of-\d+)")
HEADER_CHARACTERS = 1000
_WSJ_FILE = re.compile(r"wsj_(\d\d)\d\d\.mrg", re.IGNORECASE)
_NOT_DATA = re.compile(r"\.|readme|licen[cs]e|.*\.(md|xml|pdf|trk|log)$", re.IGNORECASE)


class DataOptions(NamedTuple):
    """What the user said about the data. The rest is detected."""

    task: str | None = None
    layout: str | None = None
    tagset: str | None = None
    column: int | None = None
    encoding: str | None = None
    field: str | None = None
    answer_field: str | None = None


class Dataset(NamedTuple):
    """`task` is a key of ANSWER_FIELDS. `items` are TaggedSentences, or else LabelledTexts."""

    name: str
    task: str
    items: list[Any]


def read_dataset(name: str, files: Iterable[PathLike], reading: DataOptions) -> Dataset:
    """One data set from files. The first decides the task, if none is given."""
    items: list[Any] = []
    for file in files:
        task, found = _read_file(file, reading)
        items += found
        reading = reading._replace(task=task)
    return _checked(name, reading.task, items)


def _read_file(file: PathLike, reading: DataOptions) -> tuple[str | None, list[Any]]:
    name, layout = source_name(file), reading.layout
    if layout not in RECORD_LAYOUTS and (layout or extension(name) != ".parquet"):
        text = read_text(file, reading.encoding)
        if not _holds_records(name, text, reading):
            return parse_text(name, text, reading)
    read = partial(read_rows, file, layout if layout in RECORD_LAYOUTS else None, reading.encoding)
    try:
        rows = [*read(reading.field)]
    except TrkError as error:
        try:  # a table of tagged words has no column of text
            rows = [*read(reading.field or TOKENS)]
        except TrkError:
            raise error from None
    return examples_in(numbered_records(rows), reading.task, reading.field, reading.answer_field)


def _holds_records(name: str, text: str, reading: DataOptions) -> bool:
    """Whether it is a JSON array, or a table with a record in each row and not a tagged word."""
    if extension(name) == ".json":
        return reading.layout is None
    if extension(name) not in TABLES or reading.layout not in (None, "tsv"):
        return False
    if reading.field or reading.answer_field or reading.task not in (None, "tag"):
        return True
    opening = text[:HEADER_CHARACTERS]
    heads = {head.strip(' "').lower() for head in re.split(r"[,;\t\r\n]", opening)}
    has_answers = any(names[0] in heads for task, names in ANSWER_FIELDS.items() if task != "tag")
    has_lists = TOKENS in heads and re.search(r"""\[['"]""", opening)
    return bool(has_lists or (has_answers and "text" in heads))


def read_text(path: PathLike, encoding: str | None = None) -> str:
    with open_source(path) as stream:
        return decode(stream.read(), source_name(path), encoding)


def parse_text(name: str, text: str, reading: DataOptions) -> tuple[str | None, list[Any]]:
    """The task and the items of JSON Lines, or of a layout of tagged words."""
    task, layout, tagset, column, _, field, answer_field = reading
    if layout == "jsonl" or (layout is None and is_json_lines(name, text)):
        return examples_in(records_in(text, name), task, field, answer_field)
    if not text.strip():
        return task, []
    if task not in (None, "tag") or field or answer_field:
        raise TrkError(f"{name}: it holds no records; give JSON Lines, CSV or Parquet")
    return "tag", parse_tagged(text, name, layout, tagset, column)


def dataset_in_memory(given: Any, reading: DataOptions) -> Dataset:
    """From a data frame, dicts, the items of a corpus, or tagged sentences in either usual form."""
    is_frame = hasattr(given, "to_json")  # JSON turns its arrays into lists, and NaN into None
    items = json.loads(given.to_json(orient="records")) if is_frame else list(given)
    if items and all(isinstance(item, TaggedSentence) for item in items):
        return _checked(IN_MEMORY, "tag", items)
    if all(isinstance(item, dict) for item in items):
        records = numbered_records((f"record {n}", item) for n, item in enumerate(items, 1))
        found = examples_in(records, reading.task, reading.field, reading.answer_field)
        return _checked(IN_MEMORY, *found)
    if all(isinstance(item, LabelledText) for item in items):
        if reading.task is None:
            raise UsageError("say with task= what the answers of these items are")
        return _checked(IN_MEMORY, reading.task, items)
    if reading.task not in (None, "tag"):
        raise UsageError(f"the task {reading.task} needs files or dicts")
    return _checked(IN_MEMORY, "tag", [_sentence(item, n) for n, item in enumerate(items, 1)])


def _sentence(item: Any, number: int) -> TaggedSentence:
    if isinstance(item, list) and all(isinstance(p, tuple) and len(p) == 2 for p in item):
        item = [word for word, _ in item], [tag for _, tag in item]
    if not (isinstance(item, list | tuple) and len(item) >= 2 and all(map(is_strings, item[:2]))):
        raise TrkError(f"sentence {number} must be (words, tags), or a list of (word, tag) tuples")
    return TaggedSentence(list(item[0]), list(item[1]))


def _checked(name: str, task: str | None, items: list[Any]) -> Dataset:
    if task is None or not items:
        raise TrkError(f"{name}: it holds no tagged sentences and no records")
    if not any(getattr(item, "text", True) for item in items):
        raise TrkError(f"{name}: every text is empty; is --field the right one?")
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
    return [
        file for file in files if extension(file) in (*EXTENSIONS, *JSON_LINES, *TABLES, ".parquet")
    ] or [*files]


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
    found = _SPLIT.findall(name.lower())
    return ("dev" if found[-1].startswith("val") else found[-1]) if found else None


def _siblings(path: Path) -> list[Path]:
    """The files named as `path` but for the split. NAME and NAME.EXT stand for NAME.SPLIT.EXT."""
    if not path.parent.is_dir():
        return []
    siblings = []
    for file in sorted(path.parent.iterdir()):
        if marks := [*_SPLIT.finditer(file.name)]:
            before, after = file.name[: marks[-1].start()], file.name[marks[-1].end() :]
            names = [before + split + after for split in (*SPLITS, "val", "valid", "validation")]
            if not path.exists():
                names = [before[:-1], before[:-1] + after]
            if path.name.lower() in map(str.lower, names):
                siblings.append(file)
    return siblings
