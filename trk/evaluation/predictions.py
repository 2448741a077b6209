"""Another tool's output, in the records that trk itself writes, lined up with the corpus."""

from __future__ import annotations

from itertools import islice
from typing import Any

from trk.errors import TrkError
from trk.formats.corpora.datasets import DataOptions, Dataset, is_json_lines, read_text
from trk.formats.corpora.examples import is_strings, records_in
from trk.formats.corpora.tagged import layout_of, parse_tagged
from trk.formats.sources import source_name


def read_predictions(path: str, data: Dataset, reading: DataOptions) -> list[Any]:
    name, text = source_name(path), read_text(path, reading.encoding)
    if data.task == "tag":
        return _aligned(_tagged_words(text, name, reading), data, name)
    if len({item.id for item in data.items}) < len(data.items):
        raise TrkError(f"{data.name}: some ids repeat, so predictions cannot be matched by id")
    found: dict[str, Any] = {}
    for place, identifier, record in records_in(text, name):
        if identifier in found:
            raise TrkError(f"{place}: the id {identifier!r} has come before; keep only one")
        found[identifier] = (_summary if data.task == "summarize" else _phrases)(record, place)
    if missing := [item.id for item in data.items if item.id not in found]:
        raise TrkError(
            f"{name}: no record for {len(missing)} of the {len(data.items)} ids of {data.name}, "
            f"such as {missing[0]!r}"
        )
    return [found[item.id] for item in data.items]


def _summary(record: dict[str, Any], place: str) -> str:
    if not isinstance(summary := record.get("summary"), str):
        raise TrkError(f'{place}: the record needs a "summary" that is a string')
    return summary


def _phrases(record: dict[str, Any], place: str) -> list[str]:
    if isinstance(given := record.get("keywords"), list):
        phrases: Any = [item.get("text") if isinstance(item, dict) else item for item in given]
        if is_strings(phrases):
            return phrases
    raise TrkError(f'{place}: the record needs "keywords", a list of strings or of {{"text": ...}}')


def _tagged_words(text: str, name: str, reading: DataOptions) -> list[tuple[str, str]]:
    if is_json_lines(name, text):
        return [
            pair for place, _, record in records_in(text, name) for pair in _tokens(record, place)
        ]
    # CoNLL-U has the corpus's columns; other layouts have the predicted tag last.
    conllu = bool(text.strip()) and layout_of(text, name) == "conllu"
    sentences = parse_tagged(text, name, None, *(reading.tagset, reading.column) if conllu else ())
    return [pair for words, tags, _ in sentences for pair in zip(words, tags, strict=True)]


def _tokens(record: dict[str, Any], place: str) -> list[tuple[str, str]]:
    try:
        tokens = [token for sentence in record["sentences"] for token in sentence["tokens"]]
        return [(str(token["text"]), str(token["tag"])) for token in tokens]
    except (KeyError, TypeError):
        raise TrkError(f"{place}: the record must be as `trk tag --to jsonl` writes it") from None


def _aligned(pairs: list[tuple[str, str]], data: Dataset, name: str) -> list[list[str]]:
    """By the order of the words, whatever the sentence breaks."""
    gold = [word for sentence in data.items for word in sentence.words]
    for number, (wanted, (word, _)) in enumerate(zip(gold, pairs, strict=False), 1):
        if word != wanted:
            raise TrkError(f"{name}: word {number} is {word!r}, but {wanted!r} in {data.name}")
    if len(pairs) != len(gold):
        raise TrkError(f"{name}: it has {len(pairs):,} words, but {data.name} has {len(gold):,}")
    tags = (tag for _, tag in pairs)
    return [[*islice(tags, len(sentence.words))] for sentence in data.items]
