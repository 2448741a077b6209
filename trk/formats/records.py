"""Parses a chunk of input into records, loading a format's library only when it is met."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from trk.errors import TrkError, one_line
from trk.formats.chunks import Chunk
from trk.formats.sources import decode, readable, source_name
from trk.text.documents import Text, as_text

# The largest file of each format whose parser is slow, so that refusal is quick.
MAX_MARKUP_BYTES = 32 << 20
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def _unmoved(start: int, end: int) -> tuple[int, int]:
    return start, end


class Record(NamedTuple):
    """One document. `place` names it in messages, and `fields` go into its output record.

    `locate(start, end)` turns a span of `text` into the span that is reported to the user.
    `line` is where it begins in its file.
    """

    text: Text
    place: str
    fields: dict[str, Any]
    format: str = "text"
    line: int = 1
    locate: Callable[[int, int], tuple[int, int]] = _unmoved

    @property
    def id(self) -> Any:
        return self.fields.get("id", self.place)

    def json_line(self, **written: Any) -> str:
        return json_line(self.fields | written)


def json_line(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"


def parse(chunk: Chunk, field: str = "text") -> Iterator[Record | TrkError]:
    """The chunk's records in order, and an error in the place of each bad one."""
    name = source_name(chunk.path)
    if chunk.format != "jsonl":
        yield _attempt(_document, chunk, name)
        return
    for number, line in enumerate(chunk.data.splitlines(), chunk.line):
        if line.removeprefix(b"\xef\xbb\xbf").strip():
            yield _attempt(_json_record, line, chunk.encoding, f"{name}:{number}", number, field)


def _attempt(read: Callable[..., Record], *arguments: Any) -> Record | TrkError:
    try:
        record = read(*arguments)
    except TrkError as error:
        return error
    try:
        as_text(record.text)
    except TrkError as error:
        return TrkError(f"{record.place}: {error}")
    return record


def _document(chunk: Chunk, name: str) -> Record:
    record = Record(Text(""), name, {"id": readable(chunk.path)}, chunk.format, chunk.line)
    if not chunk.data:
        return record
    if chunk.format == "pdf":
        from trk.formats.documents.pdf.reader import read_pdf

        return record._replace(text=read_pdf(chunk.data, name))
    if chunk.format in ("html", "markdown") and len(chunk.data) > MAX_MARKUP_BYTES:
        raise TrkError(
            f"{name}: over the limit of {MAX_MARKUP_BYTES >> 20} MiB for {chunk.format}; "
            "split it, or convert it to text"
        )
    source = decode(chunk.data, name, chunk.encoding, declared=chunk.format == "html")
    if chunk.format == "html":
        from trk.formats.documents.html import read_html

        return record._replace(text=read_html(source, name))
    if chunk.format == "markdown":
        from trk.formats.documents.markdown import read_markdown

        text, locate = read_markdown(source)
        return record._replace(text=text, locate=locate)
    return record._replace(text=Text(source, lines=chunk.format == "lines"))


def json_object(source: str, place: str, field: str = "text") -> dict[str, Any]:
    """One line of JSON Lines."""
    shape = f'each line must be one object, like {{"id": 1, "{field}": "..."}}'
    try:
        fields = json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        raise TrkError(f"{place}: not JSON ({error.msg}, column {error.colno}); {shape}") from error
    except (ValueError, RecursionError) as error:
        raise TrkError(f"{place}: unusable JSON ({one_line(error)}); {shape}") from error
    if not isinstance(fields, dict):
        raise TrkError(f"{place}: not a JSON object; {shape}")
    return fields


def _json_record(line: bytes, encoding: str | None, place: str, number: int, field: str) -> Record:
    source = decode(line, place, encoding or "utf-8")
    fields = json_object(source, place, field)
    if field not in fields:
        found = ", ".join(list(fields)[:10])[:200] or "none"
        raise TrkError(f"{place}: no field {field!r}; give --field with one of its own: {found}")
    text = fields.pop(field)
    if not isinstance(text, str):
        raise TrkError(f"{place}: the field {field!r} must be a string")
    if not text.isascii() and ("\\ud" in source or "\\uD" in source):
        text = _LONE_SURROGATE.sub("\ufffd", text)  # JSON can spell half a character
    return Record(Text(text), place, fields, "jsonl", number)
