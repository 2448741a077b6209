"""The similarities and weightings of `trk summarize`."""

from trk.formats.model import BUNDLED
from trk.plugins.hooks import hookimpl
from trk.plugins.methods import Similarity, Weighting
from trk.plugins.similarities import MAX_MATRIX_SENTENCES
from trk.summaries import query, weightings
from trk.summaries.learned import weighting as learned
from trk.summaries.similarities import bm25, cosine, lcs, overlap

MODEL = BUNDLED / "summaries.trk"
# The published methods have none: they take the top sentences as they come.
DIVERSITY = 0.5


@hookimpl
def trk_similarities() -> dict[str, Similarity]:
    return {
        "overlap": Similarity(overlap.overlap, MAX_MATRIX_SENTENCES),
        "lcs": Similarity(lcs.lcs, lcs.MAX_SENTENCES),
        "cosine": Similarity(cosine.cosine),
        "bm25": Similarity(bm25.bm25),
        "bm25+": Similarity(bm25.bm25_plus),
    }


@hookimpl
def trk_weightings() -> dict[str, Weighting]:
    return {
        "plain": Weighting("summarize", weightings.plain),
        "threshold": Weighting("summarize", weightings.threshold),
        "position": Weighting("summarize", weightings.position, diversity=DIVERSITY),
        "learned": Weighting(
            "summarize",
            learned.learned,
            learned.fit,
            learned.SentenceRanker,
            MODEL,
            DIVERSITY,
            standalone=True,
            coverage=True,
        ),
        "question": Weighting(
            "summarize",
            query.question,
            query.fit,
            query.prepare,
            BUNDLED / "questions.trk",
            needs_edges=False,
        ),
    }
