"""Records of any input format as sentences of words, with the place of each word in its input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trk.arrays import Ints, bounds_of, positions, sizes_of
from trk.formats.records import Record
from trk.formats.tokenized import SPLITTERS, lines_of
from trk.tagging.sentences import Sentences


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
    if records[0].format in SPLITTERS:
        return _tokenized(records)
    return _raw_lines(records) if records[0].format == "lines" else _raw(records, language)


def _raw(records: Sequence[Record], language: str) -> Passages:
    from trk.text.documents import Batch
    from trk.text.treebank import tokenize

    batch = Batch([record.text for record in records], language, verbatim=True)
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
    return Passages(Sentences(types, type_of, bounds), bounds, parts, positions(parts), spans)


def _spans(starts: Ints, ends: Ints, origins: Ints) -> Ints:
    """Each token's offsets from the last of the `origins` before it."""
    origin = origins[:-1].repeat(sizes_of(starts.searchsorted(origins)))
    return np.stack([starts - origin, ends - origin], axis=1)


def _tokenized(records: Sequence[Record]) -> Passages:
    by_record = [*map(SPLITTERS[records[0].format], records)]
    sentences = [words for own in by_record for _, words in own]
    lines = np.array([line for own in by_record for line, _ in own], np.intp)
    bounds, parts = bounds_of([*map(len, sentences)]), bounds_of([*map(len, by_record)])
    return Passages(Sentences.of(sentences), bounds, parts, lines)
