"""The steps that summaries and keyphrases share: weigh, build the graph, walk it, and select."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from trk.arrays import Floats
from trk.errors import TrkError, unmatched
from trk.formats.model import Model, PathLike
from trk.graph.builder import Graph, build_graph
from trk.graph.pagerank import check_walk, pagerank, rounded
from trk.graph.personalization import personalized
from trk.learning import load_weigher
from trk.plugins.methods import TaskName, Weighting
from trk.plugins.parameters import arguments_of
from trk.text.documents import Batch, Text
from trk.text.languages import language_code
from trk.text.terms import as_stop_words

Ranking = TypeVar("Ranking")


class Walk(NamedTuple):
    """What the weighting returned, the graph built from it, and the query that steers it."""

    weights: Any
    graph: Graph
    query: str | None = None
    notes: tuple[str, ...] = ()


class TextRank(ABC, Generic[Ranking]):
    """Options that are checked once. A `unit` is one document as the task's weightings see it."""

    task: ClassVar[TaskName]

    def __init__(
        self,
        *,
        weighting: str | Weighting | None = None,
        model: Model | PathLike | None = None,
        query: str | None = None,
        language: str | None = None,
        stop_words: Iterable[str] = (),
        damping: float | None = None,
        backend: str = "numpy",
    ) -> None:
        check_walk(damping, backend)
        self.weigher = load_weigher(self.task, weighting, model)
        self.author = self.weigher.choice.author
        self.takes_query = "query" in arguments_of(self.weigher.choice.method.weigh)
        self.query, self.damping, self.backend = query, damping, backend
        self.language = language and language_code(language)
        self.stop_words = as_stop_words(stop_words)

    def rankings(self, texts: Sequence[str | Text], merged: bool = False) -> Iterator[Ranking]:
        """The ranking of each document that has something to rank."""
        return self.rank(*self.units(self.batch(texts, merged)))

    def batch(self, texts: Sequence[str | Text], merged: bool = False) -> Batch:
        return Batch(texts, self.language, self.stop_words, merged)

    def rank(
        self, units: Sequence[Any], edges: Iterable[Any], queries: Sequence[str] | None = None
    ) -> Iterator[Ranking]:
        """Each unit's ranking. `queries` gives each its own query."""
        # One step for all documents, then the next: far kinder to the processor's caches.
        walks = [*map(self.walk, units, edges, queries or repeat(self.query))]
        scores = [rounded(pagerank(walk.graph, backend=self.backend)) for walk in walks]
        return map(self.select, units, walks, scores)

    def walk(self, unit: Any, edges: Any, query: str | None) -> Walk:
        """A weighting that takes the query is left to it. Any other's walk is steered here."""
        language = getattr(unit, "language", None) or unit.document.language
        weights = self.weigher(unit, edges, language=language, query=query)
        if weights is None and self.takes_query and query is not None:
            walk = self.unanswered(unit, query)
            return walk._replace(graph=self._damped(walk.graph))
        graph = build_graph(weights, self.author, self.nodes(unit, weights))
        if query is None or self.takes_query:
            return Walk(weights, self._damped(graph), query)
        match, nearness = self.relevance(unit, weights, query)
        if not nearness.any():
            return Walk(weights, self._damped(graph), None, (unmatched(query),))
        return Walk(weights, self._damped(build_graph(personalized(graph, match, nearness))), query)

    def _damped(self, graph: Graph) -> Graph:
        return graph if self.damping is None else graph._replace(damping=self.damping)

    def unanswered(self, unit: Any, query: str) -> Walk:
        """The walk for a query in which the weighting found nothing to go by."""
        raise TrkError(unmatched(query))

    def units(self, batch: Batch) -> tuple[list[Any], Iterable[Any]]:
        """The documents, and the edges that their weighting starts from."""
        return list(batch.documents()), repeat(None)

    @abstractmethod
    def nodes(self, unit: Any, weights: Any) -> int:
        """How many nodes the graph must have."""

    @abstractmethod
    def relevance(self, unit: Any, weights: Any, query: str) -> tuple[Floats, Floats]:
        """Each node's share of the query, and its nearness to matches."""

    @abstractmethod
    def select(self, unit: Any, walk: Walk, scores: Floats) -> Ranking: ...
