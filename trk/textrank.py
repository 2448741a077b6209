"""The steps that summaries and keyphrases share: weigh, build the graph, walk it, and select."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from trk.arrays import Floats
from trk.errors import unmatched
from trk.formats.model import Model, PathLike
from trk.graph.builder import Graph, build_graph
from trk.graph.pagerank import check_walk, pagerank, rounded
from trk.graph.personalization import personalized
from trk.learning import load_weigher
from trk.plugins.methods import TaskName, Weighting
from trk.text.documents import Batch, Text
from trk.text.languages import language_code
from trk.text.terms import as_stop_words

Ranking = TypeVar("Ranking")


class Walk(NamedTuple):
    """What the weighting returned, the graph built from it, and each node's share of the query."""

    weights: Any
    graph: Graph
    match: Floats | None = None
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
        self.query, self.damping, self.backend = query, damping, backend
        self.language = language and language_code(language)
        self.stop_words = as_stop_words(stop_words)

    def rankings(self, texts: Sequence[str | Text], merged: bool = False) -> Iterator[Ranking]:
        """The ranking of each document that has something to rank."""
        units, edges = self.units(Batch(texts, self.language, self.stop_words, merged))
        # One step for all documents, then the next: far kinder to the processor's caches.
        walks = [*map(self._walk, units, edges)]
        scores = [rounded(pagerank(walk.graph, self.damping, self.backend)) for walk in walks]
        return iter([*map(self.select, units, walks, scores)])

    def _walk(self, unit: Any, edges: Any) -> Walk:
        weights = self.weigher(unit, edges, language=getattr(unit, "document", unit).language)
        graph = build_graph(weights, self.author, self.nodes(unit, weights))
        if self.query is None:
            return Walk(weights, graph)
        match, nearness = self.relevance(unit, weights, self.query)
        if not nearness.any():
            return Walk(weights, graph, None, (unmatched(self.query),))
        return Walk(weights, build_graph(personalized(graph, match, nearness)), match)

    @abstractmethod
    def units(self, batch: Batch) -> tuple[list[Any], Iterable[Any]]:
        """The documents, and the edges that their weighting starts from."""

    @abstractmethod
    def nodes(self, unit: Any, weights: Any) -> int:
        """How many nodes the graph must have."""

    @abstractmethod
    def relevance(self, unit: Any, weights: Any, query: str) -> tuple[Floats, Floats]:
        """Each node's share of the query, and its nearness to matches."""

    @abstractmethod
    def select(self, unit: Any, walk: Walk, scores: Floats) -> Ranking: ...
