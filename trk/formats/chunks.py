"""Cuts the inputs into batches of raw bytes. All parsing is left to whoever gets the batch."""

from __future__ import annotations

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from trk.errors import TrkError
from trk.formats.sources import (
    CHUNK_BYTES,
    STDIN,
    check_size,
    detect_encoding,
    open_source,
    read_whole,
    source_name,
    wrong_encoding,
)
from trk.plugins.loading import blamed
from trk.plugins.readers import Reader
from trk.plugins.registry import find_reader, readers

# Each matches as far as the last place where a stream may be cut.
LINES = re.compile(rb".*\n", re.DOTALL)
PARAGRAPHS = re.compile(rb".*\n[ \t\r]*\n", re.DOTALL)
# What a file costs beyond its bytes, so that a batch of tiny files is bounded too.
FILE_BYTES = 256
HEAD_BYTES = 1 << 14
# Formats that are often saved under another's extension, and whose signatures leave no doubt.
_SAVED_AS = {"json": ["jsonl"], "text": ["subtitles", "mail"]}
_HIGH_BYTES = bytes(range(128, 256))


class InputOptions(NamedTuple):
    """How to read the inputs.

    With no `format`, a file's extension or signature decides. `field` holds a record's text. A
    format in `streams` is cut into chunks as it arrives, by its pattern. That is how a command
    adds formats that it parses itself, and `extensions` are theirs.
    """

    format: str | None = None
    encoding: str | None = None
    field: str | None = None
    streams: Mapping[str, re.Pattern[bytes]] = {}
    extensions: Mapping[str, str] = {}

    def reader(self, kind: str) -> Reader:
        return find_reader("text" if self.owns(kind) else kind).method

    def owns(self, kind: str) -> bool:
        return kind in self.streams and kind not in ("text", "lines", "jsonl")


class Chunk(NamedTuple):
    """A whole file, or the part of a stream that begins at `line`.

    If it `is_raw`, it is only decoded, for the command parses this format itself. It then
    also has the `head` of its stream, which tells a later chunk what the columns are.
    """

    path: str
    format: str
    data: bytes
    encoding: str | None = None
    line: int = 1
    is_raw: bool = False
    head: bytes = b""


def read_batches(paths: Iterable[str], reading: InputOptions) -> Iterator[list[Chunk | TrkError]]:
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
    """The format that was asked for, or else that of the file's extension."""
    extension = PurePath(path.lower().removesuffix(".gz")).suffix
    if reading.format or not extension:
        return reading.format
    known = (offer.name for offer in readers() if extension in offer.method.extensions)
    return reading.extensions.get(extension) or next(known, None)


def _signed_format(head: bytes) -> str:
    # Only for binary data are installed plugins sought, which would slow every text in a pipe.
    offers = readers(installed=b"\0" in head)
    return next((offer.name for offer in offers if _is_signed(head, offer.name)), "text")


def _is_signed(head: bytes, kind: str) -> bool:
    offer = find_reader(kind)
    try:
        return bool(offer.method.signature and offer.method.signature(head))
    except Exception as error:
        raise blamed(offer, error) from error


def _chunks(path: str, reading: InputOptions) -> Iterator[Chunk]:
    named, name = named_format(path, reading), source_name(path)
    with open_source(path) as stream:
        head = stream.peek()
        kind = named or _signed_format(head)
        if named and not reading.format:
            # A spreadsheet saves "Unicode text" as a .txt file, and a field asks for its table.
            others = ["csv"] if reading.field and kind == "text" else _SAVED_AS.get(kind, [])
            kind = next((other for other in others if _is_signed(head, other)), kind)
        reader = reading.reader(kind)
        complete = LINES if reader.by_line else reading.streams.get(kind)
        if complete is None:
            data = read_whole(stream, name, reader.max_bytes)
            if not named and len(data) > len(head):  # a pipe may have given little at first
                kind = _signed_format(data[:CHUNK_BYTES])
                check_size(len(data), name, reading.reader(kind).max_bytes)
            yield Chunk(path, kind, data, reading.encoding)
            return
        chunks: Iterable[bytes] = iter(partial(stream.read1, CHUNK_BYTES), b"")
        encoding = reading.encoding
        # In UTF-16 and UTF-32 the byte of a line feed is no safe place to cut.
        if (wide := encoding or json.detect_encoding(head)) and "\n".encode(wide)[-2:].count(0):
            chunks, encoding = _as_utf8(chunks, wide, name), "utf-8"
        watched, line = _Watched(chunks, encoding or ("utf-8" if reader.by_line else None)), 1
        for data in _cut(watched, complete, name):
            is_raw = reading.owns(kind)
            yield Chunk(path, kind, data, watched.encoding, line, is_raw, watched.head * is_raw)
            line += data.count(b"\n")


class _Watched:
    """A stream has one `encoding`, which is detected where it first goes beyond ASCII."""

    def __init__(self, chunks: Iterable[bytes], encoding: str | None) -> None:
        self.chunks, self.encoding, self.head = chunks, encoding, b""

    def __iter__(self) -> Iterator[bytes]:
        recent = b""
        for chunk in self.chunks:
            self.head += chunk[: HEAD_BYTES - len(self.head)]
            if self.encoding is None:
                recent += chunk
                sample = recent.rstrip(_HIGH_BYTES)  # which may be half a character
                if not sample.isascii():
                    with suppress(TrkError):  # each chunk then gives its own cause
                        self.encoding = detect_encoding(sample)
                recent = recent[-CHUNK_BYTES:].lstrip(_HIGH_BYTES)
            yield chunk


def _as_utf8(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[bytes]:
    try:
        yield from map(str.encode, codecs.iterdecode(chunks, encoding))
    except UnicodeError as error:
        raise wrong_encoding(f"{name}: ", encoding, error) from error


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
