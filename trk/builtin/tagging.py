"""The weightings of tagging."""

from trk.plugins.hooks import hookimpl
from trk.plugins.methods import Weighting
from trk.tagging.hmm import weighting as hmm
from trk.tagging.neural import weighting as learned


@hookimpl
def trk_weightings() -> dict[str, Weighting]:
    return {
        "hmm": Weighting("tag", hmm.weigh, hmm.fit, hmm.prepare),
        "learned": Weighting("tag", learned.weigh, learned.fit, learned.prepare),
    }
