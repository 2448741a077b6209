"""A method's parameters: read from its signature, and set from `NAME:key=value,key=value`."""

import inspect
import math
from functools import cache, partial
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from trk.errors import UsageError, unknown_name
from trk.plugins.methods import Function, Method, System

TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# trk supplies these itself to the functions that name them.
SUPPLIED = ("seed", "progress", "language", "query")
SUPPLIED_TO_SYSTEMS = (
    *SUPPLIED,
    "sentences",
    "words",
    "ratio",
    "top",
    "references",
    "queries",
    "raw",
)


class Between(NamedTuple):
    """The allowed values of a number, ends included: `b: Annotated[float, Between(0, 1)]`."""

    low: float
    high: float = math.inf


class Parameter(NamedTuple):
    name: str
    default: Any
    kind: type
    choices: tuple[Any, ...] = ()
    between: Between | None = None

    def __str__(self) -> str:
        return f"{self.name}={self.default} ({self.allowed()})"

    def parse(self, text: str) -> Any:
        try:
            value = TRUTHS[text.lower()] if self.kind is bool else self.kind(text)
        except (KeyError, ValueError):
            value = None
        if value is None or not self._allows(value):
            raise UsageError(f"{self.name} must be {self.allowed()}, not {text!r}")
        return value

    def _allows(self, value: Any) -> bool:
        if self.choices:
            return value in self.choices
        if isinstance(value, float) and not math.isfinite(value):
            return False
        return self.between is None or self.between.low <= value <= self.between.high

    def allowed(self) -> str:
        if self.choices:
            return "|".join(map(str, self.choices))
        if self.between is None:
            return self.kind.__name__
        low, high = self.between
        return self.kind.__name__ + (f" >= {low:g}" if high == math.inf else f" {low:g}..{high:g}")


def parameters_of(method: Method) -> dict[str, Parameter]:
    """The keyword-only arguments of its functions. Raises TypeError for one that can't be set."""
    found, supplied = {}, SUPPLIED_TO_SYSTEMS if isinstance(method, System) else SUPPLIED
    for function in method.functions:
        for name, argument in arguments_of(function).items():
            if argument.kind is argument.KEYWORD_ONLY and name not in supplied:
                found[name] = _parameter(argument, function)
    return found


@cache
def arguments_of(function: Function) -> dict[str, inspect.Parameter]:
    return dict(inspect.signature(function).parameters)


@cache
def keywords_of(function: Function, inputs: int) -> list[str]:
    """The arguments that are left after so many inputs, one of which may be called `words` too."""
    arguments = enumerate(arguments_of(function).values())
    return [
        each.name for place, each in arguments if place >= inputs or each.kind is each.KEYWORD_ONLY
    ]


def needs_query(method: Method) -> bool:
    query = arguments_of(method.functions[0]).get("query")
    return query is not None and query.default is query.empty


def unwrapped(function: Function) -> tuple[Function, dict[str, Any]]:
    """The function inside any decorators and partials, and the keywords that those have set."""
    function = inspect.unwrap(function)
    if not isinstance(function, partial):
        return function, {}
    inner, keywords = unwrapped(function.func)
    return inner, keywords | function.keywords


def _parameter(argument: inspect.Parameter, function: Function) -> Parameter:
    name, default, hint = argument.name, argument.default, argument.annotation
    if default is argument.empty:
        raise TypeError(f"parameter {name!r} needs a default")
    default = default.item() if hasattr(default, "dtype") else default  # from a NumPy sweep
    if isinstance(hint, str):
        # Only this one is resolved: the others may name types imported for checkers alone.
        holder = type("Holder", (), {"__annotations__": {name: hint}})
        scope = getattr(unwrapped(function)[0], "__globals__", {})
        hint = get_type_hints(holder, {}, scope, include_extras=True)[name]
    between = None
    if get_origin(hint) is Annotated:
        hint, *notes = get_args(hint)
        between = next((note for note in notes if isinstance(note, Between)), None)
    if get_origin(hint) is Literal:
        return Parameter(name, default, type(default), get_args(hint))
    if hint is argument.empty:
        hint = type(default)
    kind = next((kind for kind in (bool, int, float, str) if hint in (kind, kind | None)), None)
    if kind is None:
        raise TypeError(f"parameter {name!r} must be a bool, int, float, str or Literal")
    if not isinstance(default, bool | int | float | str | None):
        raise TypeError(f"the default of parameter {name!r} must be a {kind.__name__} or None")
    return Parameter(name, default, kind, between=between)


def parse_settings(text: str, parameters: dict[str, Parameter]) -> dict[str, Any]:
    """`k1=1.2,b=0.75` as checked values."""
    settings = {}
    for setting in filter(None, map(str.strip, text.split(","))):
        key, equals, value = map(str.strip, setting.partition("="))
        if not equals:
            raise UsageError(f"write {setting!r} as key=value")
        if key not in parameters:
            raise unknown_name("parameter", key, parameters)
        settings[key] = parameters[key].parse(value)
    return settings
