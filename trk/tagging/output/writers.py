"""The output formats of `trk tag`. Each writes record `number` of a tagged batch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from trk.formats.records import Record
from trk.formats.tokenized import lines_of
from trk.tagging.output.tagged import Tagged
from trk.tagging.output.tokens import span_fields, token_fields
from trk.text.characters import one_clean_line

SHOWN_CANDIDATES = 5


def as_slash(tagged: Tagged, number: int, record: Record) -> str:
    sentences: Any = _pairs(tagged, number)
    if tagged.has_spaced_words:
        # A word that holds a space would read as two words.
        sentences = ([(word.replace(" ", "_"), tag) for word, tag in pairs] for pairs in sentences)
    return "".join([" ".join(map("/".join, pairs)) + "\n" for pairs in sentences])


def as_tsv(tagged: Tagged, number: int, record: Record, layers: bool = False) -> str:
    """Each word with its tag, or else with its `layers`."""
    columns = [tagged.words, *(tagged.columns.values() if layers else [tagged.tags])]
    sentences = (
        "\n".join(map("\t".join, zip(*[column[words] for column in columns], strict=True)))
        for _, words in tagged.sentences(number)
    )
    return "".join([f"{lines}\n\n" for lines in sentences if lines])


def _pairs(tagged: Tagged, number: int) -> Iterator[Iterator[tuple[str, str]]]:
    for _, span in tagged.sentences(number):
        yield zip(tagged.words[span], tagged.tags[span], strict=True)


def as_jsonl(tagged: Tagged, number: int, record: Record, explain: bool = False) -> str:
    """One record for the input's, or in a format of lines, one for each sentence."""
    sentences = {
        i: _sentence_fields(tagged, words, record, source, explain)
        for i, words, source in _with_sources(tagged, number, record)
    }
    if (lines := tagged.passages.lines) is None:
        return record.json_line(sentences=list(sentences.values()))
    return "".join(
        record.json_line(line=record.line + int(lines[i]), sentences=[sentence])
        for i, sentence in sentences.items()
    )


def _with_sources(tagged: Tagged, number: int, record: Record) -> Iterator[tuple[int, slice, str]]:
    """Each sentence's number, its words, and the text that their offsets are into."""
    lines = lines_of(record) if record.format == "lines" else None
    for place, (i, words) in enumerate(tagged.sentences(number)):
        if words.start < words.stop:
            yield i, words, lines[place] if lines else record.text.text


def _sentence_fields(
    tagged: Tagged, words: slice, record: Record, source: str, explain: bool
) -> dict[str, Any]:
    fields: dict[str, Any] = {"tokens": token_fields(tagged, words, record.text.origin)}
    if explain:
        for token, candidates in zip(fields["tokens"], tagged.candidates[words], strict=True):
            token["candidates"] = [candidate._asdict() for candidate in candidates]
    if tagged.marks_spans:
        fields["spans"] = span_fields(tagged, words, source, record.text.origin)
    if (offsets := tagged.passages.offsets) is not None:
        fields |= record.text.where(offsets[words.start, 0])
    return fields


def as_spans(tagged: Tagged, number: int, record: Record) -> str:
    """A span a line: its text, label, start and end, and where those count from."""
    rows, lines = [], tagged.passages.lines
    for i, words, source in _with_sources(tagged, number, record):
        place = record.id if lines is None else f"{record.id}:{record.line + lines[i]}"
        for span in span_fields(tagged, words, source, record.text.origin):
            start, end = span.get("start", span["first"]), span.get("end", span["last"])
            cells = span["text"], span["label"], start, end, place
            rows.append("\t".join([one_clean_line(str(cell)) for cell in cells]) + "\n")
    return "".join(rows)


def as_explanation(tagged: Tagged, number: int, record: Record) -> str:
    tables = []
    for _, span in tagged.sentences(number):
        rows = [["word", "tag", "candidate", "score", "weight", "forward", "inverse"]]
        for i in range(span.start, span.stop):
            head = [one_clean_line(tagged.words[i]), tagged.tags[i]]
            for tag, *scores in tagged.candidates[i][:SHOWN_CANDIDATES]:
                rows.append([*head, tag, *(f"{score:.3f}" for score in scores)])
                head = ["", ""]
        if len(rows) > 1:
            widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
            tables += ["  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows]
            tables.append("\n")
    return "".join(tables)
