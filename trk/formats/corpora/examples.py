"""Labelled items from records: texts with references, keyphrases or questions, or tagged words."""

import json
import re
from ast import literal_eval
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from trk.errors import TrkError, UsageError
from trk.formats.corpora.tagged import TaggedSentence
from trk.formats.fields import field_of
from trk.formats.records import json_object

# For each kind of data, the fields that may hold its answers.
ANSWER_FIELDS = {
    "summarize": ("references",),
    "keywords": ("keyphrases",),
    "questions": ("questions",),
    "tag": ("tags", "ner_tags", "pos_tags", "chunk_tags", "upos", "labels"),
}
TOKENS = "tokens"
_PRINTED_ITEM = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|-?\d++"""
_PRINTED_LIST = re.compile(rf"\[(?:[\s,]*+(?:{_PRINTED_ITEM}))*+[\s,]*\]")  # NumPy has no commas
# A record, after its place for messages and the id that it has if it gives none.
Placed = tuple[str, str, dict[str, Any]]
Span = tuple[int, int]


class LabelledText(NamedTuple):
    """`answers` are the reference summaries, the keyphrases, or the spans of a query's evidence."""

    id: str
    text: str
    answers: list[Any]
    query: str | None = None


def records_in(text: str, name: str) -> Iterator[Placed]:
    """Every record, or an error: training and scoring must not go on without one."""
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            place = f"{name}, line {number}"
            record = json_object(line, place)
            yield place, _id_of(record, number), record


def numbered_records(rows: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[Placed]:
    return ((place, _id_of(row, n), row) for n, (place, row) in enumerate(rows, 1))


def _id_of(record: dict[str, Any], number: int) -> str:
    return str(number if (given := _value(record, "id")) is None else given)


def examples_in(
    records: Iterable[Placed],
    task: str | None,
    field: str | None = None,
    answer_field: str | None = None,
) -> tuple[str | None, list[Any]]:
    """The kind of data, which the first record decides if no task is given, and its items."""
    items: list[Any] = []
    fields = None
    for place, identifier, record in records:
        try:
            if fields is None:
                task, *fields = _layout(record, task, field, answer_field)
            given, answers = (_value(record, name) for name in fields)
            if not isinstance(given, str) and task != "tag":
                raise ValueError(f'the record needs a "{fields[0]}" that is a string')
            items += _READERS[str(task)](identifier, given, answers, record)
        except UsageError as error:
            raise UsageError(f"{place}: {error}") from None
        except ValueError as error:
            cause = str(error).replace("ANSWERS", f'"{fields[1]}"' if fields else "answers")
            raise TrkError(f"{place}: {cause}") from None
    return task, items


def _layout(
    record: dict[str, Any], task: str | None, field: str | None, answers: str | None
) -> tuple[str, str, str]:
    """The kind of data, and the fields of the text and of the answers."""
    # Questions are put to the summarizer, so its options may be what named the task.
    tasks = [*ANSWER_FIELDS] if task is None else [task, *["questions"] * (task == "summarize")]
    names = [(t, name) for t in tasks for name in ANSWER_FIELDS[t]]
    found = [(t, name) for t, name in names if _value(record, name) is not None]
    if answers:
        found = [(t, n) for t, n in names if n == answers] or [
            (task or _task_by_type(record, field, answers), answers)
        ]
    if not found:
        wanted = " or ".join(f'"{ANSWER_FIELDS[t][0]}"' for t in tasks)
        has = ", ".join(map(str, record))
        raise ValueError(f"the record needs {wanted}, or give --answer-field; it has: {has}")
    task, answers = found[0]
    if len(rivals := [name for t, name in found if t == task]) > 1:
        raise UsageError(f"choose among {', '.join(rivals)} with --answer-field")
    return task, field or (TOKENS if task == "tag" else "text"), answers


def _task_by_type(record: dict[str, Any], field: str | None, answers: str) -> str:
    given = _as_list(_value(record, answers))
    if given is None:
        raise ValueError(f'the record has no "{answers}"; it has: {", ".join(map(str, record))}')
    if isinstance(_as_list(_value(record, field or TOKENS)), list):
        return "tag"
    if isinstance(given, str) and ";" not in given:
        return "summarize"
    raise UsageError(f'"{answers}" could be summaries or keyphrases; give --task')


def _value(record: dict[str, Any], name: str) -> Any:
    """Column heads come in any letter case."""
    try:
        return field_of(record, name)
    except KeyError:
        return next((record[key] for key in record if str(key).lower() == name.lower()), None)


def _as_list(value: Any) -> Any:
    """A table's cell holds a list as JSON, or as Python or NumPy prints it."""
    if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
        if _PRINTED_LIST.fullmatch(value):
            with suppress(ValueError, SyntaxError):
                return [*map(literal_eval, re.findall(_PRINTED_ITEM, value))]
    return list(value) if isinstance(value, tuple | np.ndarray) else value


def _references(identifier: str, text: str, answers: Any, record: dict[str, Any]) -> list[Any]:
    answers, query = _as_list(answers), _value(record, "query")
    answers = [answers] if isinstance(answers, str) else answers
    if not is_strings(answers) or not any(map(str.strip, answers)):
        raise ValueError("the record needs ANSWERS, a list of strings")
    if not isinstance(query, str | None):
        raise ValueError('its "query" must be a string')
    return [LabelledText(identifier, text, [*filter(str.strip, answers)], query or None)]


def _keyphrases(identifier: str, text: str, answers: Any, record: dict[str, Any]) -> list[Any]:
    if isinstance(answers := _as_list(answers), str):
        answers = [phrase.strip() for phrase in answers.split(";" if ";" in answers else ",")]
    return _references(identifier, text, answers, record)


def _questions(identifier: str, text: str, answers: Any, record: dict[str, Any]) -> list[Any]:
    try:
        asked = [(q["query"], [(a, b) for a, b in q["evidence"]]) for q in _as_list(answers)]
        spans = [span for _, evidence in asked for span in evidence]
        sound = all(isinstance(a + b, int) and 0 <= a < b <= len(text) for a, b in spans)
    except (KeyError, TypeError, ValueError):
        sound = False
    if not sound or not all(isinstance(query, str) and query and spans for query, spans in asked):
        raise ValueError(
            'each of ANSWERS needs a "query", and "evidence" as [start, end] spans of the text'
        )
    return questions_of(identifier, text, asked)


def questions_of(name: str, text: str, asked: Iterable[tuple[str, list[Span]]]) -> list[Any]:
    """One item for each question, named after its text and its number there."""
    numbered = enumerate(asked, 1)
    return [LabelledText(f"{name}-{n}", text, spans, query) for n, (query, spans) in numbered]


def _tagged(identifier: str, words: Any, tags: Any, record: dict[str, Any]) -> list[Any]:
    words, tags = _as_list(words), _as_list(tags)
    if isinstance(tags, list):  # data sets often number their tags
        tags = [str(tag) if isinstance(tag, int) else tag for tag in tags]
    if not (is_strings(words) and is_strings(tags) and len(words) == len(tags)):
        raise ValueError('the record needs a list of "tokens", and as many ANSWERS')
    return [TaggedSentence(words, tags, str(_value(record, "document")))] if words else []


_READERS: dict[str, Callable[..., list[Any]]] = {
    "summarize": _references,
    "keywords": _keyphrases,
    "questions": _questions,
    "tag": _tagged,
}


def is_strings(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
