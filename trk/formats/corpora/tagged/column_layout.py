"""What the first lines of a file of columns show: its separator, title, header and columns."""

from __future__ import annotations

import csv
import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

# In order of preference. None is any run of white space.
SEPARATORS = ("\t", None, ",", ";", "|")
SAMPLE_LINES = 200
MAX_TITLE_LINES = 8
DOCUMENT_START = "-DOCSTART-"
WORD_HEADING = re.compile("words?|tokens?|form|text")
TAG_HEADING = re.compile("([ux]?pos|chunk|ner|bio|iob)(tags?|labels?)?|tags?|labels?")
_GROUP_HEADING = re.compile("(sent(ence)?|doc(ument)?)(id|idx|index|no|nr|num|number)?")
_NUMBER_HEADING = re.compile("(word|token|tok)?(id|idx|index|no|nr|num|number)")
_ID = re.compile(r"(?:[^\W\d][\w.:-]{0,40} ?)?\d+|")  # or an empty column
_NO_ROW = re.compile(r'#\s*\w[\w .]*= |#\s*new(doc|par)\b|\s*```\w*\s*$|"?sep=."?\s*$')
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
Row = tuple[int, list[str]]


class ColumnLayout(NamedTuple):
    """Columns count from 0. The rows of words come after the first `skipped` lines.

    A sentence ends where a column of `groups` changes, or where a `counter` starts again.
    """

    separator: str | None
    width: int
    skipped: int
    heading: list[str]
    word: int
    groups: tuple[int, ...]
    counter: int | None


def column_layout(lines: list[str], is_tagged: bool = True) -> ColumnLayout:
    """Unless the file `is_tagged` for certain, it may be one column of words."""
    filled = ((n, line) for n, line in enumerate(lines, 1) if line.strip() and is_row(line))
    sample = [*islice(filled, SAMPLE_LINES)]
    tables = {
        separator: [(number, row) for number, line in sample if (row := cells(line, separator))]
        for separator in SEPARATORS
    }
    for separator in sorted(SEPARATORS, key=lambda separator: separator is None):
        rows = tables[separator]
        if (place := _heading_place(rows)) is not None:
            return _named(separator, rows[place], rows[place + 1 :])
    for separator, rows in tables.items():
        widths = Counter(len(row) for _, row in rows[_title_rows(rows) :])
        width = max(widths, key=lambda width: (width > 1) * widths[width], default=0)
        is_usual = width > 1 and 2 * widths[width] >= widths.total()
        if is_usual and (is_tagged or separator == "\t" or _ends_in_tags(rows, width)):
            return _unnamed(separator, width, rows)
    return _unnamed("\t", 1, tables["\t"])


def is_row(line: str) -> bool:
    """Whether it is no metadata, code fence, or hint to a spreadsheet."""
    return not _NO_ROW.match(line)


def cells(line: str, separator: str | None) -> list[str]:
    """The cells up to the last filled one, without the quotes that a spreadsheet adds."""
    if separator is None:
        return line.split()
    if '"' not in line:
        row = line.split(separator)
    elif separator == "\t":
        row = [_unquoted(cell.strip()) for cell in line.split("\t")]
    else:
        limited = line.strip()[: csv.field_size_limit()]
        row = next(csv.reader([limited], delimiter=separator, skipinitialspace=True), [])
    row = [*map(str.strip, row)]
    while row and not row[-1]:
        row.pop()
    return row


def heading_name(cell: str) -> str:
    """`Sentence #` is `sentence`, and `POS_tag` is `postag`."""
    return re.sub(r"[\W_]", "", cell.lower())


