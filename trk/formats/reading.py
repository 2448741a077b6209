"""From the files and folders that a user names to documents, for the commands and for Python."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from trk.errors import TrkError, UsageError
from trk.formats.chunks import Chunk, InputOptions, named_format, read_batches
from trk.formats.records import TEXT_FIELD, parse, placed_items
from trk.formats.sources import STDIN, PathLike, check_encoding, source_name
from trk.text.documents import Text, as_text

Given = str | Text | os.PathLike[str] | Sequence[str | Text | os.PathLike[str]]
# What systems and editors leave in a folder: .git, Word's lock files, a Mac's archive notes.
_NOT_DOCUMENTS = (".", "~$", "__MACOSX")


class InputFiles:
    """The files behind some paths, with each folder's in order of their names.

    `skipped` counts, by extension, the files in folders that no reader knows. An option that
    applies to none of the inputs is a UsageError: --encoding, --field, and any that
    `needs_records`.
    """

    def __init__(
        self, paths: Sequence[str], reading: InputOptions, needs_records: str | None = None
    ) -> None:
        if paths.count(STDIN) > 1:
            raise UsageError("stdin can be read only once; give one `-`")
        if reading.encoding is not None:
            check_encoding(reading.encoding)
        if reading.format is not None:
            reading.reader(reading.format)
        elif reading.field is not None:
            # With a field, a .tsv file is a table, whatever else the command takes it for.
            reading = reading._replace(extensions={**reading.extensions, ".tsv": "csv"})
        self.reading = reading
        self.needs_records = needs_records if reading.field is None else "--field"
        self.skipped: Counter[str] = Counter()
        self.faults: list[TrkError] = []
        self.files = [file for path in paths for file in self._files(path)]
        self.is_one_file = self.files == list(paths) and len(paths) == 1

    def batches(self) -> Iterator[list[Chunk | TrkError]]:
        kinds = [named_format(file, self.reading) for file in self.files]
        if self.reading.field and not self.reading.format:  # a .txt file may hold a table
            kinds = [None if kind == "text" else kind for kind in kinds]
        if kinds and None not in kinds:
            self._check_options({kind for kind in kinds if kind}, self.files[0])
        return self._batches({kind for kind in kinds if kind})

    def _batches(self, kinds: set[str]) -> Iterator[list[Chunk | TrkError]]:
        if self.faults:
            yield [*self.faults]
        for batch in read_batches(self.files, self.reading):
            for chunk in batch:
                if isinstance(chunk, Chunk) and chunk.format not in kinds and chunk.data:
                    kinds.add(chunk.format)
                    self._check_options(kinds, chunk.path, chunk.format)
            yield batch

    def _check_options(self, kinds: set[str], path: str, kind: str | None = None) -> None:
        readers = [self.reading.reader(kind) for kind in kinds]
        read_as = f"{source_name(path)} is read as {kind or named_format(path, self.reading)}"
        if self.needs_records and not any(reader.records for reader in readers):
            raise UsageError(
                f"{self.needs_records} is for JSON and tables, but {read_as}; "
                "leave it out, or give --from, such as csv or jsonl"
            )
        if self.reading.encoding and all(reader.binary for reader in readers):
            raise UsageError(f"--encoding is for text files, but {read_as}; leave it out")

    def _files(self, path: str) -> list[str]:
        if path == STDIN or not os.path.isdir(path):
            return [path]
        files = []
        for file in self._walk(path):
            if named_format(file, self.reading):
                files.append(file)
            else:
                self.skipped[os.path.splitext(file)[1].lower() or "no extension"] += 1
        if not files:
            self.faults.append(
                TrkError(f"{source_name(path)}: no file of a known kind in it; try --from")
            )
        return files

    def _walk(self, top: str) -> list[str]:
        def note(error: OSError) -> None:
            name = source_name(error.filename)
            self.faults.append(TrkError(f"{name}: cannot read it: {error.strerror}"))

        files: list[str] = []
        for folder, folders, names in os.walk(top, onerror=note):
            folders[:] = sorted(name for name in folders if not name.startswith(_NOT_DOCUMENTS))
            paths = [os.path.join(folder, n) for n in names if not n.startswith(_NOT_DOCUMENTS)]
            files += filter(_is_input, paths)
        return sorted(files, key=lambda file: file.split(os.sep))

    def skipped_note(self) -> str | None:
        if not (count := self.skipped.total()):
            return None
        kinds = ", ".join(kind for kind, _ in self.skipped.most_common(8))
        return f"skipped {count} {'files' if count > 1 else 'file'} of unknown kind ({kinds})"


def _is_input(path: str) -> bool:
    """Not a pipe, which would be waited on, nor the file that the output goes to."""
    with suppress(OSError):
        return os.path.isfile(path) and not os.path.samestat(os.stat(path), os.fstat(1))
    return True


def read(
    path: PathLike,
    *,
    format: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
) -> list[Text]:
    """The documents of a file or a folder, as the commands read them with these options.

    Raises a TrkError at the first that cannot be read.
    """
    return list(_documents(path, InputOptions(format, encoding, field)))


def _documents(path: PathLike, reading: InputOptions) -> Iterator[Text]:
    for chunk in _chunks(path, reading):
        for record in parse(chunk, reading.field):
            if isinstance(record, TrkError):
                raise record
            yield record.text._replace(fields=record.fields)


def _chunks(path: PathLike, reading: InputOptions) -> Iterator[Chunk]:
    for batch in InputFiles([os.fspath(path)], reading).batches():
        for chunk in batch:
            if isinstance(chunk, TrkError):
                raise chunk
            yield chunk


def read_rows(
    path: PathLike, format: str | None = None, encoding: str | None = None, field: str | None = None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The place and the fields of each row of a table or record of JSON, or else an error."""
    field = TEXT_FIELD if field is None else field
    for chunk in _chunks(path, InputOptions(format, encoding)):
        for place, _, row in placed_items(chunk, field):
            if not isinstance(row, dict):
                cause = row if isinstance(row, TrkError) else "not JSON or a table"
                raise TrkError(f"{place}: {cause}")
            yield place, {k: v.text if isinstance(v, Text) else v for k, v in row.items()}


def as_texts(given: Given) -> list[Text]:
    """The documents of a text, a path or a list of those. A str is always a text."""
    is_many = isinstance(given, list | tuple) and not isinstance(given, Text)
    return list(each_text(given if is_many else [given]))


def each_text(texts: Iterable[Any] | os.PathLike[str]) -> Iterator[Text]:
    """The documents of many texts, paths and results of `read`, one at a time."""
    if isinstance(texts, str | bytes | Text):
        raise UsageError("give a list of texts, not one text")
    if isinstance(texts, Mapping) or hasattr(texts, "columns"):
        raise UsageError('give one column of texts, such as table["text"], not the whole table')
    for given in [texts] if isinstance(texts, os.PathLike) else texts:
        if isinstance(given, os.PathLike):
            yield from _documents(given, InputOptions())
        elif isinstance(given, list) and all(isinstance(text, Text) for text in given):
            yield from map(as_text, given)
        else:
            yield as_text(given)
