"""text -> sentences -> similarity -> weighting -> graph -> PageRank -> selection"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from trk.arrays import Floats
from trk.errors import UsageError, unmatched
from trk.formats.model import Model, PathLike
from trk.graph.builder import Graph, build_graph
from trk.graph.pagerank import check_walk, pagerank, rounded
from trk.graph.personalization import personalized
from trk.learning import load_weigher
from trk.parallel import Job, map_texts
from trk.plugins.registry import find_similarity
from trk.plugins.similarities import check_size
from trk.summaries.query import relevance
from trk.summaries.selection.length import Length
from trk.summaries.selection.selector import select
from trk.summaries.summary import SentenceRanking, Summary
from trk.text.documents import Batch, Document, Text
from trk.text.languages import language_code
from trk.text.terms import as_stop_words

DEFAULT_SIMILARITY = "cosine"
BUNDLED_MODEL = "summaries"
DEFAULT_DIVERSITY = 0.5
# These are published methods, which take the top sentences as they come.
CLASSIC_WEIGHTINGS = ("plain", "threshold")
_Built = tuple[Graph, set[int]]  # with the sentences that match the query best


class Summarizer:
    """One set of options, checked once and applied to batches of texts."""

    def __init__(
        self,
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        overrun: bool = False,
        similarity: str | None = None,
        weighting: str | None = None,
        model: Model | PathLike | None = None,
        query: str | None = None,
        diversity: float | None = None,
        language: str | None = None,
        stop_words: Iterable[str] = (),
        damping: float | None = None,
        backend: str = "numpy",
    ) -> None:
        self.length = Length(sentences, words, ratio, overrun)
        self.length.check()
        check_walk(damping, backend)
        if diversity is not None and not 0 <= diversity <= 1:
            raise UsageError(f"diversity must be from 0 to 1, not {diversity}")
        if similarity and not weighting and model is None:
            weighting = "plain"
        self.similarity = find_similarity(similarity or DEFAULT_SIMILARITY)
        self.weigher = load_weigher("summarize", weighting, model, BUNDLED_MODEL)
        self.authors = f"{self.weigher.choice.author} on {self.similarity.author}"
        if diversity is None:
            diversity = 0 if self.weigher.choice.name in CLASSIC_WEIGHTINGS else DEFAULT_DIVERSITY
        self.query, self.diversity, self.damping, self.backend = query, diversity, damping, backend
        self.language = language and language_code(language)
        self.stop_words = as_stop_words(stop_words)

    def __call__(self, texts: Sequence[str | Text]) -> list[Summary]:
        summaries = [Summary([]) for _ in texts]
        for ranking in self.rankings(texts):
            summaries[ranking.document.number] = ranking.summary()
        return summaries

    def merge(self, texts: Sequence[str | Text]) -> Summary:
        """One summary of all the texts."""
        return next((ranking.summary() for ranking in self.rankings(texts, True)), Summary([]))

    def rankings(
        self, texts: Sequence[str | Text], merged: bool = False
    ) -> Iterator[SentenceRanking]:
        """The ranking of each document that has a sentence."""
        batch = Batch(texts, self.language, self.stop_words, merged)
        similarity = self.similarity
        documents = list(batch.documents())
        longest = max(map(len, documents), default=0)
        check_size(f"the similarity {similarity.name}", longest, similarity.method.limit)
        all_edges = similarity.stream(similarity.method.edges, batch)
        # One step for all documents, then the next: far kinder to the processor's caches.
        edges = [next(all_edges, None) for _ in documents]
        graphs = [*map(self._graph, documents, edges)]
        scores = [rounded(pagerank(graph, self.damping, self.backend)) for graph, _ in graphs]
        return iter([*map(self._ranking, documents, graphs, scores)])

    def _graph(self, document: Document, edges: Any) -> _Built:
        graph = build_graph(self.weigher(document, edges), self.authors, len(document))
        if self.query is not None:
            match, nearness = relevance(document, self.query)
            if match.any():
                best = (match == match.max()).nonzero()[0]
                return personalized(graph, match, nearness), set(best.tolist())
        return graph, set()

    def _ranking(self, document: Document, built: _Built, scores: Floats) -> SentenceRanking:
        graph, matches = built
        chosen, fits = select(document, scores, self.length, self.diversity, matches)
        notes: tuple[str, ...] = () if matches or self.query is None else (unmatched(self.query),)
        if not fits:
            notes += (f"no sentence fits in {self.length.words} words, so the best one is given",)
        return SentenceRanking(document, graph, scores, chosen, notes)


def summarize(text: str | Sequence[str], **options: Any) -> Summary:
    """Summarize a text, or a list of texts as one. The options are those of `Summarizer`."""
    return Summarizer(**options).merge(text if isinstance(text, list | tuple) else [text])  # type: ignore[list-item]


def summarize_many(
    texts: Iterable[str], *, jobs: int = 1, scheduler: str | None = None, **options: Any
) -> list[Summary]:
    """A summary of each text, in order. Much faster than one call a text."""
    return map_texts(Job(Summarizer, options), texts, jobs, scheduler)
