"""The fields of a record: found by name, and carried from input to output as they were written."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from trk.errors import TrkError
from trk.text.documents import Text

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


class WrittenNumber(float):
    """A JSON number that a float would round or spell otherwise, such as `1e400` or `1.10`."""

    spelling: str

    def __repr__(self) -> str:
        return self.spelling


def parse_number(spelling: str) -> float:
    if repr(number := float(spelling)) == spelling:
        return number
    written = WrittenNumber(number)
    written.spelling = spelling
    return written


def matching_name(names: Iterable[str], name: str) -> str | None:
    """The one of the names that is `name`, if need be in another case or with spaces around it."""
    alike = [other for other in names if other.strip().casefold() == name.strip().casefold()]
    return name if name in alike else alike[0] if len(alike) == 1 else None


def _path_to(fields: Any, name: str) -> list[Any]:
    """The keys that lead to a field. A key may itself hold a dot."""
    if isinstance(fields, Mapping) and name in fields:
        return [name]
    first, dot, rest = name.partition(".")
    key: Any = None
    if isinstance(fields, Mapping):
        if (key := matching_name(fields, name)) is not None:
            return [key]
        key = matching_name(fields, first)
    elif isinstance(fields, list) and first.isdecimal() and int(first) < len(fields):
        key = int(first)
    if key is None:
        raise KeyError(name)
    return [key, *(_path_to(fields[key], rest) if dot else [])]


def field_of(fields: Mapping[str, Any], name: str) -> Any:
    """The value of a field: `a.b` is `b` within `a`, and `a.0` its first item. Or a KeyError."""
    value: Any = fields
    for key in _path_to(fields, name):
        value = value[key]
    return value


def text_of(fields: Mapping[str, Any], name: str, option: str = "--field") -> str | Text:
    try:
        value = field_of(fields, name)
    except KeyError:
        raise missing_field(name, fields, option) from None
    if not isinstance(value, str | Text):
        raise TrkError(f"the field {name!r} must be a string")
    return value


def missing_field(name: str, names: Iterable[str], option: str = "--field") -> TrkError:
    found = ", ".join(list(names)[:20])[:300] or "none"
    return TrkError(f"no field {name!r}; give {option} with one of its own: {found}")


def remove_field(fields: dict[str, Any], name: str) -> None:
    *parents, last = _path_to(fields, name)
    holder: Any = fields
    for key in parents:
        holder = holder[key]
    if isinstance(holder, dict):  # a list's other items must keep their places
        del holder[last]


def json_line(written: Mapping[str, Any], passed: Mapping[str, Any] = {}) -> str:
    """An output record: the fields `passed` on from the input, then those `written` by trk.

    Where both have a name, the input's field is kept as `input_NAME`.
    """
    members = []
    for name, value in passed.items():
        if name in written:
            while (name := f"input_{name}") in passed:
                pass
        members.append(f"{_encode(name)}: {_as_written(value)}")
    members += [_encode(written)[1:-1]] if written else []
    return f"{{{', '.join(members)}}}\n"


def _as_written(value: Any) -> str:
    if isinstance(value, dict):
        members = [f"{_encode(str(key))}: {_as_written(item)}" for key, item in value.items()]
        return f"{{{', '.join(members)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_written, value))}]"
    return repr(value) if type(value) in (int, WrittenNumber) else _encode(value)
