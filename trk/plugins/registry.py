"""Finds methods by name: among the built-ins, then in plugin files, then in installed plugins.

Each group is loaded only when those before it lack the name, so a plugin costs nothing unused.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from trk.errors import PluginError, UsageError, unknown_name
from trk.plugins.choice import Choice
from trk.plugins.hooks import PROJECT
from trk.plugins.loading import Offer, check_offer, import_file, load_plugin, offers_of
from trk.plugins.methods import Method, Similarity, System, TaskName, Weighting
from trk.plugins.parameters import unwrapped
from trk.plugins.readers import Reader

# trk's own entry points, repeated here because scanning for them would slow every start.
BUILT_IN = {
    "summarize": "trk.builtin.summaries",
    "tag": "trk.builtin.tagging",
    "keywords": "trk.builtin.keyphrases",
    "systems": "trk.evaluation.baselines",
}
BUILT_IN_READERS = "trk.builtin.readers"
_files: list[str] = []


class Catalogue(NamedTuple):
    """Methods on offer, and one line for each fault of a plugin."""

    offers: list[Offer]
    faults: list[str]

    def names(self, kind: type, task: str | None = None) -> list[str]:
        keys = (offer.key for offer in self.offers)
        return sorted({name for k, t, name in keys if k is kind and task in (t, None)})


def find_similarity(spec: str | Similarity) -> Choice[Similarity]:
    return _choose(Similarity, "summarize", spec)


def find_weighting(task: TaskName, spec: str | Weighting) -> Choice[Weighting]:
    return _choose(Weighting, task, spec)


def find_system(task: TaskName, spec: str | System) -> Choice[System]:
    return _choose(System, task, spec)


@cache
def find_reader(name: str) -> Offer:
    for offer in readers():
        if offer.name == name:
            return offer
    raise not_found("format", name, [offer.name for offer in readers()])


def readers(installed: bool = True) -> Iterator[Offer]:
    """The readers in the order in which they are tried. Plugins load only if they are reached."""
    yield from _built_in(BUILT_IN_READERS)
    for group in (_in_files, _installed)[: 1 + installed]:
        yield from (offer for offer in _without_clashes(group()).offers if offer.kind == "reader")


def use_files(paths: Iterable[str | Path]) -> list[str]:
    """Treat these Python files, and no others, as plugins. Returns a line for each fault."""
    resolved = list(dict.fromkeys(str(Path(path).resolve()) for path in paths))
    if resolved != _files:
        _files[:] = resolved
        _in_files.cache_clear()
        _find.cache_clear()
        find_reader.cache_clear()
    return _without_clashes(_in_files()).faults


def files_in_use() -> list[str]:
    return list(_files)


def catalogue() -> Catalogue:
    """The tasks' methods, and the faults of installed plugins: `use_files` told the others."""
    built_in = [offer for module in BUILT_IN.values() for offer in _built_in(module)]
    in_files = _without_clashes(_in_files()).offers
    installed = _without_clashes(_installed())
    # A file stands in for an installed plugin, so that its author can try a change.
    replaced = {offer.key for offer in in_files}
    kept = [offer for offer in installed.offers if offer.key not in replaced]
    offers = [offer for offer in built_in + in_files + kept if offer.kind != "reader"]
    return Catalogue(offers, installed.faults)


def not_found(kind: str, name: str, known: Iterable[str]) -> Exception:
    """The error for a name that nothing offers: bad usage, unless a broken plugin may have it."""
    unknown = unknown_name(kind, name, known)
    if faults := _installed().faults:
        return PluginError(f"{unknown}. It may be from a broken plugin: {'; '.join(faults)}")
    return unknown


def spec_of(method: str | Method) -> str:
    """An object is named after its function, with the keywords that a `partial` has set."""
    if isinstance(method, str):
        return method
    function, keywords = unwrapped(method.functions[0])
    name = getattr(function, "__name__", type(function).__name__).strip("<>")
    return f"{name}:{','.join(f'{key}={value}' for key, value in keywords.items())}".rstrip(":")


def _choose(kind: Any, task: TaskName, given: Any) -> Any:
    if isinstance(given, str):
        return _find(kind, task, given)
    if not isinstance(given, kind) or given.task != task:
        maker = "pairwise" if kind is Similarity else kind.__name__
        raise UsageError(f"a {kind.__name__.lower()} for {task} is a name, or made by trk.{maker}")
    check_offer(name := spec_of(given).partition(":")[0], given, kind)
    return Choice(name, given, "from Python")


@lru_cache(maxsize=256)
def _find(kind: type, task: TaskName, spec: str) -> Any:
    name = spec.partition(":")[0]
    for offers in _groups(kind, task):
        found = [offer for offer in offers if offer.key == (kind, task, name)]
        if len(found) > 1:
            raise PluginError(_clash(*found[:2]))
        if found:
            return Choice(spec, found[0].method, found[0].plugin)
    raise not_found(kind.__name__.lower(), name, catalogue().names(kind, task))


def _groups(kind: type, task: TaskName) -> Iterator[list[Offer]]:
    yield _built_in_like(kind, task)
    yield _in_files().offers
    yield _installed().offers


def _built_in_like(kind: type, task: TaskName) -> list[Offer]:
    if kind is Reader:
        return _built_in(BUILT_IN_READERS)
    return _built_in(BUILT_IN["systems" if kind is System else task])


@cache
def _built_in(module: str) -> list[Offer]:
    return offers_of(PROJECT, import_module(module))


@cache
def _in_files() -> Catalogue:
    return _load((Path(path).name, partial(import_file, path)) for path in _files)


@cache
def _installed() -> Catalogue:
    from importlib.metadata import entry_points

    points = sorted(entry_points(group=PROJECT), key=lambda point: point.name)
    return _load(
        (point.dist.name if point.dist else point.name, point.load)
        for point in points
        if point.value not in (*BUILT_IN.values(), BUILT_IN_READERS)
    )


def _load(plugins: Iterable[tuple[str, Callable[[], Any]]]) -> Catalogue:
    loaded = Catalogue([], [])
    for plugin, load in plugins:
        try:
            loaded.offers.extend(load_plugin(plugin, load))
        except PluginError as error:
            loaded.faults.append(str(error))
    return loaded


def _without_clashes(loaded: Catalogue) -> Catalogue:
    """Turn each offer of a name that is already in use into a fault."""
    kept = Catalogue([], list(loaded.faults))
    for offer in loaded.offers:
        earlier = [*_built_in_like(type(offer.method), offer.method.task), *kept.offers]
        if first := next((other for other in earlier if other.key == offer.key), None):
            kept.faults.append(_clash(first, offer))
        else:
            kept.offers.append(offer)
    return kept


def _clash(first: Offer, second: Offer) -> str:
    return (
        f"plugin {second.plugin} offers the {second.kind} {second.name!r}, which "
        f"{first.plugin} already uses; give it another name"
    )
