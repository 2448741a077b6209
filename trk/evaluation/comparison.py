"""The rows of a comparison, from the options that name them."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from trk.errors import UsageError
from trk.formats.model import Model, as_model
from trk.learning import DEFAULT_WEIGHTING
from trk.plugins.hooks import PROJECT
from trk.plugins.methods import Similarity, System, TaskName, Weighting
from trk.plugins.registry import (
    catalogue,
    find_similarity,
    find_system,
    find_weighting,
    spec_of,
)
from trk.tasks import TASK_BY_NAME

DEFAULT = "(default)"
# As a model, this stands for the one that comes with the weighting, even where trk would retrain.
BUNDLED = "bundled"


class Entry(NamedTuple):
    """A row: an outside `system`, or trk with these `options`."""

    label: str
    options: dict[str, Any]
    system: str | System | None = None

    @property
    def weighting(self) -> Any:
        return self.options.get("weighting", DEFAULT_WEIGHTING)


class Choices(NamedTuple):
    """The values of the repeatable options: names, or method objects. Those of trk multiply."""

    system: tuple[Any, ...] = ()
    similarity: tuple[Any, ...] = ()
    weighting: tuple[Any, ...] = ()
    model: tuple[Any, ...] = ()
    direction: tuple[str, ...] = ()
    damping: tuple[float | None, ...] = ()
    diversity: tuple[float | None, ...] = ()
    backend: tuple[str, ...] = ()

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "Choices":
        """Takes its fields out of `options`. Each is one value or a list, and sweeps are undone."""
        given = {name: as_list(options.pop(name, None)) for name in cls._fields}
        for name in ("system", "similarity", "weighting"):
            given[name] = [each for spec in given[name] for each in swept(spec)]
        for name in ("damping", "diversity"):
            given[name] = [None if value == "default" else value for value in given[name]]
        return cls(**{name: tuple(values) for name, values in given.items()})

    def implied_task(self) -> str | None:
        """The task, if only one has all that is named."""
        if models := [model for model in self.model if model != BUNDLED]:
            return (models[0] if isinstance(models[0], Model) else Model.load(models[0])).task
        named: list[tuple[type, Any]] = [(Weighting, spec) for spec in self.weighting]
        named += [(System, spec) for spec in self.system if spec != PROJECT]
        tasks = {
            task.name
            for task in TASK_BY_NAME.values()
            if not self.foreign_options(task.name)
            and all(_is_offered(kind, task.name, spec) for kind, spec in named)
        }
        return tasks.pop() if len(tasks) == 1 else None

    def foreign_options(self, task: str) -> dict[str, str]:
        """The given options that belong to another task, with its name."""
        others = (other for other in TASK_BY_NAME.values() if other.name != task)
        return {
            o: other.name for other in others for o in other.own_options if getattr(self, o, ())
        }


def as_list(given: Any) -> list[Any]:
    """A method or a model is a named tuple, and counts as one value."""
    if type(given) in (list, tuple, range, np.ndarray):
        return list(given)
    return [] if given is None else [given]


def swept(spec: Any) -> Iterator[Any]:
    """`bm25:k1=1|2,b=0` is `bm25:k1=1,b=0` and `bm25:k1=2,b=0`."""
    if not isinstance(spec, str) or "|" not in spec.partition("=")[2]:
        yield spec
        return
    name, _, settings = spec.partition(":")
    pairs = [setting.partition("=") for setting in settings.split(",")]
    ways = [
        [key + equals + value.strip() for value in all_.split("|")] for key, equals, all_ in pairs
    ]
    yield from (f"{name}:{','.join(combination)}" for combination in product(*ways))


def named_entries(task: TaskName, choices: Choices) -> list[Entry]:
    """Systems (`trk` is its default), then trk's rows. Mistyped names are refused at once."""
    if foreign := choices.foreign_options(task):
        option, owner = foreign.popitem()
        raise UsageError(f"--{option} is for the task {owner}, and this is {task}")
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


def entry(system: str | System = PROJECT, **options: Any) -> Entry:
    """A row, labelled by what sets it apart. With `query=True`, each record's query is used."""
    if system != PROJECT:
        return Entry(spec_of(system), {}, system)
    options = {key: value for key, value in options.items() if value is not None}
    method = [_model_label(options["model"])] if "model" in options else []
    method += [spec_of(options[key]) for key in ("weighting", "similarity") if key in options]
    variant = [options[key] for key in ("direction", "backend") if key in options]
    variant += [f"{key}={options[key]:g}" for key in ("damping", "diversity") if key in options]
    variant += ["+query"] if "query" in options else []
    return Entry(" ".join((method or [DEFAULT_WEIGHTING, DEFAULT]) + variant), options)


def _model_label(model: Any) -> str:
    return Path(model.source if isinstance(model, Model) else model).name


def _methods(task: TaskName, choices: Choices) -> list[dict[str, Any]]:
    """A weighting runs with each model that was trained for it; a model needs no weighting."""
    models = [
        (model, DEFAULT_WEIGHTING if model == BUNDLED else _name(as_model(model, task).weighting))
        for model in choices.model
    ]
    methods = []
    for spec in choices.weighting:
        name = find_weighting(task, spec).name
        own = [{"model": model} for model, trained_for in models if trained_for == name]
        methods += [{"weighting": spec} | model for model in own or [{}]]
    named = {_name(spec_of(spec)) for spec in choices.weighting}
    methods += [{"model": model} for model, trained_for in models if trained_for not in named]
    return methods or [{}]


def _is_offered(kind: type, task: str, spec: Any) -> bool:
    if isinstance(spec, str):
        return _name(spec) in catalogue().names(kind, task)
    return getattr(spec, "task", None) == task


def _name(spec: str) -> str:
    return spec.partition(":")[0]
