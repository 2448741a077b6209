"""A word a line with its tags in further columns, and a blank line after each sentence."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator

from trk.formats.corpora.tagged.sentence import Event, MalformedLine, NewDocument, token

# In order of preference. None is any run of white space.
SEPARATORS = ("\t", None, ",", ";")
SAMPLE_LINES = 200
WORD_HEADINGS = {"word", "words", "token", "tokens", "form", "text"}
_TAG_HEADINGS = {"tag", "tags", "pos", "upos", "xpos", "label", "labels", "chunk", "ner"}
Rows = list[tuple[int, list[str]]]
_METADATA = re.compile(r"#\s*\w[\w .]*= |#\s*new(doc|par)\b")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')


def shape_of(lines: list[str]) -> tuple[str | None, int] | None:
    """The separator and the number of columns that at least half the first lines have."""
    sample = [line for line in lines[:SAMPLE_LINES] if line.strip() and not _METADATA.match(line)]
    for separator in SEPARATORS:
        widths = Counter(len(fields) for line in sample if (fields := _fields(line, separator)))
        for width, count in widths.most_common():
            if width > 1 and 2 * count >= widths.total():
                return separator, width
    return None


def read(lines: list[str], source: str, column: int | None) -> Iterator[Event]:
    separator, width = shape_of(lines) or (None, 2)
    rows: Rows = []
    for number, line in enumerate(lines, 1):
        fields = _fields(line, separator)
        if _METADATA.match(line) or (line.startswith("#") and len(fields) != width):
            continue
        if fields and len(fields) != width and fields[0] != "-DOCSTART-":
            raise MalformedLine(
                number,
                f"expected {width} columns, a word and its tags, but found {len(fields)}; "
                "mend or remove the line",
            )
        rows.append((number, fields))
    filled = [fields for _, fields in rows if fields and fields[0] != "-DOCSTART-"]
    heading = filled.pop(0) if filled and is_heading(filled[0]) else None
    word, tag = _named(heading, column, rows) if heading else _unnamed(filled, column, width, rows)
    for number, fields in rows:
        if not fields or fields == heading:
            yield None
        elif fields[0] == "-DOCSTART-":
            yield NewDocument(f"{source}:{number}")
        else:
            yield token(fields, word, tag, number)


def _named(heading: list[str], column: int | None, rows: Rows) -> tuple[int, int]:
    """The columns of the words and of the tags, from 1, as a header line shows them."""
    names = [name.strip().lower() for name in heading]
    word = next(place for place, name in enumerate(names, 1) if name in WORD_HEADINGS)
    tag = column or len(names) - (word == len(names))
    if column is None and names[tag - 1] not in _TAG_HEADINGS:
        raise MalformedLine(_first(rows), f"is {heading[tag - 1]!r} the tag? Say with --column N")
    return word, tag


def _unnamed(
    filled: list[list[str]], column: int | None, width: int, rows: Rows
) -> tuple[int, int]:
    """The words come first, or after a column that numbers them."""
    word = 2 if width > 2 and all(fields[0].isdigit() for fields in filled) else 1
    words, tags = ({fields[n - 1] for fields in filled} for n in (word, 0))
    if column is None and len(tags) > 2 * len(words) + 5:
        cure = "put the words first, add a header line, or give --column N"
        raise MalformedLine(_first(rows), f"the last column looks like words, not tags; {cure}")
    return word, column or width


def _first(rows: Rows) -> int:
    return next(number for number, fields in rows if fields)


def _fields(line: str, separator: str | None) -> list[str]:
    """The cells up to the last filled one, without the quotes that a spreadsheet adds."""
    if separator is None:
        return line.split()
    if separator != "\t":
        fields = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator), [])
    else:
        fields = line.split("\t")
        if '"' in line:
            fields = [_unquoted(field) for field in fields]
    while fields and not fields[-1].strip():
        fields.pop()
    return fields


def _unquoted(field: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(field)) else field


def is_heading(fields: list[str]) -> bool:
    names = {field.strip().lower() for field in fields}
    return bool(names & WORD_HEADINGS and names & _TAG_HEADINGS)
