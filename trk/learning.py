"""What the three tasks share in fitting a weighting and in putting a fitted one to work."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import trk
from trk.errors import PluginError, TrkError, UsageError
from trk.formats.model import Model, PathLike, as_model
from trk.plugins.choice import Choice
from trk.plugins.methods import TaskName, Weighting
from trk.plugins.registry import find_weighting, spec_of

DEFAULT_WEIGHTING = "learned"
# progress(done, total), called now and then as the work goes on.
Progress = Callable[[int, int], None]


class Example(NamedTuple):
    """A document to learn from, its reference summaries or keyphrases, and its data set's name."""

    document: Any
    answers: list[Any]
    source: str


class Weigher(NamedTuple):
    """A weighting ready for use, with its model if it is a trained one."""

    choice: Choice[Weighting]
    model: Model | None = None
    fitted: tuple[Any, ...] = ()

    def __call__(self, *inputs: Any, **supplied: Any) -> Any:
        return self.choice.call(self.choice.method.weigh, *inputs, *self.fitted, **supplied)


def fit_model(
    task: TaskName,
    weighting: str | Weighting,
    examples: Any,
    about: dict[str, Any],
    seed: int = 0,
    progress: Progress | None = None,
    language: str | None = None,
    **offered: Any,
) -> Model:
    """The weighting's `fit` gets those of the `offered` arguments that it names."""
    choice = find_weighting(task, weighting)
    if choice.method.fit is None:
        raise UsageError(f"the weighting {choice.name!r} learns nothing, so it needs no training")
    supplied = {"seed": seed, "language": language} | ({"progress": progress} if progress else {})
    arrays = choice.call(choice.method.fit, examples, **supplied, **offered)
    if not isinstance(arrays, dict) or not all(map(_is_storable, arrays, arrays.values())):
        raise PluginError(
            f"{choice.author}: fit must return a dict of NumPy arrays of numbers or strings"
        )
    about = about | {"seed": seed, "trk": trk.__version__}
    return Model(task, choice.spec, choice.plugin, about, arrays)


def load_weigher(
    task: TaskName, weighting: str | Weighting | None, model: Model | PathLike | None
) -> Weigher:
    """The weighting that was named, else the model's, else the default with its bundled model."""
    choice, found = chosen_model(task, weighting, model, tagset="")
    if isinstance(found, str):
        return _with_bundled_model(choice, found)
    return with_model(choice, found) if found else Weigher(choice)


def chosen_model(
    task: TaskName, weighting: str | Weighting | None, model: Model | PathLike | None, tagset: str
) -> tuple[Choice[Weighting], Model | str | None]:
    """The weighting, with the given model, its bundled one's path, or None if it needs none."""
    if model is not None:
        loaded = as_model(model, task)
        return _weighting_of(loaded, task, weighting), loaded
    choice = find_weighting(task, weighting or DEFAULT_WEIGHTING)
    if choice.method.fit is None:
        return choice, None
    if (bundled := choice.method.bundled) is None:
        raise UsageError(
            f"the weighting {choice.name!r} needs a model: run `trk train --task {task} "
            f"--weighting {choice.name} -o MODEL`, then give -m MODEL"
        )
    return choice, str(bundled[tagset] if isinstance(bundled, dict) else bundled)


def bundled_model(choice: Choice[Weighting], path: str) -> tuple[Choice[Weighting], Model]:
    """The file may have been trained under another name; its parameters still hold."""
    model = Model.load(path, choice.method.task, mapped=True)
    return choice.trained_as(model.weighting), model


@lru_cache(maxsize=16)
def _with_bundled_model(choice: Choice[Weighting], path: str) -> Weigher:
    return with_model(*bundled_model(choice, path))


def _weighting_of(model: Model, task: TaskName, asked: str | Weighting | None) -> Choice[Weighting]:
    name = model.weighting.partition(":")[0]
    if (other := spec_of(asked or name).partition(":")[0]) != name:
        raise UsageError(f"{model.source} is a model for the weighting {name!r}, not {other!r}")
    try:
        if not isinstance(asked, Weighting):
            find_weighting(task, model.weighting)
    except TrkError as error:
        raise TrkError(
            f"{model.source} needs the weighting {name!r} from the plugin {model.plugin}: "
            f"install it, or pass it with --plugin ({error})"
        ) from error
    return find_weighting(task, asked or name).trained_as(model.weighting)


def with_model(choice: Choice[Weighting], model: Model) -> Weigher:
    prepare = choice.method.prepare
    try:
        fitted = choice.call(prepare, model.arrays) if prepare else model.arrays
    except PluginError as error:
        raise TrkError(f"{model.source}: its arrays are damaged: {error}") from error
    return Weigher(choice, model, (fitted,))


def _is_storable(name: Any, array: Any) -> bool:
    return isinstance(name, str) and isinstance(array, np.ndarray) and not array.dtype.hasobject
