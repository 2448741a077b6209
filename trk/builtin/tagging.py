"""The weightings of tagging."""

from trk.formats.model import BUNDLED
from trk.plugins.hooks import hookimpl
from trk.plugins.methods import Weighting
from trk.tagging.hmm import weighting as hmm
from trk.tagging.neural import weighting as learned
from trk.tagging.neural.embedding import Fitted


@hookimpl
def trk_weightings() -> dict[str, Weighting]:
    return {
        "hmm": Weighting("tag", hmm.weigh, hmm.fit, hmm.prepare),
        "learned": Weighting("tag", learned.weigh, learned.fit, Fitted, BUNDLED / "english.trk"),
    }
