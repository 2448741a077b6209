"""Parses a chunk of input into records, with the reader of its format."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from trk.errors import TrkError, one_line
from trk.formats.chunks import Chunk
from trk.formats.fields import json_line, matching_name, remove_field, text_of
from trk.formats.replacement import replaced
from trk.formats.sources import TERMINAL_CODE, decode, readable, source_name
from trk.plugins.hooks import PROJECT
from trk.plugins.loading import Offer, blamed
from trk.plugins.registry import find_reader
from trk.text.characters import one_clean_line
from trk.text.documents import Text, as_text

TEXT_FIELD = "text"


class Record(NamedTuple):
    """One document. `place` names it in messages, and `fields` go into its output record.

    `line` is where it begins in its file. It is `numbered` if it is one of the file's many.
    `head` is the start of that file, in a format that the command parses itself.
    """

    text: Text
    place: str
    fields: dict[str, Any]
    format: str = "text"
    line: int = 1
    numbered: bool = False
    head: str = ""

    @property
    def id(self) -> Any:
        name = "id" if "id" in self.fields else matching_name(self.fields, "id")
        return self.fields[name] if name else self.place

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """A span of the text, as it is reported to the user."""
        return self.text.origin(start, end) if self.text.origin else (start, end)

    def string(self, name: str, option: str = "--query-field") -> str:
        """The field that the `option` named."""
        return as_text(text_of(self.fields, name, option)).text

    def citation(self, offset: int) -> str:
        """Where a reader would look for this place: `report.pdf, page 3`, or `talk.srt, 1:02`."""
        where, parts = self.text.where(offset), [str(self.id)]
        if "time" in where:
            minutes, seconds = divmod(int(where["time"]), 60)
            hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
            parts.append(f"{hours}:{seconds:02}")
        elif "page" in where:
            parts.append(f"page {where['page']}")
        elif "section" in where:
            parts.append(where["section"])
        return one_clean_line(", ".join(parts))

    def json_line(self, **written: Any) -> str:
        return json_line(written, self.fields)


def parse(chunk: Chunk, field: str | None = None) -> Iterator[Record | TrkError]:
    """The chunk's records in order, and an error in the place of each bad one."""
    field = TEXT_FIELD if field is None else field
    head = chunk.head.decode(chunk.encoding or "utf-8", "replace").removeprefix("\ufeff")
    for place, number, item in placed_items(chunk, field):
        try:
            if isinstance(item, TrkError):
                raise item
            text, fields = _document(item, field, chunk.path, number)
            line = number or chunk.line
            item = Record(text, place, fields, chunk.format, line, bool(number), head)
        except TrkError as error:
            item = TrkError(f"{place}: {error}")
        yield item


def _document(item: Any, field: str, path: str, number: int) -> tuple[Text, dict[str, Any]]:
    if not isinstance(item, dict):
        text = as_text(item)
        return text, {"id": readable(path) + (f":{number}" if number else ""), **text.fields}
    source = text_of(item, field)
    remove_field(item, field)
    if isinstance(source, str):
        try:
            source.encode()
        except UnicodeError:
            source = re.sub("[\ud800-\udfff]", "\ufffd", source)  # JSON can spell half a character
        if "\x1b" in source:
            source = replaced(source, TERMINAL_CODE, lambda code: "")
    return as_text(source), item


def placed_items(chunk: Chunk, field: str | None) -> Iterator[tuple[str, int, Any]]:
    """What the reader gives, errors too, each after its place and its number.

    The number is its line, or else its count in the file; or 0 for a file's only document.
    """
    name = source_name(chunk.path)
    offer = find_reader("text" if chunk.is_raw else chunk.format)
    reader = offer.method
    if reader.by_line:
        for number, line in enumerate(chunk.data.splitlines(), chunk.line):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                for item in _read(offer, line, chunk.encoding or "utf-8", field):
                    yield f"{name}:{number}", number, item
    elif chunk.data:
        items = _read(offer, chunk.data, chunk.encoding, field)
        first = list(islice(items, 2))
        for number, item in enumerate(chain(first, items), 1):
            is_row = reader.records and not isinstance(item, TrkError)
            yield (f"{name}:{number}", number, item) if is_row or first[1:] else (name, 0, item)
    elif not reader.records:
        yield name, 0, ""


def _read(offer: Offer, data: bytes, encoding: str | None, field: Any) -> Iterator[Any]:
    reader = offer.method
    try:
        encoding = encoding or (reader.declared(data) if reader.declared else None)
        source = data if reader.binary else decode(data, "", encoding)
        found = reader.read(source, *([field] if reader.records else []))
        yield from [found] if isinstance(found, str | Text | dict) else found
    except TrkError as error:
        yield error
    except MemoryError:
        raise
    except Exception as error:  # libraries raise all kinds on a damaged file
        if offer.plugin == PROJECT:
            yield TrkError(f"damaged, or not {offer.name} ({one_line(error)[:200]})")
        else:
            yield blamed(offer, error)


def json_object(source: str, place: str) -> dict[str, Any]:
    """One line of JSON Lines."""
    from trk.formats.documents.json import read_json_line

    try:
        return read_json_line(source)[0]
    except TrkError as error:
        raise TrkError(f"{place}: {error}") from error
