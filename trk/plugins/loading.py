"""Imports one plugin, calls its hooks and checks what they return."""

import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import pluggy

from trk.errors import PluginError, unknown_name
from trk.plugins import hooks
from trk.plugins.choice import cause_of
from trk.plugins.methods import TASKS, Method, Similarity, System, Weighting
from trk.plugins.parameters import arguments_of, parameters_of, unwrapped
from trk.plugins.readers import Reader

HOOKS: dict[str, Any] = {
    "trk_similarities": Similarity,
    "trk_weightings": Weighting,
    "trk_systems": System,
    "trk_readers": Reader,
}


class Offer(NamedTuple):
    name: str
    method: Any  # a Method or a Reader
    plugin: str

    @property
    def kind(self) -> str:
        return type(self.method).__name__.lower()

    @property
    def description(self) -> str:
        return (unwrapped(self.method.functions[0])[0].__doc__ or "").strip().partition("\n")[0]

    @property
    def trainable(self) -> bool:
        return getattr(self.method, "fit", None) is not None

    @property
    def key(self) -> tuple[type, str, str]:
        return type(self.method), self.method.task, self.name


def blamed(offer: Offer, error: Exception) -> PluginError:
    author = f"{offer.kind} {offer.name!r} (plugin {offer.plugin})"
    return PluginError(f"{author} failed: {cause_of(error)}")


def load_plugin(plugin: str, load: Callable[[], Any]) -> list[Offer]:
    """The offers of the module that `load` imports. Any fault is a PluginError of one line."""
    try:
        with redirect_stdout(sys.stderr):  # a stray print must not end up among the data
            return offers_of(plugin, load())
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, PluginError) else cause_of(error)
        raise PluginError(f"plugin {plugin} could not be loaded: {cause}") from error


def import_file(path: str) -> ModuleType:
    name = f"trk_plugin_file_{Path(path).stem}"
    loader = SourceFileLoader(name, path)
    module = sys.modules[name] = module_from_spec(ModuleSpec(name, loader, origin=path))
    module.__file__ = path
    if (folder := str(Path(path).parent)) not in sys.path:
        sys.path.append(folder)  # for its neighbours; last, so that they hide no installed package
    # Not exec_module: it leaves a __pycache__, which can hide an edit made within the second.
    exec(loader.source_to_code(loader.get_data(path), path), vars(module))
    return module


def offers_of(plugin: str, module: Any) -> list[Offer]:
    """Call the hooks of one plugin, in a manager of its own so that its faults stay its own."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    _check_hooks(manager, module)
    manager.register(module, plugin)
    offers = []
    for hook in manager.get_hookcallers(module) or []:
        named = next(iter(hook()), None)
        if not isinstance(named, dict):
            raise PluginError(f"{hook.name} must return a dict of methods by name")
        for name, given in named.items():
            for method in given if isinstance(given, list) else [given]:
                check_offer(name, method, HOOKS[hook.name])
                offers.append(Offer(name, method, plugin))
    return offers


def _check_hooks(manager: pluggy.PluginManager, module: Any) -> None:
    marked = False
    for name in dir(module):
        options = manager.parse_hookimpl_opts(module, name)
        if options is None:
            if name in HOOKS:
                raise PluginError(f"mark {name} with @trk.hookimpl")
            continue
        marked = True
        if (hook := options.get("specname") or name) not in HOOKS:
            raise PluginError(str(unknown_name("hook", hook, HOOKS)))
        if arguments := arguments_of(getattr(module, name)):
            raise PluginError(f"{hook} takes no arguments; remove {', '.join(arguments)}")
    if not marked:
        raise PluginError(f"it has no hook; mark one of {', '.join(HOOKS)} with @trk.hookimpl")


def check_offer(name: Any, method: Any, kind: type[Method | Reader]) -> None:
    if not isinstance(name, str) or name.split() != [name] or set(name) & set(":,="):
        raise PluginError(f"{name!r} cannot be a name: use no colon, comma, equals sign or space")
    if not isinstance(method, kind):
        maker = "pairwise" if kind is Similarity else kind.__name__
        raise PluginError(f"{name!r} is not a trk.{kind.__name__}; make one with trk.{maker}(...)")
    if isinstance(method, Reader):
        if not all(re.fullmatch(r"\.[^.A-Z]+", extension) for extension in method.extensions):
            raise PluginError(f'{name!r}: give its extensions in lower case, like (".fb2",)')
        return
    if method.task not in TASKS:
        raise PluginError(f"{name!r} has an {unknown_name('task', str(method.task), TASKS)}")
    if not 0 <= getattr(method, "diversity", 0) <= 1:
        raise PluginError(f"{name!r}: its diversity must be from 0 to 1")
    try:
        parameters_of(method)
    except TypeError as error:
        raise PluginError(f"{name!r}: {error}") from error
