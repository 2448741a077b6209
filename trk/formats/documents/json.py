"""The records of JSON and JSON Lines, with their numbers as they were written."""

from __future__ import annotations

import json
import re
from collections.abc import Generator, Iterator
from typing import Any

from trk.errors import TrkError, one_line
from trk.formats.fields import field_of, missing_field, parse_number

# Far less than Python can parse, so that a record that was read can also be written.
MAX_DEPTH = 200
_DECODER = json.JSONDecoder(strict=False, parse_float=parse_number)
_GAP = re.compile(r"[\s,]*")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
Item = dict[str, Any] | TrkError


def read_json_line(line: str, field: str = "text") -> list[dict[str, Any]]:
    shape = f'each line must be one object, like {{"id": 1, "{field}": "..."}}'
    line = line.strip()
    try:
        value, end = _value_at(line, 0)
    except json.JSONDecodeError as error:
        raise TrkError(f"not JSON ({error.msg}, column {error.colno}); {shape}") from error
    if not isinstance(value, dict) or end < len(line):
        raise TrkError(f"not a JSON object; {shape}")
    return [value]


def read_json(source: str, field: str = "text") -> Iterator[Item]:
    """The file's objects, be they alone, in an array, or in an array within one object."""
    may_have_field = not re.fullmatch(r"(?a)\w+", field) or re.search(f'(?i)" *{field} *"', source)
    for item in _items(source, field):
        if not may_have_field and isinstance(item, dict) and not _has(item, field):
            raise missing_field(field, item)  # once, and not for each record
        yield item


def _items(source: str, field: str) -> Iterator[Item]:
    at = _after_gap(source, 0)
    while at < len(source):
        if source[at] == "[":
            at = yield from _array(source, at + 1, field)
        else:
            value, at = _next_value(source, at)
            yield from (_record(item, field) for item in _unwrapped(value, field))
        at = _after_gap(source, at)


def _array(source: str, at: int, field: str) -> Generator[Item, None, int]:
    """Item by item, so that one that is refused or cut short does not cost the others."""
    while not source.startswith("]", at := _after_gap(source, at)):
        value, at = _next_value(source, at)
        yield _record(value, field)
    return at + 1


def _next_value(source: str, at: int) -> tuple[Any, int]:
    try:
        return _value_at(source, at)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise TrkError(f"not JSON ({error.msg}, {place}); the rest is not read") from error
    except TrkError as error:
        return error, _extent(source, at)[0]


def _value_at(source: str, at: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(source, at)
        brackets = source.count("[", at, end) + source.count("{", at, end)
        if brackets <= MAX_DEPTH or _extent(source, at)[1] <= MAX_DEPTH:
            return value, end
    except json.JSONDecodeError:
        raise
    except ValueError as error:
        raise TrkError(f"unusable JSON ({one_line(error)})") from error
    except RecursionError:
        pass
    raise TrkError(f"nested over the limit of {MAX_DEPTH} levels; flatten it")


def _extent(source: str, at: int) -> tuple[int, int]:
    """Where the object or array ends, and how deep it goes."""
    depth = deepest = 0
    for token in _STRING_OR_BRACKET.finditer(source, at):
        first = source[token.start()]
        depth += (first in "[{") - (first in "]}")
        deepest = max(deepest, depth)
        if depth <= 0:
            return token.end(), deepest
    return len(source), deepest


def _after_gap(source: str, at: int) -> int:
    gap = _GAP.match(source, at)
    return gap.end() if gap else at


def _unwrapped(value: Any, field: str) -> list[Any]:
    """An export such as {"count": 2, "reviews": [...]} stands for the records that it lists."""
    if not isinstance(value, dict) or _has(value, field):
        return [value]
    lists = [items for items in value.values() if isinstance(items, list)]
    lists = [items for items in lists if any(_has(item, field) for item in items)]
    return lists[0] if len(lists) == 1 else [value]


def _has(value: Any, field: str) -> bool:
    try:
        field_of(value, field)
    except KeyError:
        return False
    return True


def _record(value: Any, field: str) -> Item:
    if isinstance(value, dict | TrkError):
        return value
    if isinstance(value, str):
        return {field: value}
    return TrkError(f'not a JSON object; a record is like {{"id": 1, "{field}": "..."}}')
