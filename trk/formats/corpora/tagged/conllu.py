"""CoNLL-U, the format of Universal Dependencies."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trk.formats.corpora.tagged.sentence import Event, MalformedLine, NewDocument, token

FIELDS, FORM = 10, 2
TAGSETS = {"upos": 4, "xpos": 5}
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s*id\s*=(.*))?")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")


def read(lines: list[str], source: str, column: int | None) -> Iterator[Event]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            yield None
        elif line.startswith("#"):
            if found := _NEW_DOCUMENT.match(line):
                yield NewDocument((found[1] or f"{source}:{number}").strip())
        elif len(fields := line.rstrip().split("\t")) != FIELDS:
            raise MalformedLine(
                number, f"CoNLL-U has {FIELDS} fields between tabs, and this has {len(fields)}"
            )
        elif (place := fields[0].strip()).isdigit():
            if place == "1":
                yield None
            yield token(fields, FORM, column or TAGSETS["upos"], number)
        elif not _RANGE_OR_EMPTY_NODE.fullmatch(place):
            raise MalformedLine(number, f"the id {place!r} should be like 2, 2-3 or 2.1")
