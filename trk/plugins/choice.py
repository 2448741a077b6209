"""A method as the user chose it: by name, with its parameters set."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar

from trk.errors import PluginError, TrkError, UsageError, one_line
from trk.plugins.methods import Function, Similarity, System, Weighting
from trk.plugins.parameters import keywords_of, parameters_of, parse_settings

M = TypeVar("M", Similarity, Weighting, System)
# The packages whose frames lie between a command and a plugin's own code.
CALLERS = ("trk", "pluggy", "importlib", "_frozen_importlib", "_frozen_importlib_external")
_UNLESS_SUPPLIED = {
    "seed": 0,
    "progress": lambda done, total: None,
    "language": None,
    "query": None,
}


class Choice(Generic[M]):
    """`spec` is NAME or NAME:key=value,...; `author` names the method and its plugin in errors."""

    def __init__(self, spec: str, method: M, plugin: str) -> None:
        self.spec, self.plugin = spec, plugin
        self.method: M = method
        self.name, _, settings = spec.partition(":")
        self.author = f"{type(method).__name__.lower()} {self.name!r} (plugin {plugin})"
        try:
            self.settings = parse_settings(settings, parameters_of(method))
        except UsageError as error:
            raise UsageError(f"{self.name}: {error}") from None

    def trained_as(self, spec: str) -> Choice[M]:
        """This choice, with the parameters of a model's `spec` where the user set none."""
        settings = ",".join(filter(None, [spec.partition(":")[2], self.spec.partition(":")[2]]))
        return Choice(f"{self.name}:{settings}".rstrip(":"), self.method, self.plugin)

    def call(self, function: Function, *inputs: Any, **supplied: Any) -> Any:
        """Call one of the method's functions with those settings and extras that it names."""
        offered = _UNLESS_SUPPLIED | self.settings | supplied
        taken = {key: offered[key] for key in keywords_of(function, len(inputs)) if key in offered}
        try:
            return function(*inputs, **taken)
        except (Exception, SystemExit) as error:
            raise self._blamed(error)  # noqa: B904 - the cause is set there

    def stream(self, function: Function, *inputs: Any, **supplied: Any) -> Iterator[Any]:
        """`call`, for a function that yields."""
        try:
            yield from self.call(function, *inputs, **supplied)
        except (Exception, SystemExit) as error:
            raise self._blamed(error)  # noqa: B904

    def _blamed(self, error: BaseException) -> BaseException:
        if isinstance(error, TrkError | MemoryError):
            return error
        blamed = PluginError(f"{self.author} failed: {cause_of(error)}")
        blamed.__cause__ = error
        return blamed


def cause_of(error: BaseException) -> str:
    """The error in one line, with the last line that ran in the plugin's own file."""
    from traceback import walk_tb

    places = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in CALLERS
    ]
    if not places or isinstance(error, SyntaxError):  # which gives its own place
        return one_line(error)
    file = places[0][0]
    return f"{one_line(error)} ({Path(file).name}, line {dict(places)[file]})"
