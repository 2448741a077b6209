"""The words of input that is already split into them: `tokens`, `tsv` and `conllu`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from trk.arrays import bounds_of
from trk.errors import TrkError
from trk.formats.records import Record
from trk.text.documents import Text

MAX_HEADER_LINES = 6
_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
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
    starts = [i for i in range(1, len(lines)) if lines[i - 1].isspace() > lines[i].isspace()]
    for start, end in pairwise([0, *starts, len(lines)]):
        yield record._replace(text=Text("".join(lines[start:end])), line=record.line + start)


def _split_tokens(record: Record) -> Split:
    return list(enumerate(map(str.split, lines_of(record))))


def _split_tsv(record: Record) -> Split:
    lines = lines_of(record)
    header = _header_lines(lines, record.line)
    lines[:header] = ["\n"] * header
    sentences, start = [], 0
    for is_blank, group in groupby(lines, str.isspace):
        words = [line.partition("\t")[0].strip() for line in group]
        if not is_blank:
            if not all(words):
                raise BadRow(record, start + words.index("") + 1, "its word is empty")
            sentences.append((start, words))
        start += len(words)
    return sentences


def _header_lines(lines: list[str], first: int) -> int:
    """How many lines a row of column names takes, with any title above it."""
    from trk.formats.corpora.tagged.columns import WORD_HEADINGS, is_heading

    for number, line in zip(range(first, MAX_HEADER_LINES + 1), lines, strict=False):
        if is_heading(re.split('[\t,;"]', line)):
            if line.partition("\t")[0].strip().lower() not in WORD_HEADINGS:
                raise TrkError(
                    f"line {number}: the words must be in the first column, unquoted, "
                    "with a tab after each; save the file so"
                )
            return number - first + 1
    return 0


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
