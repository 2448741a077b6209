"""text -> sentences -> similarity -> weighting -> graph -> PageRank -> selection"""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from trk.arrays import Floats
from trk.errors import UsageError, unmatched
from trk.formats.reading import Given, as_texts
from trk.parallel import Job, map_texts
from trk.plugins.methods import Similarity
from trk.plugins.parameters import needs_query
from trk.plugins.registry import find_similarity
from trk.plugins.similarities import check_size
from trk.summaries.query.relevance import relevance
from trk.summaries.query.selection import Evidence
from trk.summaries.selection.length import Length, Measure, token_counter
from trk.summaries.selection.outline import select_outline
from trk.summaries.selection.selector import Policy, Selection, select
from trk.summaries.summary import SentenceRanking, Summary
from trk.text.documents import Batch, Document, Text
from trk.textrank import TextRank, Walk

DEFAULT_SIMILARITY = "cosine"
QUERY_WEIGHTING = "question"
QUERIES_AT_ONCE = 16  # `rank` is quicker on several, but keeps all their graphs


class Summarizer(TextRank[SentenceRanking]):
    """Summarizes batches of texts. The further `options` are those of `TextRank`.

    `queried` says that queries will come with the texts, for they have a default of their own.
    """

    task = "summarize"

    def __init__(
        self,
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        characters: int | None = None,
        tokens: int | None = None,
        tokenizer: str | os.PathLike[str] | None = None,
        length: Measure | None = None,
        overrun: bool = False,
        similarity: str | Similarity | None = None,
        diversity: float | None = None,
        sections: bool = False,
        queried: bool = False,
        **options: Any,
    ) -> None:
        if tokenizer is not None:
            if tokens is None or length is not None:
                raise UsageError("a tokenizer counts for tokens: give tokens, and no length")
            length = token_counter(os.fspath(tokenizer))
        self.length = Length(sentences, words, ratio, overrun, characters, tokens, length)
        self.length.check()
        if diversity is not None and not 0 <= diversity <= 1:
            raise UsageError(f"diversity must be from 0 to 1, not {diversity}")
        queried = queried or options.get("query") is not None
        if sections and queried:
            raise UsageError("sections gives an outline of the whole text, so it takes no query")
        if (
            (similarity or queried)
            and not options.get("weighting")
            and options.get("model") is None
        ):
            options["weighting"] = "plain" if similarity else QUERY_WEIGHTING
        self.similarity = find_similarity(similarity or DEFAULT_SIMILARITY)
        super().__init__(**options)
        self.method = self.weigher.choice.method
        self.diversity, self.sections = diversity, sections
        if self.method.needs_edges:
            self.author += f" on {self.similarity.author}"
        elif similarity:
            raise UsageError(f"the weighting {self.weigher.choice.name!r} uses no similarity")
        if not queried and needs_query(self.method):
            raise UsageError(f"the weighting {self.weigher.choice.name!r} needs a query")

    def __call__(self, texts: Sequence[str | Text]) -> list[Summary]:
        found = {ranking.document.number: ranking.summary() for ranking in self.rankings(texts)}
        return [found.get(number) or Summary([]) for number in range(len(texts))]

    def merge(self, texts: Sequence[str | Text]) -> Summary:
        """One summary of all the texts."""
        return next((ranking.summary() for ranking in self.rankings(texts, True)), Summary([]))

    def answers(self, texts: Sequence[str | Text], queries: Iterable[str]) -> list[Summary]:
        """For each query, one summary of all the texts, which are prepared once."""
        documents, edges = self.units(self.batch(texts, merged=True))
        queries = list(queries)
        if not documents:
            return [Summary([]) for _ in queries]
        summaries: list[Summary] = []
        for start in range(0, len(queries), QUERIES_AT_ONCE):
            some = queries[start : start + QUERIES_AT_ONCE]
            rankings = [*self.rank(documents * len(some), edges * len(some), some)]
            summaries += [ranking.summary() for ranking in rankings]
        return summaries

    def queried_rankings(
        self, texts: Sequence[str | Text], queries: Sequence[str]
    ) -> Iterator[SentenceRanking]:
        """As `rankings`, with a query for each text."""
        documents, edges = self.units(self.batch(texts))
        return self.rank(documents, edges, [queries[each.number] for each in documents])

    def units(self, batch: Batch) -> tuple[list[Document], list[Any]]:
        similarity, documents = self.similarity, list(batch.documents())
        if not self.method.needs_edges:
            return documents, [None] * len(documents)
        longest = max(map(len, documents), default=0)
        check_size(f"the similarity {similarity.name}", longest, similarity.method.limit)
        edges = similarity.stream(similarity.method.edges, batch, language=self.language)
        return documents, [next(edges, None) for _ in documents]

    def nodes(self, unit: Document, weights: Any) -> int:
        return len(unit)

    def relevance(self, unit: Document, weights: Any, query: str) -> tuple[Floats, Floats]:
        return relevance(unit, query)

    def unanswered(self, unit: Document, query: str) -> Walk:
        """The walk of an ordinary summary."""
        edges = unit.batch.shared(self._unqueried.edges_by_number)[unit.number]
        return self._unqueried.walk(unit, edges, None)._replace(notes=(unmatched(query),))

    def edges_by_number(self, batch: Batch) -> dict[int, Any]:
        return {unit.number: edges for unit, edges in zip(*self.units(batch), strict=True)}

    @cached_property
    def _unqueried(self) -> "Summarizer":
        return Summarizer()

    def select(self, unit: Document, walk: Walk, scores: Floats) -> SentenceRanking:
        length = self.length
        selection: Selection | Evidence
        if walk.query is not None and not self.diversity:
            selection = Evidence(unit, scores, walk.graph.restart, length.for_text(unit))
        else:
            choose = select_outline if self.sections else select
            selection = choose(unit, scores, length, self._policy(walk))
        how = selection, walk.query, self.weigher.model is not None, self.sections
        ranking = SentenceRanking(unit, walk.graph, scores, selection.chosen, walk.notes, *how)
        if not length.budget or length.overrun:
            return ranking
        # Words and characters add up exactly, unless names or headings are printed too.
        is_exact = not (length.measure or self.sections or unit.batch.shared(_has_speakers))
        return ranking if is_exact and selection.fits else ranking.within(length)

    def _policy(self, walk: Walk) -> Policy:
        method = self._unqueried.method if self.takes_query and walk.notes else self.method
        diversity = method.diversity if self.diversity is None else self.diversity
        return Policy(diversity, method.standalone, method.coverage and walk.query is None)


def _has_speakers(batch: Batch) -> bool:
    return any(text.speakers for text in batch.texts)


@overload
def summarize(text: Given, *, queries: Iterable[str], **options: Any) -> list[Summary]: ...
@overload
def summarize(text: Given, *, queries: None = None, **options: Any) -> Summary: ...
def summarize(
    text: Given, *, queries: Iterable[str] | None = None, **options: Any
) -> Summary | list[Summary]:
    """Summarize a text, or a list of texts as one. The options are those of `Summarizer`.

    With `queries`, the text is prepared once, and the result is a summary for each query.
    """
    texts = as_texts(text)
    if queries is None:
        return Summarizer(**options).merge(texts)
    if isinstance(queries, str) or options.get("query") is not None:
        raise UsageError("give one question as query, or a list of them as queries")
    queries = list(queries)
    if not all(isinstance(query, str) for query in queries):
        raise UsageError("each of the queries must be a str")
    return Summarizer(queried=True, **options).answers(texts, queries)


def summarize_many(
    texts: Iterable[Given], *, jobs: int = 1, scheduler: str | None = None, **options: Any
) -> list[Summary]:
    """A summary of each text, in order. Much faster than one call a text."""
    return map_texts(Job(Summarizer, options), texts, jobs, scheduler)
