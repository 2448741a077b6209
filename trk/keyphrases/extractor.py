"""text -> word classes -> candidates -> co-occurrence -> weighting -> PageRank -> selection"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from trk.arrays import Floats
from trk.errors import UsageError, unmatched
from trk.formats.model import Model, PathLike
from trk.graph.builder import Graph, build_graph
from trk.graph.pagerank import check_walk, pagerank, rounded
from trk.graph.personalization import personalized
from trk.keyphrases.candidates.phrases import Candidates, Passage
from trk.keyphrases.candidates.word_classes import Classifier
from trk.keyphrases.cooccurrence import cooccurrence
from trk.keyphrases.query import relevance
from trk.keyphrases.selection import Keyword, select
from trk.keyphrases.weightings import PhraseWeights
from trk.learning import load_weigher
from trk.parallel import Job, map_texts
from trk.text.documents import Batch, Text
from trk.text.languages import language_code
from trk.text.terms import as_stop_words

__all__ = ["Extractor", "Keyword", "Keywords", "keywords", "keywords_many"]
BUNDLED_MODEL = "keyphrases"
_Built = tuple[Graph, bool, tuple[str, ...]]  # with whether its nodes are phrases, and notes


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


class Extractor:
    """One set of options, checked once and applied to batches of texts."""

    def __init__(
        self,
        *,
        top: int = 10,
        weighting: str | None = None,
        model: Model | PathLike | None = None,
        query: str | None = None,
        tagger: Model | PathLike | None = None,
        language: str | None = None,
        stop_words: Iterable[str] = (),
        damping: float | None = None,
        backend: str = "numpy",
    ) -> None:
        if not (top >= 1 and top % 1 == 0):
            raise UsageError(f"top must be a whole number, at least 1, not {top}")
        check_walk(damping, backend)
        self.top, self.query, self.damping, self.backend = top, query, damping, backend
        self.weigher = load_weigher("keywords", weighting, model, BUNDLED_MODEL)
        self.classify = Classifier(tagger)
        self.language = language and language_code(language)
        self.stop_words = as_stop_words(stop_words)

    def __call__(self, texts: Sequence[str | Text]) -> list[Keywords]:
        found = [Keywords() for _ in texts]
        for ranking in self.rankings(texts):
            found[ranking.number] = ranking.keywords
        return found

    def rankings(self, texts: Sequence[str | Text]) -> Iterator[PhraseRanking]:
        """The ranking of each text that has a phrase."""
        batch = Batch(texts, self.language, self.stop_words)
        if not len(batch.terms):
            return iter([])
        # One step for all documents, then the next: far kinder to the processor's caches.
        passages = list(Candidates(batch, self.classify(batch)).passages())
        graphs = [*map(self._graph, passages)]
        scores = [pagerank(graph, self.damping, self.backend) for graph, *_ in graphs]
        return iter([*map(self._ranking, passages, graphs, scores)])

    def _graph(self, passage: Passage) -> _Built:
        weights = self.weigher(passage, cooccurrence(passage))
        of_phrases = isinstance(weights, PhraseWeights)
        nodes = passage.phrase_span if of_phrases else passage.term_span
        graph = build_graph(weights, self.weigher.choice.author, nodes.stop - nodes.start)
        if self.query is None:
            return graph, of_phrases, ()
        match, nearness = relevance(passage, self.query, of_phrases)
        if not nearness.any():
            return graph, of_phrases, (unmatched(self.query),)
        return personalized(graph, match, nearness), of_phrases, ()

    def _ranking(self, passage: Passage, built: _Built, scores: Floats) -> PhraseRanking:
        graph, of_phrases, notes = built
        scores = rounded(scores)
        by_phrase = scores if of_phrases else rounded(passage.by_phrase(scores))
        keywords = Keywords(select(passage, by_phrase, self.top))
        keywords.notes = notes
        return PhraseRanking(passage, of_phrases, graph, scores, keywords)


def keywords(text: str, **options: Any) -> Keywords:
    """A text's keyphrases. The options are those of `Extractor`."""
    return Extractor(**options)([text])[0]


def keywords_many(
    texts: Iterable[str], *, jobs: int = 1, scheduler: str | None = None, **options: Any
) -> list[Keywords]:
    """The keyphrases of each text, in order. Much faster than one call a text."""
    return map_texts(Job(Extractor, options), texts, jobs, scheduler)
