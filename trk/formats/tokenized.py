"""The words of input that is already split into them: `tokens`, `tsv` and `conllu`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from trk.arrays import bounds_of
from trk.errors import TrkError
from trk.formats.records import Record
from trk.text.documents import Text

if TYPE_CHECKING:
    from trk.formats.corpora.tagged.column_layout import ColumnLayout, Row

_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
# As far as the last blank line where `tsv` may be cut: not one between rows with the same id.
TSV_SENTENCES = re.compile(
    rb"(?:.*\n)?(?P<id>[^\s,;]{0,40}\d[\t,;])?+[^\n]*+\n[ \t\r]*\n(?!(?P=id))", re.DOTALL
)
# Each sentence's first line, from 0, and its words.
Split = list[tuple[int, list[str]]]


class BadRow(TrkError):
    """A line that spoils its own sentence, and no other."""

    def __init__(self, record: Record, number: int, cause: str) -> None:
        super().__init__(
            f"line {record.line - 1 + number}: {cause} (read as {record.format}); "
            "its sentence is left out"
        )


def lines_of(record: Record) -> list[str]:
    """With their ends. `str.splitlines` would also cut at characters that a word may hold."""
    return _LINE.findall(record.text.text)


def word_rows(lines: list[str]) -> list[int]:
    """The lines of CoNLL-U that are words, and not comments, ranges or empty nodes."""
    return [i for i, line in enumerate(lines) if line.partition("\t")[0].strip().isdecimal()]


def sifted(record: Record) -> tuple[list[Record], list[str]]:
    """A record for each sound sentence, and what is wrong with each of the others."""
    sound, faults = [], []
    for block in _blocks(record):
        try:
            SPLITTERS[record.format](block)
            sound.append(block)
        except BadRow as error:
            faults.append(str(error))
    return sound, faults


def _blocks(record: Record) -> Iterator[Record]:
    """Each has the blank lines that follow it."""
    lines = lines_of(record)
    if record.format == "tsv":
        starts = [rows[0][0] - record.line for rows in _tsv_sentences(record)[1][1:]]
    else:
        starts = [i for i in range(1, len(lines)) if lines[i - 1].isspace() > lines[i].isspace()]
    for start, end in pairwise([0, *starts, len(lines)]):
        yield record._replace(text=Text("".join(lines[start:end])), line=record.line + start)


def _split_tokens(record: Record) -> Split:
    return list(enumerate(map(str.split, lines_of(record))))


def _split_tsv(record: Record) -> Split:
    from trk.formats.corpora.tagged.columns import words_of
    from trk.formats.corpora.tagged.sentence import MalformedLine

    layout, sentences = _tsv_sentences(record)
    try:
        return [(rows[0][0] - record.line, words_of(rows, layout)) for rows in sentences]
    except MalformedLine as error:
        raise BadRow(record, error.number - record.line + 1, error.cause) from None


def _tsv_sentences(record: Record) -> tuple[ColumnLayout, list[list[Row]]]:
    from trk.formats.corpora.tagged.columns import sentence_rows, starts_document

    layout = _layout_of(record.head)
    found = sentence_rows(lines_of(record), layout, record.line)
    return layout, [rows for rows in found if not starts_document(rows)]


@lru_cache(maxsize=1)
def _layout_of(head: str) -> ColumnLayout:
    from trk.formats.corpora.tagged.column_layout import column_layout

    return column_layout(_LINE.findall(head), is_tagged=False)


def _split_conllu(record: Record) -> Split:
    from trk.formats.corpora.tagged import conllu
    from trk.formats.corpora.tagged.sentence import MalformedLine, sentences_of

    lines = lines_of(record)
    try:
        sentences = [each.words for each in sentences_of(conllu.read(lines, "", conllu.FORM), "")]
    except MalformedLine as error:
        raise BadRow(record, error.number, error.cause) from None
    rows, firsts = word_rows(lines), bounds_of([*map(len, sentences)]).tolist()
    return [(rows[first], words) for first, words in zip(firsts, sentences, strict=False)]


SPLITTERS = {"tokens": _split_tokens, "tsv": _split_tsv, "conllu": _split_conllu}
