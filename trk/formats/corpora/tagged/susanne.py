"""SUSANNE, in Sampson's six fields or in the four of the NoSketch Engine edition.

A tag is cut to its leading capitals (NN1c is NN), unless its column is asked for by number.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from trk.formats.corpora.tagged.sentence import Event, MalformedLine, NewDocument, token

TAG_COLUMN = 3
FINAL_TAGS = {"YF", "YQ", "YX"}
# Sampson writes breaks, changes of font and ghost nodes as tokens.
BREAK_TAG, MARKUP_TAGS = "YB", {"YBL", "YBR", "YG", "YTL", "YTR"}
ENTITIES = {"apos": "'", "lsquo": "'", "rsquo": "'", "ldquo": '"', "rdquo": '"', "hyphen": "-"}
REFERENCE = re.compile(r"([A-Z]\d\d):\d{4}\S*\t")
_DOCUMENT = re.compile(r'<doc\b[^>]*\bfile="([^"]*)"')


def read(lines: list[str], source: str, column: int | None) -> Iterator[Event]:
    document = None
    for number, line in enumerate(map(str.rstrip, lines), 1):
        found = REFERENCE.match(line) or _DOCUMENT.match(line)
        if found and found[1] != document:
            yield NewDocument(document := found[1])
        if "\t" in line:
            yield from _events(line.split("\t"), bool(found), column, number)
        elif line in ("</p>", "</head>", "</doc>"):
            yield None
        elif line and not line.startswith("<"):
            raise MalformedLine(number, "it is neither markup nor fields between tabs")


def _events(fields: list[str], sampson: bool, column: int | None, number: int) -> Iterator[Event]:
    if len(fields) != (expected := 6 if sampson else 4):
        raise MalformedLine(number, f"expected {expected} fields between tabs, not {len(fields)}")
    word, tag = token(fields, 4 if sampson else 1, column or TAG_COLUMN, number)
    capitals = re.match("[A-Z]+", fields[TAG_COLUMN - 1])
    if capitals is None:
        raise MalformedLine(number, f"the tag {fields[TAG_COLUMN - 1]!r} must start with a capital")
    if capitals[0] not in MARKUP_TAGS and capitals[0] != BREAK_TAG:
        yield _spelled(word) if sampson else word, tag if column else capitals[0]
    if capitals[0] in FINAL_TAGS or capitals[0] == BREAK_TAG:
        yield None


def _spelled(word: str) -> str:
    """A leading + means that no space came before."""
    word = word.removeprefix("+") or word
    return re.sub(r"<(\w+)>", lambda entity: ENTITIES.get(entity[1], entity[0]), word)
