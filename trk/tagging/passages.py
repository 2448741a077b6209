"""Records of any input format as sentences of words, with the place of each word in its input."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, positions, sizes_of
from trk.formats.records import Record
from trk.formats.tokenized import SPLITTERS, lines_of
from trk.tagging.annotation.annotator import Annotator
from trk.tagging.annotation.segmenter import Segmenter, Segments
from trk.tagging.sentences import Sentences
from trk.text.characters import one_clean_line
from trk.text.documents import Batch, Text


class Passages(NamedTuple):
    """The words of some records.

    bounds  (sentences + 1,)  the words of each sentence; a blank line may be a sentence with none
    parts   (records + 1,)    the sentences of each record
    lines   (sentences,)      where each begins in its record, from 0, in a format of lines
    offsets (words, 2)        in the record's text, or in the line, for raw text

    For raw text, `touches_next` tells which words have no space after them, `opens_paragraph` has
    a flag for each sentence, and `multiwords` the size and text of such tokens, by first word.
    """

    sentences: Sentences
    bounds: Ints
    parts: Ints
    lines: Ints | None = None
    offsets: Ints | None = None
    touches_next: Bools | None = None
    opens_paragraph: Bools | None = None
    multiwords: Mapping[int, tuple[int, str]] = {}


def read_passages(records: Sequence[Record], language: str, annotator: Annotator) -> Passages:
    """The records are all of one format."""
    if records[0].format in SPLITTERS:
        return _tokenized(records)
    if records[0].format == "lines":
        return _raw_lines(records, language, annotator.segmenter)
    return raw_passages([record.text for record in records], language, annotator.segmenter)


def raw_passages(texts: Sequence[Text], language: str, segmenter: Segmenter | None) -> Passages:
    batch = Batch(texts, language, verbatim=True)
    found = _segments(batch, segmenter)
    bounds = found.sentences.bounds
    firsts = found.starts[bounds[:-1]]
    blocks = batch.ends[np.roll(batch.opens_block, -1)].searchsorted(firsts, "right")
    passages = _passages(found, bounds, firsts.searchsorted(batch.offsets), batch.offsets)
    return passages._replace(opens_paragraph=np.diff(blocks, prepend=-1) > 0)


def _raw_lines(records: Sequence[Record], language: str, segmenter: Segmenter | None) -> Passages:
    by_record = [*map(lines_of, records)]
    lines = [line for own in by_record for line in own]
    origins = bounds_of([len(line) + 1 for line in lines])
    batch = Batch([Text("\n".join(lines), lines=True)], language, verbatim=True)
    found, parts = _segments(batch, segmenter), bounds_of([*map(len, by_record)])
    passages = _passages(found, found.starts.searchsorted(origins), parts, origins)
    return passages._replace(lines=positions(parts))


def _segments(batch: Batch, segmenter: Segmenter | None) -> Segments:
    """A model that learned no tokens gets those of the English rules."""
    if segmenter:
        return segmenter(batch)
    from trk.text.treebank import tokenize

    types, type_of, starts, ends = tokenize(batch.words)
    # By the units' ends, so that a bullet goes with its item.
    bounds = np.append(0, starts.searchsorted(batch.ends))
    return Segments(Sentences(types, type_of, bounds), starts, ends, {})


def _passages(found: Segments, bounds: Ints, parts: Ints, origins: Ints) -> Passages:
    """Each word's offsets count from the last of the `origins` before it."""
    words, starts, ends, multiwords = found
    origin = origins[:-1].repeat(sizes_of(starts.searchsorted(origins)))
    offsets = np.stack([starts - origin, ends - origin], axis=1)
    touches_next = np.append(starts[1:], -1)[: len(ends)] == ends
    sentences = Sentences(words.types, words.type_of, bounds)
    return Passages(sentences, bounds, parts, None, offsets, touches_next, None, multiwords)


def _tokenized(records: Sequence[Record]) -> Passages:
    by_record = [*map(SPLITTERS[records[0].format], records)]
    sentences = [words for own in by_record for _, words in own]
    lines = np.array([line for own in by_record for line, _ in own], np.intp)
    bounds, parts = bounds_of([*map(len, sentences)]), bounds_of([*map(len, by_record)])
    words = Sentences.of(sentences)
    if not "".join(words.types).isprintable():
        words.types = [_printable(word) for word in words.types]
    return Passages(words, bounds, parts, lines)


def _printable(word: str) -> str:
    """Without what would drive a terminal. A word that is nothing else stays as a sign of it."""
    return word if word.isprintable() else one_clean_line(word) or "\ufffd"
