"""Finds methods by name. Other people's plugins load only when no built-in has the name."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from trk.errors import PluginError, UsageError, one_line, unknown_name
from trk.plugins import hooks
from trk.plugins.choice import Choice
from trk.plugins.methods import TASKS, Method, Similarity, System, Task, Weighting
from trk.plugins.parameters import parameters_of

HOOKS: dict[str, Any] = {
    "trk_similarities": Similarity,
    "trk_weightings": Weighting,
    "trk_systems": System,
}
# trk's own entry points, repeated here because scanning for them would slow every start.
BUILT_IN = {
    "summarize": "trk.builtin.summaries",
    "tag": "trk.builtin.tagging",
    "keywords": "trk.builtin.keyphrases",
    "systems": "trk.evaluation.baselines",
}
_files: list[str] = []


class Offer(NamedTuple):
    name: str
    method: Method
    plugin: str

    @property
    def key(self) -> tuple[type, str, str]:
        return type(self.method), self.method.task, self.name


class Catalogue(NamedTuple):
    """Everything on offer, and one line for each fault of a plugin."""

    offers: list[Offer]
    faults: list[str]

    def names(self, kind: type, task: str | None = None) -> list[str]:
        keys = (offer.key for offer in self.offers)
        return sorted({name for k, t, name in keys if k is kind and task in (t, None)})


def find_similarity(spec: str) -> Choice[Similarity]:
    return _find(Similarity, "summarize", spec)


def find_weighting(task: Task, spec: str) -> Choice[Weighting]:
    return _find(Weighting, task, spec)


def find_system(task: Task, spec: str) -> Choice[System]:
    return _find(System, task, spec)


def use_files(paths: list[str]) -> None:
    """Treat these Python files, and no others, as installed plugins."""
    resolved = list(dict.fromkeys(str(Path(path).resolve()) for path in paths))
    if resolved != _files:
        _files[:] = resolved
        catalogue.cache_clear()
        _find.cache_clear()


def files_in_use() -> list[str]:
    return list(_files)


@lru_cache(maxsize=256)
def _find(kind: type, task: Task, spec: str) -> Any:
    name = spec.partition(":")[0]
    for offer in _candidates(BUILT_IN["systems" if kind is System else task]):
        if offer.key == (kind, task, name):
            return Choice(spec, offer.method, offer.plugin)  # type: ignore[type-var]
    unknown = unknown_name(kind.__name__.lower(), name, catalogue().names(kind, task))
    if faults := catalogue().faults:
        raise PluginError(f"{unknown}. It may be from a broken plugin: {'; '.join(faults)}")
    raise UsageError(str(unknown))


def _candidates(built_in: str) -> Iterator[Offer]:
    yield from _built_in(built_in)
    yield from catalogue().offers


@cache
def _built_in(module: str) -> list[Offer]:
    return _offers("trk", import_module(module))


@cache
def catalogue() -> Catalogue:
    """Load every plugin. A faulty one is left out, and so is a name that is already in use."""
    taken = {offer.key: offer for module in BUILT_IN.values() for offer in _built_in(module)}
    faults = []
    for plugin, load in _outside_plugins():
        try:
            offers = _offers(plugin, load())
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, PluginError) else one_line(error)
            faults.append(f"plugin {plugin} could not be loaded: {cause}")
            continue
        for offer in offers:
            first = taken.setdefault(offer.key, offer)
            if first is not offer:
                faults.append(
                    f"plugin {plugin} offers {offer.name!r}, which {first.plugin} already uses; "
                    "give it another name"
                )
    return Catalogue(list(taken.values()), faults)


def _outside_plugins() -> Iterator[tuple[str, Callable[[], Any]]]:
    from functools import partial
    from importlib.metadata import entry_points

    for path in _files:
        yield Path(path).name, partial(_import_file, path)
    for point in sorted(entry_points(group=hooks.PROJECT), key=lambda point: point.name):
        if point.value not in BUILT_IN.values():
            yield point.dist.name if point.dist else point.name, point.load


def _import_file(path: str) -> Any:
    import sys
    from importlib.machinery import SourceFileLoader
    from importlib.util import module_from_spec, spec_from_loader

    name = f"trk_plugin_file_{Path(path).stem}"
    loader = SourceFileLoader(name, path)
    module = sys.modules[name] = module_from_spec(spec_from_loader(name, loader))  # type: ignore[arg-type]
    loader.exec_module(module)
    return module


def _offers(plugin: str, module: Any) -> list[Offer]:
    """Call the hooks of one plugin, in a manager of its own so that its faults stay its own."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(module, plugin)
    implemented = [caller.name for caller in manager.get_hookcallers(module) or []]
    if not implemented:
        raise PluginError(f"it has no hook; mark one of {', '.join(HOOKS)} with @trk.hookimpl")
    offers = []
    for hook in implemented:
        if hook not in HOOKS:
            raise PluginError(str(unknown_name("hook", hook, HOOKS)))
        named = next(iter(getattr(manager.hook, hook)()), None)
        if not isinstance(named, dict):
            raise PluginError(f"{hook} must return a dict of methods by name")
        for name, given in named.items():
            for method in given if isinstance(given, list) else [given]:
                _check_offer(name, method, HOOKS[hook])
                offers.append(Offer(name, method, plugin))
    return offers


def _check_offer(name: Any, method: Any, kind: type[Method]) -> None:
    if not isinstance(name, str) or not name or set(name) & set(":,= "):
        raise PluginError(f"{name!r} cannot be a name: use no colon, comma, equals sign or space")
    if not isinstance(method, kind):
        maker = "pairwise" if kind is Similarity else kind.__name__
        raise PluginError(f"{name!r} is not a trk.{kind.__name__}; make one with trk.{maker}(...)")
    if method.task not in TASKS:
        raise PluginError(str(unknown_name("task", str(method.task), TASKS)))
    parameters_of(method.functions)
