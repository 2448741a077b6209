"""The hooks. Each is called once, and returns its methods by name.

Weightings and systems are named per task: to use one name for several tasks, give a list.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from trk.plugins.methods import Similarity, System, Weighting
    from trk.plugins.readers import Reader

PROJECT = "trk"
hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)


@hookspec
def trk_similarities() -> dict[str, Similarity]:
    """Ways to say how alike two sentences are."""
    raise NotImplementedError


@hookspec
def trk_weightings() -> dict[str, Weighting | list[Weighting]]:
    """Ways to turn a task's inputs into edge and restart weights."""
    raise NotImplementedError


@hookspec
def trk_systems() -> dict[str, System | list[System]]:
    """Outside tools, for `trk evaluate` and `trk bench`."""
    raise NotImplementedError


@hookspec
def trk_readers() -> dict[str, Reader]:
    """Input formats, by the name that `--from` takes."""
    raise NotImplementedError
