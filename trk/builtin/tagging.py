"""The weightings of tagging."""

from trk.plugins.hooks import hookimpl
from trk.plugins.methods import Weighting


@hookimpl
def trk_weightings() -> dict[str, Weighting]:
    return {}
