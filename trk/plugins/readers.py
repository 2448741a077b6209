"""The kind of method that turns a file into documents."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple


class Reader(NamedTuple):
    """`read(data)` returns a document, as a str or a `Text`, or an iterable of documents.

    `data` is the whole file: its bytes if the format is `binary`, else its decoded text. Bad input
    is a TrkError that gives the cause: raised for the file, or yielded in a document's place.

    extensions  of the files that it reads, such as ".fb2"
    signature   tells from the first bytes whether input with no known extension is in this format
    records     `read(data, field)` yields dicts, and the str or `Text` of each is under `field`
    by_line     each line is UTF-8 and stands alone, so `read` gets one at a time, as it arrives
    declared    gives the encoding that a file's bytes name, or None to have it detected
    max_bytes   the largest file that it takes
    """

    read: Callable[..., Any]
    extensions: tuple[str, ...] = ()
    signature: Callable[[bytes], object] | None = None
    binary: bool = False
    records: bool = False
    by_line: bool = False
    declared: Callable[[bytes], str | None] | None = None
    max_bytes: int = 256 << 20

    @property
    def task(self) -> None:
        """A reader serves every task."""

    @property
    def functions(self) -> list[Callable[..., Any]]:
        return [self.read]
