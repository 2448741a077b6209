"""Records of any input format as sentences of words, with the place of each word in its input."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from trk.arrays import Ints, bounds_of, places, sizes_of
from trk.errors import TrkError
from trk.formats.records import Record
from trk.tagging.sentences import Sentences

_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")


class Passages(NamedTuple):
    """The words of some records.

    bounds  (sentences + 1,)  the words of each sentence; a blank line may be a sentence with none
    parts   (records + 1,)    the sentences of each record
    lines   (sentences,)      where each begins in its record, from 0, in a format of lines
    spans   (words, 2)        offsets in the record's text, or in the line, for raw text
    """

    sentences: Sentences
    bounds: Ints
    parts: Ints
    lines: Ints | None = None
    spans: Ints | None = None


def read_passages(records: Sequence[Record], language: str) -> Passages:
    """The records are all of one format."""
    if records[0].format in _SPLITTERS:
        return _tokenized(records, _SPLITTERS[records[0].format])
    return _raw_lines(records) if records[0].format == "lines" else _raw(records, language)


def lines_of(record: Record) -> list[str]:
    """With their ends. `str.splitlines` would also cut at characters that a word may hold."""
    return _LINE.findall(record.text.text)


def _raw(records: Sequence[Record], language: str) -> Passages:
    from trk.text.documents import Batch
    from trk.text.treebank import tokenize

    batch = Batch([record.text for record in records], language)
    types, type_of, starts, ends = tokenize(batch.words)
    # By the units' ends, so that a bullet goes with its item.
    bounds = np.append(0, starts.searchsorted(batch.ends))
    spans = _spans(starts, ends, batch.offsets)
    return Passages(Sentences(types, type_of, bounds), bounds, batch.text_bounds, spans=spans)


def _raw_lines(records: Sequence[Record]) -> Passages:
    from trk.text.treebank import tokenize
    from trk.text.words import Words

    by_record = [*map(lines_of, records)]
    lines = [line for own in by_record for line in own]
    offsets = bounds_of([len(line) + 1 for line in lines])
    types, type_of, starts, ends = tokenize(Words("\n".join(lines)))
    bounds, parts = starts.searchsorted(offsets), bounds_of([*map(len, by_record)])
    spans = _spans(starts, ends, offsets)
    return Passages(Sentences(types, type_of, bounds), bounds, parts, places(parts), spans)


def _spans(starts: Ints, ends: Ints, origins: Ints) -> Ints:
    """Each token's offsets from the last of the `origins` before it."""
    origin = origins[:-1].repeat(sizes_of(starts.searchsorted(origins)))
    return np.stack([starts - origin, ends - origin], axis=1)


# Each sentence's first line, and its words.
Split = list[tuple[int, list[str]]]


def _tokenized(records: Sequence[Record], split: Callable[[Record], Split]) -> Passages:
    by_record = [*map(split, records)]
    sentences = [words for own in by_record for _, words in own]
    lines = np.array([line for own in by_record for line, _ in own], np.intp)
    bounds, parts = bounds_of([*map(len, sentences)]), bounds_of([*map(len, by_record)])
    return Passages(Sentences.of(sentences), bounds, parts, lines)


def _split_tokens(record: Record) -> Split:
    return list(enumerate(map(str.split, lines_of(record))))


def _split_tsv(record: Record) -> Split:
    sentences, start = [], 0
    for is_blank, group in groupby(lines_of(record), str.isspace):
        words = [line.partition("\t")[0].strip() for line in group]
        if not is_blank:
            if not all(words):
                raise _malformed(record, start + words.index("") + 1, "its word is empty")
            sentences.append((start, words))
        start += len(words)
    return sentences


def _split_conllu(record: Record) -> Split:
    from trk.formats.tagged import conllu
    from trk.formats.tagged.sentence import MalformedLine, sentences_of

    lines = lines_of(record)
    try:
        sentences = [each.words for each in sentences_of(conllu.read(lines, "", conllu.FORM), "")]
    except MalformedLine as error:
        place, _, cause = str(error).partition(": ")
        raise _malformed(record, int(place.split()[1]), cause) from None
    rows, firsts = word_rows(lines), bounds_of([*map(len, sentences)]).tolist()
    return [(rows[first], words) for first, words in zip(firsts, sentences, strict=False)]


def word_rows(lines: list[str]) -> list[int]:
    """The lines of CoNLL-U that are words, and not comments, ranges or empty nodes."""
    return [i for i, line in enumerate(lines) if line.partition("\t")[0].strip().isdigit()]


def _malformed(record: Record, number: int, cause: str) -> TrkError:
    before = record.line - 1
    return TrkError(
        f"line {before + number}: {cause} (read as {record.format}); "
        f"lines {record.line} to {before + len(lines_of(record))} are left out"
    )


_SPLITTERS = {"tokens": _split_tokens, "tsv": _split_tsv, "conllu": _split_conllu}
