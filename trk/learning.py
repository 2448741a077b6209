"""What the three tasks share in fitting a weighting and in putting a fitted one to work."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

import trk
from trk.errors import PluginError, TrkError, UsageError
from trk.formats.model import BUNDLED, Model, PathLike, as_model
from trk.plugins.choice import Choice
from trk.plugins.methods import Task, Weighting
from trk.plugins.registry import find_weighting

DEFAULT_WEIGHTING = "learned"
# progress(done, total), called now and then as the work goes on.
Progress = Callable[[int, int], None]


class Example(NamedTuple):
    """A document to learn from, its reference summaries or keyphrases, and its data set's name."""

    document: Any
    answers: list[str]
    source: str


class Weigher(NamedTuple):
    """A weighting ready for use, with its model if it is a trained one."""

    choice: Choice[Weighting]
    model: Model | None = None
    fitted: tuple[Any, ...] = ()

    def __call__(self, *evidence: Any) -> Any:
        return self.choice.call(self.choice.method.weigh, *evidence, *self.fitted)


def fit_model(
    task: Task,
    weighting: str,
    examples: Any,
    about: dict[str, Any],
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    choice = find_weighting(task, weighting)
    if choice.method.fit is None:
        raise UsageError(f"the weighting {choice.name!r} learns nothing, so it needs no training")
    arrays = choice.call(choice.method.fit, examples, seed=seed, progress=progress or _silent)
    if not isinstance(arrays, dict) or not all(map(_is_storable, arrays, arrays.values())):
        raise PluginError(
            f"{choice.author}: fit must return a dict of NumPy arrays of numbers or strings"
        )
    about = about | {"seed": seed, "trk": trk.__version__}
    return Model(task, choice.spec, choice.plugin, about, arrays)


def load_weigher(
    task: Task, weighting: str | None, model: Model | PathLike | None, bundled: str
) -> Weigher:
    """The weighting that was named, else the model's, else the default with its bundled model."""
    if model is not None:
        return _with_model(task, weighting, as_model(model, task))
    choice = find_weighting(task, weighting or DEFAULT_WEIGHTING)
    if choice.method.fit is None:
        return Weigher(choice)
    if choice.name != DEFAULT_WEIGHTING:
        raise UsageError(
            f"the weighting {choice.name!r} needs a model: run `trk train --task {task} "
            f"--weighting {choice.name} -o MODEL`, then give -m MODEL"
        )
    return _with_bundled_model(task, choice.spec, bundled)


@cache
def _with_bundled_model(task: Task, weighting: str, name: str) -> Weigher:
    return _with_model(task, weighting, Model.load(BUNDLED / f"{name}.trk", task))


def _with_model(task: Task, weighting: str | None, model: Model) -> Weigher:
    name, _, trained_with = model.weighting.partition(":")
    asked, _, settings = (weighting or name).partition(":")
    if asked != name:
        raise UsageError(f"{model.source} is a model for the weighting {name!r}, not {asked!r}")
    try:
        find_weighting(task, model.weighting)
    except TrkError as error:
        raise TrkError(
            f"{model.source} needs the weighting {name!r} from the plugin {model.plugin}: "
            f"install it, or pass it with --plugin ({error})"
        ) from error
    choice = find_weighting(task, f"{name}:{trained_with},{settings}".rstrip(":,"))
    prepare = choice.method.prepare
    try:
        fitted = choice.call(prepare, model.arrays) if prepare else model.arrays
    except PluginError as error:
        raise TrkError(f"{model.source}: its arrays are damaged: {error}") from error
    return Weigher(choice, model, (fitted,))


def _is_storable(name: Any, array: Any) -> bool:
    return isinstance(name, str) and isinstance(array, np.ndarray) and not array.dtype.hasobject


def _silent(done: int, total: int) -> None:
    pass
