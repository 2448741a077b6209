"""A word a line, with any tags in further columns. `tag`, `train` and `evaluate` all read it here.

A sentence ends at a blank line, or where a column of ids says so.
"""

from __future__ import annotations

from collections.abc import Iterator

from trk.formats.corpora.tagged.column_layout import (
    DOCUMENT_START,
    TAG_HEADING,
    ColumnLayout,
    Row,
    cells,
    column_layout,
    heading_name,
    is_row,
)
from trk.formats.corpora.tagged.sentence import Event, MalformedLine, NewDocument, token

# A longer run of rows is no sentence, and is cut at its stops. The second limit is for a file that
# marks no ends at all.
MAX_SENTENCE_ROWS, MAX_UNMARKED_ROWS = 2_000, 100
_STOPS = frozenset(".!?。！？।")


def sentence_rows(lines: list[str], layout: ColumnLayout, first: int = 1) -> Iterator[list[Row]]:
    """Each sentence's line numbers and cells. The lines begin at line `first` of their file.

    A line that starts a document comes as a sentence of its own.
    """
    separator, width, skipped, heading, word, groups, counter = layout
    sentence: list[Row] = []
    ids: dict[int, str] = {}
    count = -1
    for number, line in enumerate(lines, first):
        row = cells(line, separator)
        if number <= skipped or not is_row(line) or _is_comment(row, width):
            continue
        if separator != "\t" and len(row) == width + 1 and row[word : word + 2] == ["", ""]:
            row[word : word + 2] = [separator or ""]  # a comma as a word, with no quotes
        is_word = bool(row) and row != heading and row[0] != DOCUMENT_START
        ends = not is_word and (bool(row) or not groups)
        if is_word:
            for column in groups:  # an id may stand only in the first row of its sentence
                if column < len(row) and row[column] not in ("", ids.get(column)):
                    ids[column], ends = row[column], True
            if counter is not None and counter < len(row) and row[counter].isdecimal():
                previous, count = count, int(row[counter][:18])
                ends |= count <= previous
        if ends and sentence:
            yield sentence
            sentence = []
        if is_word:
            sentence.append((number, row))
        elif row[:1] == [DOCUMENT_START]:
            yield [(number, row)]
    if sentence:
        yield sentence


def starts_document(rows: list[Row]) -> bool:
    return rows[0][1][0] == DOCUMENT_START


def words_of(rows: list[Row], layout: ColumnLayout) -> list[str]:
    """The words of a sentence whose tags are not wanted, and so may be missing."""
    for number, row in rows:
        if len(row) > layout.width and layout.separator != "\t":
            raise _wrong_width(number, row, layout.width)
        if len(row) <= layout.word or not row[layout.word]:
            raise MalformedLine(number, "its word is empty")
    return [row[layout.word] for _, row in rows]


def read(lines: list[str], source: str, column: int | None) -> Iterator[Event]:
    layout = column_layout(lines)
    if not layout.heading and column == layout.word + 1:  # the user knows better
        layout = layout._replace(word=layout.word - 1, groups=(), counter=None)
    if layout.word == layout.width:
        raise MalformedLine(layout.skipped, "this header names no column of words; add one")
    sentences = list(sentence_rows(lines, layout))
    width = max(layout.width, 2)
    tag = column or _tag_column(layout, sentences)
    limit = MAX_SENTENCE_ROWS if len(sentences) > 1 else MAX_UNMARKED_ROWS
    for rows in sentences:
        if starts_document(rows):
            yield NewDocument(f"{source}:{rows[0][0]}")
            continue
        length = 0
        for number, row in rows:
            if len(row) > width or len(row) < (tag if layout.heading else width):
                raise _wrong_width(number, row, width)
            yield (pair := token(row, layout.word + 1, tag, number))
            length += 1
            if len(rows) > limit and (pair[0] in _STOPS or length == MAX_UNMARKED_ROWS):
                length = 0
                yield None
        yield None


def _tag_column(layout: ColumnLayout, sentences: list[list[Row]]) -> int:
    """From 1: the last column that holds neither words nor ids, if that looks like tags."""
    others = set(range(layout.width)) - {layout.word, layout.counter, *layout.groups}
    tag = max(others, default=layout.width)
    if layout.heading and others:
        names = [*map(heading_name, layout.heading)]
        if not TAG_HEADING.fullmatch(names[tag]):
            if "tag" in names:
                return names.index("tag") + 1
            cause = f"is {layout.heading[tag]!r} the tag? Say with --column N"
            raise MalformedLine(layout.skipped, cause)
    elif sentences:
        rows = [row for rows in sentences for _, row in rows if len(row) > tag]
        if len({row[tag] for row in rows}) > 2 * len({row[layout.word] for row in rows}) + 5:
            cure = "put the words first, add a header line, or give --column N"
            cause = f"the last column looks like words, not tags; {cure}"
            raise MalformedLine(sentences[0][0][0], cause)
    return tag + 1


def _is_comment(row: list[str], width: int) -> bool:
    """`#` and `#tag` can be words."""
    if not row or not row[0].startswith("#"):
        return False
    return (len(row) != width or width == 1) and (" " in row[0] or (len(row) > 1 and row[0] == "#"))


def _wrong_width(number: int, row: list[str], width: int) -> MalformedLine:
    return MalformedLine(
        number,
        f"expected {width} columns, a word and its tags, but found {len(row)}; "
        "mend or remove the line",
    )
