"""Texts with their references or keyphrases, from JSON Lines records."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from trk.errors import TrkError
from trk.formats.records import json_object

ANSWER_FIELDS = {"summarize": "references", "keywords": "keyphrases"}
# A record, after its place for messages and the id that it has if it gives none.
Placed = tuple[str, str, dict[str, Any]]


class LabelledText(NamedTuple):
    """`answers` are the reference summaries or the keyphrases."""

    id: str
    text: str
    answers: list[str]
    query: str | None = None


def records_in(text: str, name: str) -> Iterator[Placed]:
    """Every record, or an error: training and scoring must not go on without one."""
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            place = f"{name}, line {number}"
            record = json_object(line, place)
            yield place, str(record.get("id", number)), record


def examples_in(
    records: Iterable[Placed], task: str | None
) -> tuple[str | None, list[LabelledText]]:
    """The task, which the first record decides if none is given, and the examples."""
    examples = []
    for place, identifier, record in records:
        task = task or next((t for t, field in ANSWER_FIELDS.items() if field in record), None)
        if task is None or task not in ANSWER_FIELDS:
            wanted = "holds no tagged words" if task else 'needs "references" or "keyphrases"'
            raise TrkError(f"{place}: the record {wanted}")
        text, query = record.get("text"), record.get("query")
        if not isinstance(text, str):
            raise TrkError(f'{place}: the record needs a "text" that is a string')
        if not isinstance(query, str | None):
            raise TrkError(f'{place}: its "query" must be a string')
        examples.append(
            LabelledText(identifier, text, _answers(record, task, place), query or None)
        )
    return task, examples


def _answers(record: dict[str, Any], task: str, place: str) -> list[str]:
    answers = record.get(ANSWER_FIELDS[task])
    if isinstance(answers, str) and ANSWER_FIELDS[task] == "references":
        answers = [answers]
    if not is_strings(answers) or not any(map(str.strip, answers or [])):
        raise TrkError(f'{place}: the record needs "{ANSWER_FIELDS[task]}", a list of strings')
    return [*filter(str.strip, answers or [])]


def is_strings(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
