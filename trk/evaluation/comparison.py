"""The rows of a comparison: those that the user named, or else the papers'."""

from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from trk.errors import UsageError
from trk.formats.model import Model
from trk.learning import DEFAULT_WEIGHTING
from trk.plugins.hooks import PROJECT
from trk.plugins.methods import Similarity, System, TaskName, Weighting
from trk.plugins.registry import catalogue, find_similarity, find_system, find_weighting
from trk.tasks import TASK_BY_NAME

DEFAULT_LABEL = f"{DEFAULT_WEIGHTING} (default)"


class Entry(NamedTuple):
    """A row: an outside `system`, or trk with these `options`."""

    label: str
    options: dict[str, Any]
    system: str | None = None

    @property
    def weighting(self) -> Any:
        return self.options.get("weighting", DEFAULT_WEIGHTING)


class Choices(NamedTuple):
    """The values of the repeatable options. Those of trk multiply."""

    system: tuple[str, ...] = ()
    similarity: tuple[str, ...] = ()
    weighting: tuple[str, ...] = ()
    model: tuple[str, ...] = ()
    direction: tuple[str, ...] = ()
    damping: tuple[float | None, ...] = ()
    diversity: tuple[float | None, ...] = ()
    backend: tuple[str, ...] = ()


def named_entries(task: TaskName, choices: Choices) -> list[Entry]:
    """Systems (`trk` is its default), then trk's rows. Mistyped names are refused at once."""
    for other in TASK_BY_NAME.values():
        for option in other.own_options:
            if getattr(choices, option, None) and task != other.name:
                raise UsageError(f"--{option} is for the task {other.name}, and this is {task}")
    for spec in choices.system:
        if spec != PROJECT:
            find_system(task, spec)
    for spec in choices.similarity:
        find_similarity(spec)
    entries = [entry(system=spec) for spec in choices.system]
    if any(choices[1:]):
        varied = {
            option: values
            for option, values in choices._asdict().items()
            if values and option not in ("system", "weighting", "model")
        }
        for method, *values in product(_methods(task, choices), *varied.values()):
            entries.append(entry(**method, **dict(zip(varied, values, strict=True))))
    return entries


def every_entry(task: TaskName) -> list[Entry]:
    """trk's default, each other weighting, similarity and backend, and each system."""
    names = catalogue().names
    entries = [entry()]
    entries += [
        entry(weighting=name) for name in names(Weighting, task) if name != DEFAULT_WEIGHTING
    ]
    entries += [entry(similarity=name) for name in names(Similarity, task)]
    entries.append(entry(backend="networkx"))
    return entries + [entry(system=name) for name in names(System, task) if name != "oracle"]


def entry(system: str = PROJECT, **options: Any) -> Entry:
    """A row, labelled by what sets it apart. With `query=True`, each record's query is used."""
    if system != PROJECT:
        return Entry(system, {}, system)
    options = {key: value for key, value in options.items() if value is not None}
    method = [Path(options["model"]).name] if "model" in options else []
    method += [options[key] for key in ("weighting", "similarity") if key in options]
    variant = [options[key] for key in ("direction", "backend") if key in options]
    variant += [f"{key}={options[key]:g}" for key in ("damping", "diversity") if key in options]
    return Entry(
        " ".join((method or [DEFAULT_LABEL]) + variant + ["+query"] * ("query" in options)), options
    )


def _methods(task: TaskName, choices: Choices) -> list[dict[str, str]]:
    """A weighting runs with each model that was trained for it; a model needs no weighting."""
    trained_for = {path: _name(Model.load(path, task).weighting) for path in choices.model}
    methods = []
    for spec in choices.weighting:
        name = find_weighting(task, spec).name
        models = [{"model": path} for path in trained_for if trained_for[path] == name]
        methods += [{"weighting": spec} | model for model in models or [{}]]
    named = {*map(_name, choices.weighting)}
    methods += [{"model": path} for path in trained_for if trained_for[path] not in named]
    return methods or [{}]


def _name(spec: str) -> str:
    return spec.partition(":")[0]
