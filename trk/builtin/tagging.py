"""The weightings of tagging."""

from typing import Any

from trk.formats.model import BUNDLED
from trk.plugins.hooks import hookimpl
from trk.plugins.methods import Weighting
from trk.tagging.hmm import weighting as hmm
from trk.tagging.neural import weighting as learned
from trk.tagging.neural.embedding import Fitted

MODELS: Any = {name: BUNDLED / f"{name}.trk" for name in ("english-upos", "english-xpos")}


@hookimpl
def trk_weightings() -> dict[str, Weighting]:
    return {
        "hmm": Weighting("tag", hmm.weigh, hmm.fit, hmm.prepare),
        "learned": Weighting("tag", learned.weigh, learned.fit, Fitted, MODELS),
    }