def _unquoted(cell: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell


def _heading_place(rows: list[Row]) -> int | None:
    """Which row names the columns. A word and its tag may read like one: `words POS`."""
    for place, (_, row) in enumerate(rows[: MAX_TITLE_LINES + 1]):
        names = [*map(heading_name, row)]
        known = sum(
            any(pattern.fullmatch(name) for name in names)
            for pattern in (TAG_HEADING, _GROUP_HEADING, _NUMBER_HEADING)
        )
        if known + any(map(WORD_HEADING.fullmatch, names)) < 2:
            continue
        above, below = ([r for _, r in part] for part in (rows[:place], rows[place + 1 :]))
        widths = Counter(map(len, below))
        if any(width > len(row) and 2 * count > len(below) for width, count in widths.items()):
            continue
        below = [other for other in below if len(other) == len(row) and other != row]
        # In the Penn Treebank, POS is also the tag of 's.
        tags = {other[-1] for other in below if not re.search("['’]", "".join(other))}
        is_data = row[-1] in tags or any(_is_like(other, [row, *below]) for other in above)
        if not is_data or (known > 1 and len(row) > 2):
            return place
    return None


def _is_like(row: list[str], rows: list[list[str]]) -> bool:
    """Whether it could be one of these rows of words and tags."""

    def shape(row: list[str]) -> tuple[int, bool, bool, bool]:
        return len(row), row[-1].isupper(), row[-1].islower(), " " in row[0] + row[-1]

    return shape(row) in map(shape, rows)


def _title_rows(rows: list[Row]) -> int:
    """How many of the first rows are a title: several words each, and unlike the rows below."""
    for place, (number, row) in enumerate(rows[: min(MAX_TITLE_LINES, len(rows) - 1)]):
        below = [other for _, other in rows[place + 1 :] if other[0] != DOCUMENT_START]
        usual = len(below[len(below) // 2]) if below else len(row)
        stands_apart = rows[place + 1][0] > number + 1 and not _is_like(row, below)
        has_words = " " in " ".join(row) and row[0] != DOCUMENT_START
        # A row that has lost or gained a cell still ends in a tag.
        is_odd = len(row) != usual and row[-1] not in {other[-1] for other in below[usual > 1 :]}
        is_prose = not row[-1].isupper() or " " in row[0]
        if not (
            has_words and is_prose and (is_odd or (stands_apart and re.search(r"\w", row[-1])))
        ):
            return place
    return min(MAX_TITLE_LINES, max(len(rows) - 1, 0))


def _ends_in_tags(rows: list[Row], width: int) -> bool:
    """Or is the separator part of the words, as in Hà Nội and 1,000?"""
    lasts = [row[-1] for _, row in rows if len(row) == width]
    are_tags = 2 * sum(last.isupper() or last == "_" for last in lasts) >= len(lasts)
    return are_tags or 3 * len(set(lasts)) <= len(lasts)


def _named(separator: str | None, heading: Row, rows: list[Row]) -> ColumnLayout:
    number, row = heading
    names = [*map(heading_name, row)]
    groups = [n for n, name in enumerate(names) if _GROUP_HEADING.fullmatch(name)]
    numbers = [n for n, name in enumerate(names) if not name or _NUMBER_HEADING.fullmatch(name)]
    others = [n for n in range(len(row)) if n not in groups + numbers]
    named = [n for n in others if WORD_HEADING.fullmatch(names[n])]
    unknown = [n for n in others if not TAG_HEADING.fullmatch(names[n])]
    # Beside `word`, `text` is the whole sentence. A file with neither has its words nowhere.
    word = min(named or unknown, key=lambda n: names[n] == "text", default=len(row))
    layout = ColumnLayout(separator, len(row), number, row, word, (*groups,), None)
    return _with_ids(layout, numbers, rows)


def _unnamed(separator: str | None, width: int, rows: list[Row]) -> ColumnLayout:
    """The words come first, or after the columns that number them or their sentences."""
    title = _title_rows(rows)
    skipped, rows = rows[title - 1][0] if title else 0, rows[title:]
    whole = [row for _, row in rows if len(row) == width and row[0] != DOCUMENT_START]
    word = 0
    while word < width - 1 and whole and all(_ID.fullmatch(row[word]) for row in whole):
        # With two columns left, the numbers may be the words.
        if word == width - 2 and (len(whole) < 2 or _ends_in_tags(rows, width)):
            break
        word += 1
    ids = [*range(word)]
    if width == word + 2 and _are_tags_then_words([row[word:] for row in whole]):
        word += 1
    return _with_ids(ColumnLayout(separator, width, skipped, [], word, (), None), ids, rows)


def _are_tags_then_words(pairs: list[list[str]]) -> bool:
    firsts, seconds = ({pair[n] for pair in pairs} for n in (0, 1))
    in_capitals = all(first == first.upper() for first in firsts)
    in_lower_case = 2 * sum(second != second.upper() for second in seconds) > len(seconds)
    return in_capitals and in_lower_case and len(firsts) < len(seconds)


def _with_ids(layout: ColumnLayout, columns: list[int], rows: list[Row]) -> ColumnLayout:
    """Of these columns, one that repeats its values names sentences, and any other counts words."""
    for column in columns:
        values = [row[column] for _, row in rows if len(row) > column]
        if any(values) and 4 * sum(a == b for a, b in pairwise(values)) >= max(len(values) - 1, 1):
            layout = layout._replace(groups=(*layout.groups, column))
        elif all(map(str.isdecimal, values)):
            layout = layout._replace(counter=column)
    return layout
