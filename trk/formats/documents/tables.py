"""The rows of a CSV or TSV file, as spreadsheets save them."""

from __future__ import annotations

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from trk.errors import TrkError
from trk.formats.fields import matching_name, missing_field
from trk.formats.replacement import replaced
from trk.formats.sources import TERMINAL_CODE
from trk.text.documents import Text

DELIMITERS = "\t,;|"
# The header is among the first rows, after any title.
FIRST_ROWS = 30
_LINE = re.compile(r"[^\r\n]*+(?:\r{0,2}\n|\r)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_NOT_TEXT = rf"&#?\w{{2,8}};|<(?i:br) ?/?>|{TERMINAL_CODE}"
_BLOCK_NAMES = "p|div|li|[ou]l|h[1-6]|blockquote"
_NAMES = f"(?i:{_BLOCK_NAMES}|[abiu]|em|strong|span|font|code|img)"
_TAG = rf"</?{_NAMES}(?: [^<>=]*+=[^<>]*+)?>"
_CLOSING_TAG = re.compile(f"</{_NAMES}>")
_BLOCK_TAG = re.compile(f"(?i)</?(?:{_BLOCK_NAMES})[ >]")


class Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def read_csv(source: str, field: str | None = None) -> Iterator[dict[str, Any] | TrkError]:
    """Each row by the names in the header. Knowing a `field` makes the header certain."""
    csv.field_size_limit(2**31 - 1)
    hint = _EXCEL_HINT.match(source)
    start, delimiters = (hint.end(), hint[1]) if hint else (0, DELIMITERS)
    quotes = {d: None if d == "\t" and _is_bare(source, start) else '"' for d in delimiters}
    samples = {d: list(islice(_rows(source, start, d, quotes[d]), FIRST_ROWS)) for d in delimiters}
    headers = {d: _header(rows, field) for d, rows in samples.items() if rows}
    if not headers:
        return
    delimiter = max(headers, key=lambda d: _fit(headers[d], samples[d], field))
    header = headers[delimiter]
    names = _names(header.cells)
    column = field and matching_name(names, field)
    if field and not column:
        raise missing_field(field, names)
    for row in _rows(source, start, delimiter, quotes[delimiter]):
        if row.line <= header.line or row.cells == header.cells:
            continue
        if row.fault:
            yield TrkError(f"line {row.line}: {row.fault}; a quote within a cell must be doubled")
        elif "".join(row.cells[len(header.cells) :]).strip():
            yield TrkError(
                f"line {row.line}: {len(row.cells)} cells under a header of {len(header.cells)}; "
                f"a cell that holds {delimiter!r} must be in quotes"
            )
        else:
            cells = zip_longest(names, row.cells[: len(names)], fillvalue="")
            yield {
                name: cell_text(cell) if name == column else cell
                for (name, cell), written in zip(cells, header.cells, strict=True)
                if cell or written.strip()
            }


def cell_text(cell: str) -> str | Text:
    """Tables gathered from the web are full of `&quot;` and `<br>`."""
    if "&" not in cell and "<" not in cell:
        return cell
    # Without a closing tag, a cell that says "center a <div>" is about HTML, and not in it.
    return replaced(cell, _NOT_TEXT + f"|{_TAG}" * bool(_CLOSING_TAG.search(cell)), _shown)


def _shown(markup: str) -> str:
    if markup[0] == "&":
        return html.unescape(markup)
    return "\n" if markup.lower().startswith("<br") else "\n\n" * bool(_BLOCK_TAG.match(markup))


def _rows(source: str, start: int, delimiter: str, quote: str | None) -> Iterator[Row]:
    """The rows that are not empty."""
    lines = (line[0] for line in _LINE.finditer(source, start))
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quote, strict=True, skipinitialspace=True
    )
    while True:
        line = reader.line_num + 1 + bool(start)
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield Row(line, [], f"{error}, by line {reader.line_num + bool(start)}")
        else:
            if "".join(cells).strip():
                yield Row(line, cells)


def _is_bare(source: str, start: int) -> bool:
    """Whether quotes are plain characters, as in the tab-separated files that programs write."""
    if '"' not in source:
        return False
    lines = [line for line in _LINE.findall(source, start) if line.strip()]
    try:
        rows = sum(1 for _ in csv.reader(lines, delimiter="\t", strict=True))
    except csv.Error:
        return True
    # Quotes that would join lines, though each line is a whole row.
    return rows < len(lines) and {line.count("\t") for line in lines} == {lines[0].count("\t")} - {
        0
    }


def _header(rows: list[Row], field: str | None) -> Row:
    """The first row that names the field; else the first that fills most columns."""
    named = [row for row in rows if _names_field(row, field)]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    width = min(width, max(row.filled for row in rows))
    full = [row for row in named or rows if 2 * row.filled > width]
    return (full or named or rows)[0]


def _names_field(row: Row, field: str | None) -> bool:
    return field is not None and matching_name(_names(row.cells), field) is not None


def _fit(header: Row, rows: list[Row], field: str | None) -> tuple[bool, int, int]:
    """How well a delimiter fits: it finds the field, and rows of the header's several columns."""
    width = len(header.cells)
    alike = sum(len(row.cells) == width for row in rows if row.line >= header.line)
    if width == 1:
        return _names_field(header, field), 0, alike
    return _names_field(header, field), alike, width


def _names(cells: list[str]) -> list[str]:
    """A column with no name, or with one that is taken, is told by its number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.split())
        while not name or name in names:
            name = f"{name or 'column'}_{number}"
        names[name] = None
    return list(names)
