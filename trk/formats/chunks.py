"""Cuts the inputs into batches of raw bytes. All parsing is left to whoever gets the batch."""

from __future__ import annotations

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from trk.errors import TrkError
from trk.formats.sources import (
    CHUNK_BYTES,
    STDIN,
    check_size,
    open_source,
    source_name,
    wrong_encoding,
)

FORMATS = ("text", "lines", "markdown", "html", "pdf", "jsonl")
EXTENSIONS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
}
SIGNATURE_BYTES = 4096
_HTML = re.compile(
    rb"[\s\x80-\xff]*+(?:<(?:\?xml|!--.*?--)[^>]*+>\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
# Each matches as far as the last place where a stream may be cut.
LINES = re.compile(rb".*\n", re.DOTALL)
PARAGRAPHS = re.compile(rb".*\n[ \t\r]*\n", re.DOTALL)
# What a file costs beyond its bytes, so that a batch of tiny files is bounded too.
FILE_BYTES = 256


class InputOptions(NamedTuple):
    """How to read the inputs.

    With no `format`, a file's extension or signature decides. A format in `streams` is cut into
    chunks as it arrives, by its pattern; any other is read whole. `field` holds a record's text.
    """

    format: str | None = None
    encoding: str | None = None
    field: str = "text"
    streams: Mapping[str, re.Pattern[bytes]] = {"jsonl": LINES}
    extensions: Mapping[str, str] = EXTENSIONS


class Chunk(NamedTuple):
    """A whole file, or the part of a stream that begins at `line`."""

    path: str
    format: str
    data: bytes
    encoding: str | None = None
    line: int = 1


def read_batches(paths: Sequence[str], reading: InputOptions) -> Iterator[list[Chunk | TrkError]]:
    """The chunks in order, and an error in the place of what cannot be read.

    Nothing is held back while input is awaited: only regular files share a batch.
    """
    batch: list[Chunk | TrkError] = []
    size = 0
    for path in paths:
        may_wait = not os.path.isfile(0 if path == STDIN else path)
        if batch and may_wait:
            yield batch
            batch, size = [], 0
        try:
            for chunk in _chunks(path, reading):
                batch.append(chunk)
                size += len(chunk.data) + FILE_BYTES
                if may_wait or size >= CHUNK_BYTES * 3 // 4:
                    yield batch
                    batch, size = [], 0
        except TrkError as error:
            batch.append(error)
    if batch:
        yield batch


def named_format(path: str, reading: InputOptions) -> str | None:
    extension = PurePath(path.lower().removesuffix(".gz")).suffix
    return reading.format or reading.extensions.get(extension)


def _signed_format(data: bytes) -> str:
    if data.startswith(b"%PDF-"):
        return "pdf"
    return "html" if _HTML.match(data[:SIGNATURE_BYTES].replace(b"\0", b"")) else "text"


def _chunks(path: str, reading: InputOptions) -> Iterator[Chunk]:
    named, name = named_format(path, reading), source_name(path)
    with open_source(path) as stream:
        head = stream.peek()
        kind = named or _signed_format(head)
        if kind not in reading.streams:
            data = stream.read()
            yield Chunk(path, named or _signed_format(data), data, reading.encoding)
            return
        chunks: Iterable[bytes] = iter(partial(stream.read1, CHUNK_BYTES), b"")
        encoding = reading.encoding
        # In UTF-16 and UTF-32 the byte of a line feed is no safe place to cut.
        if (wide := encoding or json.detect_encoding(head)) and "\n".encode(wide)[-2:].count(0):
            chunks, encoding = _as_utf8(chunks, wide, name), "utf-8"
        line = 1
        for data in _cut(chunks, reading.streams[kind], name):
            yield Chunk(path, kind, data, encoding, line)
            line += data.count(b"\n")


def _as_utf8(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[bytes]:
    try:
        yield from map(str.encode, codecs.iterdecode(chunks, encoding))
    except UnicodeError as error:
        raise wrong_encoding(name, encoding, error) from error


def _cut(chunks: Iterable[bytes], complete: re.Pattern[bytes], name: str) -> Iterator[bytes]:
    held = bytearray()
    for chunk in chunks:
        searched = max(len(held) - 16, 0)  # a blank line may begin in the chunk before
        held += chunk
        if found := complete.match(held, searched):
            yield bytes(held[: found.end()])
            del held[: found.end()]
        check_size(len(held), name)
    if held:
        yield bytes(held)
