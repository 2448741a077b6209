"""text -> sentences -> similarity -> weighting -> graph -> PageRank -> selection"""

from collections.abc import Iterable, Sequence
from typing import Any

from trk.arrays import Floats
from trk.errors import UsageError
from trk.parallel import Job, map_texts
from trk.plugins.methods import Similarity
from trk.plugins.registry import find_similarity
from trk.plugins.similarities import check_size
from trk.summaries.query import relevance
from trk.summaries.selection.length import Length
from trk.summaries.selection.selector import select
from trk.summaries.summary import SentenceRanking, Summary
from trk.text.documents import Batch, Document, Text
from trk.textrank import TextRank, Walk

DEFAULT_SIMILARITY = "cosine"


class Summarizer(TextRank[SentenceRanking]):
    """Summarizes batches of texts. The further `options` are those of `TextRank`."""

    task = "summarize"

    def __init__(
        self,
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        overrun: bool = False,
        similarity: str | Similarity | None = None,
        diversity: float | None = None,
        **options: Any,
    ) -> None:
        self.length = Length(sentences, words, ratio, overrun)
        self.length.check()
        if diversity is not None and not 0 <= diversity <= 1:
            raise UsageError(f"diversity must be from 0 to 1, not {diversity}")
        if similarity and not options.get("weighting") and options.get("model") is None:
            options["weighting"] = "plain"
        self.similarity = find_similarity(similarity or DEFAULT_SIMILARITY)
        super().__init__(**options)
        self.author += f" on {self.similarity.author}"
        self.diversity = self.weigher.choice.method.diversity if diversity is None else diversity

    def __call__(self, texts: Sequence[str | Text]) -> list[Summary]:
        found = {ranking.document.number: ranking.summary() for ranking in self.rankings(texts)}
        return [found.get(number) or Summary([]) for number in range(len(texts))]

    def merge(self, texts: Sequence[str | Text]) -> Summary:
        """One summary of all the texts."""
        return next((ranking.summary() for ranking in self.rankings(texts, True)), Summary([]))

    def units(self, batch: Batch) -> tuple[list[Document], list[Any]]:
        similarity, documents = self.similarity, list(batch.documents())
        longest = max(map(len, documents), default=0)
        check_size(f"the similarity {similarity.name}", longest, similarity.method.limit)
        edges = similarity.stream(similarity.method.edges, batch, language=self.language)
        return documents, [next(edges, None) for _ in documents]

    def nodes(self, unit: Document, weights: Any) -> int:
        return len(unit)

    def relevance(self, unit: Document, weights: Any, query: str) -> tuple[Floats, Floats]:
        return relevance(unit, query)

    def select(self, unit: Document, walk: Walk, scores: Floats) -> SentenceRanking:
        best = [] if walk.match is None else (walk.match == walk.match.max()).nonzero()[0].tolist()
        chosen, fits = select(unit, scores, self.length, self.diversity, set(best))
        notes = walk.notes
        if not fits:
            notes += (f"no sentence fits in {self.length.words} words, so the best one is given",)
        return SentenceRanking(unit, walk.graph, scores, chosen, notes)


def summarize(text: str | Sequence[str], **options: Any) -> Summary:
    """Summarize a text, or a list of texts as one. The options are those of `Summarizer`."""
    return Summarizer(**options).merge(text if isinstance(text, list | tuple) else [text])  # type: ignore[list-item]


def summarize_many(
    texts: Iterable[str], *, jobs: int = 1, scheduler: str | None = None, **options: Any
) -> list[Summary]:
    """A summary of each text, in order. Much faster than one call a text."""
    return map_texts(Job(Summarizer, options), texts, jobs, scheduler)
