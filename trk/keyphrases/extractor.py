"""text -> word classes -> candidates -> co-occurrence -> weighting -> PageRank -> selection"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from trk.arrays import Floats
from trk.errors import UsageError
from trk.formats.model import Model, PathLike
from trk.graph.builder import Graph
from trk.graph.pagerank import rounded
from trk.keyphrases.candidates.phrases import Candidates, Passage
from trk.keyphrases.candidates.word_classes import Classifier
from trk.keyphrases.cooccurrence import cooccurrence
from trk.keyphrases.query import relevance
from trk.keyphrases.selection import Keyword, select
from trk.keyphrases.weightings import PhraseWeights
from trk.parallel import Job, map_texts
from trk.text.documents import Batch, Text
from trk.textrank import TextRank, Walk

__all__ = ["Extractor", "Keyword", "Keywords", "keywords", "keywords_many"]


class Keywords(list[Keyword]):
    """A text's keyphrases, best first, and anything that the user should be told."""

    notes: tuple[str, ...] = ()


class PhraseRanking(NamedTuple):
    """All that led to a text's keyphrases. The nodes are its phrases or else its terms."""

    passage: Passage
    of_phrases: bool
    graph: Graph
    scores: Floats
    keywords: Keywords

    @property
    def number(self) -> int:
        return self.passage.document.number

    @property
    def labels(self) -> list[str]:
        return self.passage.phrases if self.of_phrases else self.passage.terms


class Extractor(TextRank[PhraseRanking]):
    """Finds the keyphrases of batches of texts. The further `options` are those of `TextRank`."""

    task = "keywords"

    def __init__(
        self, *, top: int = 10, tagger: Model | PathLike | None = None, **options: Any
    ) -> None:
        if not (top >= 1 and top % 1 == 0):
            raise UsageError(f"top must be a whole number, at least 1, not {top}")
        super().__init__(**options)
        self.top, self.classify = top, Classifier(tagger)

    def __call__(self, texts: Sequence[str | Text]) -> list[Keywords]:
        found = {ranking.number: ranking.keywords for ranking in self.rankings(texts)}
        return [found.get(number, Keywords()) for number in range(len(texts))]

    def units(self, batch: Batch) -> tuple[list[Passage], Iterable[Any]]:
        passages = [*Candidates(batch, self.classify(batch)).passages()] if len(batch.terms) else []
        return passages, map(cooccurrence, passages)

    def nodes(self, unit: Passage, weights: Any) -> int:
        span = unit.phrase_span if isinstance(weights, PhraseWeights) else unit.term_span
        return span.stop - span.start

    def relevance(self, unit: Passage, weights: Any, query: str) -> tuple[Floats, Floats]:
        return relevance(unit, query, isinstance(weights, PhraseWeights))

    def select(self, unit: Passage, walk: Walk, scores: Floats) -> PhraseRanking:
        of_phrases = isinstance(walk.weights, PhraseWeights)
        by_phrase = scores if of_phrases else rounded(unit.by_phrase(scores))
        keywords = Keywords(select(unit, by_phrase, self.top))
        keywords.notes = walk.notes
        return PhraseRanking(unit, of_phrases, walk.graph, scores, keywords)


def keywords(text: str, **options: Any) -> Keywords:
    """A text's keyphrases. The options are those of `Extractor`."""
    return Extractor(**options)([text])[0]


def keywords_many(
    texts: Iterable[str], *, jobs: int = 1, scheduler: str | None = None, **options: Any
) -> list[Keywords]:
    """The keyphrases of each text, in order. Much faster than one call a text."""
    return map_texts(Job(Extractor, options), texts, jobs, scheduler)
