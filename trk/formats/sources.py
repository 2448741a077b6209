"""Files and stdin as bytes, within the limits, and bytes as text."""

from __future__ import annotations

import io
import os
import stat
import sys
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
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "gb18030", "cp932"]

PathLike = str | os.PathLike[str]


def source_name(path: PathLike) -> str:
    """What messages call this file."""
    return "stdin" if path == STDIN else os.fspath(path)


@contextmanager
def open_source(path: PathLike) -> Iterator[io.BufferedReader]:
    """The bytes of a file, or of stdin for `-`, with gzip undone.

    Read it whole, by lines, or with `read1` for as much as has arrived. Every fault in reading is
    a TrkError that names the file.
    """
    name = source_name(path)
    with ExitStack() as stack:
        try:
            stream: Any = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            )
            is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
            if stream.peek(2).startswith(GZIP_SIGNATURE):
                import gzip

                stream = gzip.GzipFile(fileobj=stream)
        except OSError as error:
            raise TrkError(f"{name}: cannot read it: {error.strerror}") from error
        yield io.BufferedReader(_Guarded(stream, name, is_file), CHUNK_BYTES)


class _Guarded(io.RawIOBase):
    def __init__(self, stream: io.BufferedIOBase, name: str, is_file: bool) -> None:
        # A pipe may be slow, so take what it has and do not wait for a full buffer.
        self._fill = stream.readinto if is_file else stream.readinto1
        self.name = name
        self._line_bytes = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._fill(buffer)
        except (OSError, EOFError, zlib.error) as error:
            raise TrkError(f"{self.name}: damaged or cut short ({error}); copy it again") from error
        line_end = bytes(buffer[:count]).rfind(b"\n")
        self._line_bytes = count - line_end if line_end >= 0 else self._line_bytes + count
        self._check(self._line_bytes)
        return count

    def readall(self) -> bytes:
        whole = io.BytesIO()
        while chunk := self.read(CHUNK_BYTES):
            whole.write(chunk)
            self._check(whole.tell())
        return whole.getvalue()

    def _check(self, size: int) -> None:
        if size > MAX_BYTES:
            raise TrkError(
                f"{self.name}: over the limit of {MAX_BYTES >> 20} MiB for one document; "
                "split it into files or JSON Lines records"
            )


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, without a byte-order mark. With no `encoding`, it is detected."""
    if encoding is None:
        from charset_normalizer import from_bytes

        match = from_bytes(data, cp_isolation=ENCODINGS).best()
        if match is None:
            raise TrkError(f"{name}: not text, or in a rare encoding; if text, give --encoding")
        encoding = match.encoding
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from error
    except UnicodeError as error:
        raise TrkError(f"{name}: not {encoding} ({error}); give the right --encoding") from error
