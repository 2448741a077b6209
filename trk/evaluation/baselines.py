"""The systems that every comparison needs."""

from trk.plugins.hooks import hookimpl
from trk.plugins.methods import System


@hookimpl
def trk_systems() -> dict[str, System]:
    return {}
