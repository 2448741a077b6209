"""A sentence a line, as word/TAG pairs."""

from __future__ import annotations

from collections.abc import Iterator

from trk.formats.corpora.tagged.sentence import Event, MalformedLine


def read(lines: list[str], source: str, column: int | None) -> Iterator[Event]:
    for number, line in enumerate(lines, 1):
        for pair in line.split():
            word, _, tag = pair.rpartition("/")
            if not (word and tag):
                raise MalformedLine(number, f"{pair[:40]!r} should be written word/TAG")
            yield word, tag
        yield None
