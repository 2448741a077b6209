"""Files and stdin as bytes, within the limits, and bytes as text."""

from __future__ import annotations

import io
import os
import re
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
# chardet gives a line or two of legacy text less, and is then often wrong.
MIN_CONFIDENCE = 0.1
MIN_TELLING_BYTES = 3
# Colours, cursor movements, titles and links.
TERMINAL_CODE = r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\(B(?=\x1b\[))"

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
        return read_whole(self, self.name)


def read_whole(stream: io.RawIOBase | io.BufferedReader, name: str, limit: int = 0) -> bytes:
    whole = io.BytesIO()
    while chunk := stream.read(CHUNK_BYTES):
        whole.write(chunk)
        check_size(whole.tell(), name, limit)
    return whole.getvalue()


def check_size(size: int, name: str, limit: int = 0) -> None:
    if size > (limit := limit or MAX_BYTES):
        raise TrkError(
            f"{name}: over the limit of {limit >> 20} MiB; "
            "split it into files or JSON Lines records"
        )


def decode(data: bytes, name: str = "", encoding: str | None = None) -> str:
    """The text, without a byte-order mark or terminal codes. With no `encoding`, it is detected."""
    place = name and f"{name}: "
    encoding = check_encoding(encoding or detect_encoding(data, place))
    try:
        return without_terminal_codes(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError as error:
        raise wrong_encoding(place, encoding, error) from error


def without_terminal_codes(text: str) -> str:
    return re.sub(TERMINAL_CODE, "", text) if "\x1b" in text else text


def detect_encoding(data: bytes, place: str = "") -> str:
    from chardet import detect

    # So many control characters would pass for binary data, as base64 can for UTF-7.
    sample = re.sub(TERMINAL_CODE.encode(), b"", data) if b"\x1b" in data else data
    if b"\0" not in sample:  # a bell or a backspace is no sign of it either
        sample = sample.translate(None, b"\a\b\x7f") or sample
    found = detect(
        sample, max_bytes=len(sample) + 1, prefer_superset=True, exclude_encodings=["utf-7"]
    )
    if found["encoding"] is None:
        raise TrkError(
            f"{place}binary data, not text; save it in a format that `trk plugins` lists"
        )
    if not found["encoding"].lower().startswith(("utf-16", "utf-32")):
        _refuse_damaged_utf8(data, place)
    if found["confidence"] < MIN_CONFIDENCE or _rests_on_too_little(data, found["encoding"]):
        raise TrkError(
            f"{place}not UTF-8, and too little text to tell its encoding; "
            "give --encoding, such as cp1252"
        )
    return found["encoding"]


def _rests_on_too_little(data: bytes, encoding: str) -> bool:
    """A byte or two cannot show a rare encoding: chardet reads a lone `didn’t` as `didnít`."""
    if encoding.lower().startswith(("utf", "ascii")):
        return False
    telling = data.translate(None, bytes(range(128)))
    is_rare = telling.decode(encoding, "replace") != telling.decode("cp1252", "replace")
    return len(telling) < MIN_TELLING_BYTES and is_rare


def _refuse_damaged_utf8(data: bytes, place: str) -> None:
    """chardet takes UTF-8 with a bad byte for another encoding, which garbles all the rest."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        sound = data.decode(errors="ignore")
        characters = len(sound) - len(sound.encode("ascii", "ignore"))
        # In other encodings, bytes that happen to be sound UTF-8 are far fewer.
        if characters >= len(data.decode(errors="replace")) - len(sound):
            line = data.count(b"\n", 0, error.start) + 1
            raise TrkError(
                f"{place}UTF-8 that is damaged at line {line} (byte {error.start}); "
                "mend it, or give --encoding if it is in another"
            ) from None


def check_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from error
    return encoding


def wrong_encoding(place: str, encoding: str, error: UnicodeError) -> TrkError:
    return TrkError(f"{place}not {encoding} ({error}); give the right --encoding")
