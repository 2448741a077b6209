"""The output formats of `trk tag`. Each writes record `number` of a tagged batch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from trk.formats.records import Record
from trk.formats.tokenized import lines_of, word_rows
from trk.tagging.output.tagged import Tagged
from trk.text.characters import one_clean_line

UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
SHOWN_CANDIDATES = 5


def as_slash(tagged: Tagged, number: int, record: Record) -> str:
    sentences: Any = _pairs(tagged, number)
    if record.format in ("tsv", "conllu"):
        # Only here can a word hold a space, which would read as two words.
        sentences = ([(word.replace(" ", "_"), tag) for word, tag in pairs] for pairs in sentences)
    return "".join([" ".join(map("/".join, pairs)) + "\n" for pairs in sentences])


def as_tsv(tagged: Tagged, number: int, record: Record) -> str:
    sentences = ("\n".join(map("\t".join, pairs)) for pairs in _pairs(tagged, number))
    return "".join([f"{lines}\n\n" for lines in sentences if lines])


def _pairs(tagged: Tagged, number: int) -> Iterator[Iterator[tuple[str, str]]]:
    for _, span in tagged.sentences(number):
        yield zip(tagged.words[span], tagged.tags[span], strict=True)


def as_conllu(tagged: Tagged, number: int, record: Record, tagset: str | None = None) -> str:
    """The tags go in the column of `tagset`: by default UPOS if they are such, else XPOS."""
    is_upos = tagset == "upos" if tagset else set(tagged.tagger.tagset) <= {*UPOS.split(), "_"}
    spans = [span for _, span in tagged.sentences(number) if span.start < span.stop]
    if record.format != "conllu":
        return "".join([_new_conllu(tagged, span, is_upos) for span in spans])
    lines, column = lines_of(record), 3 if is_upos else 4
    tags = tagged.tags[spans[0].start : spans[-1].stop] if spans else []
    for row, tag in zip(word_rows(lines), tags, strict=True):
        fields = lines[row].split("\t", column + 1)
        fields[column] = tag
        lines[row] = "\t".join(fields)
    return "".join(lines)


def _new_conllu(tagged: Tagged, span: slice, is_upos: bool) -> str:
    words, offsets = tagged.words[span], tagged.passages.spans
    joined = [False] * len(words)
    if offsets is not None:
        joined[:-1] = (offsets[span][:-1, 1] == offsets[span][1:, 0]).tolist()
    text = "".join([word if j else f"{word} " for word, j in zip(words, joined, strict=True)])
    before, after = ("", "\t_") if is_upos else ("_\t", "")
    rows = [
        f"{i}\t{word}\t_\t{before}{tag}{after}\t_\t_\t_\t_\t{'SpaceAfter=No' if j else '_'}\n"
        for i, (word, tag, j) in enumerate(zip(words, tagged.tags[span], joined, strict=True), 1)
    ]
    return f"# text = {text[:-1]}\n{''.join(rows)}\n"


def as_jsonl(tagged: Tagged, number: int, record: Record, explain: bool = False) -> str:
    """One record for the input's, or in a format of lines, one for each sentence."""
    sentences = {
        i: {"tokens": _tokens(tagged, span, record, explain)}
        for i, span in tagged.sentences(number)
        if span.start < span.stop
    }
    if (lines := tagged.passages.lines) is None:
        return record.json_line(sentences=list(sentences.values()))
    return "".join(
        record.json_line(line=record.line + int(lines[i]), sentences=[sentence])
        for i, sentence in sentences.items()
    )


def _tokens(tagged: Tagged, span: slice, record: Record, explain: bool) -> list[dict[str, Any]]:
    rows = zip(tagged.words[span], tagged.tags[span], tagged.confidences[span], strict=True)
    tokens: list[dict[str, Any]] = [
        {"text": word, "tag": tag, "confidence": confidence} for word, tag, confidence in rows
    ]
    if tagged.passages.spans is not None:
        for token, offsets in zip(tokens, tagged.passages.spans[span].tolist(), strict=True):
            token["start"], token["end"] = record.locate(*offsets)
    if explain:
        for token, candidates in zip(tokens, tagged.candidates[span], strict=True):
            token["candidates"] = [candidate._asdict() for candidate in candidates]
    return tokens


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
