"""Files and stdin as bytes, within the limits, and bytes as text."""

from __future__ import annotations

import io
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from trk.errors import TrkError, UsageError

STDIN = "-"
# For what is read whole, and for one line of a stream; both after gzip is undone.
MAX_BYTES = 256 << 20
CHUNK_BYTES = 1 << 17
GZIP_SIGNATURE = b"\x1f\x8b"
# More candidates mean more misreadings: among all encodings, `£` is taken for `Ł`.
DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
DETECTED += ["cp1252", "cp1251", "gb18030", "cp932"]

PathLike = str | os.PathLike[str]


def readable(argument: str) -> str:
    """A path or an argument as UTF-8 text, though the locale could not decode its bytes."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def source_name(path: PathLike) -> str:
    """What messages call this file."""
    return "stdin" if path == STDIN else readable(os.fspath(path))


@contextmanager
def open_source(path: PathLike) -> Iterator[io.BufferedReader]:
    """The bytes of a file, or of stdin for `-`, with gzip undone.

    Read it whole, by lines, or with `read1` for as much as has arrived. Every fault in reading is
    a TrkError that names the file.
    """
    name = source_name(path)
    with ExitStack() as stack:
        try:
            # Not sys.stdin: Python aborts at exit if a thread is still waiting on that one.
            file = 0 if path == STDIN else path
            stream: Any = stack.enter_context(open(file, "rb", closefd=path != STDIN))
            head = stream.peek()
            if head.startswith(GZIP_SIGNATURE):
                import gzip

                stream = gzip.GzipFile(fileobj=stream)
        except OSError as error:
            raise TrkError(f"{name}: cannot read it: {error.strerror}") from error
        yield io.BufferedReader(_Guarded(stream, name, not head), CHUNK_BYTES)


class _Guarded(io.RawIOBase):
    def __init__(self, stream: io.BufferedIOBase, name: str, has_ended: bool) -> None:
        self._stream, self.name = stream, name
        self._has_ended = has_ended  # asked again, a terminal would want another Ctrl-D
        self._line_bytes = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            # Take what has arrived: `read` and `readinto1` would wait for more.
            chunk = b"" if self._has_ended else self._stream.read1(len(buffer))
        except (OSError, EOFError, zlib.error) as error:
            raise TrkError(f"{self.name}: damaged or cut short ({error}); copy it again") from error
        count, line_end = len(chunk), chunk.rfind(b"\n")
        buffer[:count], self._has_ended = chunk, not chunk
        self._line_bytes = count - line_end if line_end >= 0 else self._line_bytes + count
        check_size(self._line_bytes, self.name)
        return count

    def readall(self) -> bytes:
        whole = io.BytesIO()
        while chunk := self.read(CHUNK_BYTES):
            whole.write(chunk)
            check_size(whole.tell(), self.name)
        return whole.getvalue()


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise TrkError(
            f"{name}: over the limit of {MAX_BYTES >> 20} MiB for one document; "
            "split it into files or JSON Lines records"
        )


def decode(data: bytes, name: str, encoding: str | None = None, *, declared: bool = False) -> str:
    """The text, without a byte-order mark. With no `encoding`, it is detected.

    A format whose files have `declared` their encoding, as HTML's do, may be in any.
    """
    if encoding is None:
        from chardet import detect

        candidates = None if declared else DETECTED
        encoding = detect(data, max_bytes=len(data) + 1, include_encodings=candidates)["encoding"]
        if encoding is None:
            raise TrkError(f"{name}: binary data, not text; give text, Markdown, HTML or PDF")
    try:
        return data.decode(check_encoding(encoding)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise wrong_encoding(name, encoding, error) from error


def check_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from error
    return encoding


def wrong_encoding(place: str, encoding: str, error: UnicodeError) -> TrkError:
    return TrkError(f"{place}: not {encoding} ({error}); give the right --encoding")
