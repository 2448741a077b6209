"""The weightings of `trk keywords`."""

from trk.formats.model import BUNDLED
from trk.keyphrases import weightings
from trk.keyphrases.learned import weighting as learned
from trk.plugins.hooks import hookimpl
from trk.plugins.methods import Weighting

MODEL = BUNDLED / "keyphrases.trk"


@hookimpl
def trk_weightings() -> dict[str, Weighting]:
    return {
        "plain": Weighting("keywords", weightings.plain),
        "position": Weighting("keywords", weightings.position),
        "learned": Weighting(
            "keywords", learned.learned, learned.fit, learned.PhraseRanker, MODEL, needs_edges=False
        ),
    }
