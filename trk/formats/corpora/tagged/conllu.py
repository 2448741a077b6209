"""CoNLL-U, the format of Universal Dependencies."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trk.formats.corpora.tagged.sentence import (
    Event,
    MalformedLine,
    NewDocument,
    SourceLines,
    token,
)

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
FIELDS, FORM = len(COLUMNS), 2
TAGSETS = {"upos": 4, "xpos": 5}
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s*id\s*=(.*))?")
_NEW_PARAGRAPH = re.compile(r"#\s*new(doc|par)\b")
_TEXT = re.compile(r"#\s*text\s*=(.*)")
_OPENINGS = ("1\t", "1-", "1 ", "# sent_id", "# text", "# new")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")


class SurfaceToken(NamedTuple):
    """What stands in the text for one word, or for the several of a multiword token."""

    text: str
    words: list[str]
    space_after: bool


def read(lines: list[str], source: str, column: int | None) -> Iterator[Event]:
    own: list[str] = []
    has_words = False
    for number, line in enumerate(lines, 1):
        is_blank = not line.strip()
        # With no blank line between them, the ids or a comment show where a sentence starts.
        if has_words and (is_blank or line.startswith(_OPENINGS)):
            yield SourceLines(own, column)
            own, has_words = [], False
        if is_blank:
            continue
        own.append(line)
        if line.startswith("#"):
            if found := _NEW_DOCUMENT.match(line):
                yield NewDocument((found[1] or f"{source}:{number}").strip())
        elif len(fields := line.rstrip().split("\t")) != FIELDS:
            raise MalformedLine(
                number, f"CoNLL-U has {FIELDS} fields between tabs, and this has {len(fields)}"
            )
        elif (place := fields[0].strip()).isdecimal():
            has_words = True
            yield token(fields, FORM, column or TAGSETS["upos"], number)
        elif not _RANGE_OR_EMPTY_NODE.fullmatch(place):
            raise MalformedLine(number, f"the id {place!r} should be like 2, 2-3 or 2.1")
    yield SourceLines(own, column)


def values(lines: Iterable[str], place: int) -> Iterator[str]:
    """Each word's value in COLUMNS[place]."""
    rows = (line.split("\t", place + 1) for line in lines)
    return (row[place].strip() or "_" for row in rows if row[0].strip().isdecimal())


def columns_of(lines: list[str]) -> dict[str, list[str]]:
    return {name: [*values(lines, place)] for place, name in enumerate(COLUMNS)}


def opens_paragraph(lines: list[str]) -> bool:
    return any(map(_NEW_PARAGRAPH.match, lines))


def text_of(lines: list[str]) -> str | None:
    """The sentence's `# text`, if it has one."""
    return next((found[1].strip() for found in map(_TEXT.match, lines) if found), None)


def surface_tokens(lines: list[str]) -> list[SurfaceToken]:
    """The spacing is that of `# text` where that spells the tokens, else that of SpaceAfter."""
    tokens: list[SurfaceToken] = []
    text, last_covered = text_of(lines) or "", 0
    for line in lines:
        place, *fields = line.split("\t")
        if line.startswith("#") or "." in place:
            continue
        form, (first, _, last) = fields[0].strip(), place.strip().partition("-")
        if int(first) <= last_covered:
            tokens[-1].words.append(form)
            continue
        last_covered, is_spaced = int(last or 0), "SpaceAfter=No" not in fields[FIELDS - 2]
        text = text.lstrip()
        text = text[len(form) :] if text.startswith(form) else ""
        is_spaced = text[0].isspace() if text else is_spaced
        tokens.append(SurfaceToken(form, [] if last else [form], is_spaced))
    return [token for token in tokens if token.words]
