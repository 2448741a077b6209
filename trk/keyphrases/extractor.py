"""text -> word classes -> candidates -> co-occurrence -> weighting -> PageRank -> selection"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple, overload

import numpy as np

from trk.arrays import Floats
from trk.formats.model import Model, PathLike
from trk.formats.reading import Given, as_texts
from trk.graph.builder import Graph
from trk.graph.pagerank import rounded
from trk.keyphrases.candidates.phrases import Passage, find_passages
from trk.keyphrases.candidates.scope import Scope
from trk.keyphrases.candidates.word_classes import load_tagger
from trk.keyphrases.collection import Collection, Topic
from trk.keyphrases.cooccurrence import cooccurrence
from trk.keyphrases.query import relevance
from trk.keyphrases.selection import Keyword, select
from trk.keyphrases.weightings import PhraseWeights, TermWeights
from trk.parallel import Job, batched, map_texts
from trk.text.documents import Text
from trk.textrank import TextRank, Walk

__all__ = ["Extractor", "Keyword", "Keywords", "Topic", "Topics", "keywords", "keywords_many"]

NO_CANDIDATE = "the text mentions none of the candidates"


class Keywords(list[Keyword]):
    """A text's keyphrases, best first, and anything that the user should be told."""

    notes: tuple[str, ...] = ()


class Topics(list[Topic]):
    """A collection's keyphrases, best first, and anything that the user should be told."""

    notes: tuple[str, ...] = ()


class PhraseRanking(NamedTuple):
    """All that led to a text's keyphrases. The nodes are its phrases or else its terms."""

    passage: Passage
    of_phrases: bool
    graph: Graph
    scores: Floats
    phrase_scores: Floats
    notes: tuple[str, ...]

    @property
    def number(self) -> int:
        return self.passage.number

    @property
    def labels(self) -> list[str]:
        return self.passage.phrases if self.of_phrases else self.passage.terms

    @property
    def keywords(self) -> Keywords:
        keywords = Keywords(select(self.passage, self.phrase_scores))
        keywords.notes = self.notes
        return keywords


class Extractor(TextRank[PhraseRanking]):
    """Finds the keyphrases of batches of texts. The further `options` are those of `TextRank`."""

    task = "keywords"

    def __init__(
        self,
        *,
        top: int = 10,
        min_words: int = 1,
        max_words: int | None = None,
        exclude: Iterable[str] | None = (),
        candidates: Iterable[str] | None = None,
        tagger: Model | PathLike | None = None,
        **options: Any,
    ) -> None:
        self.scope = Scope(top, min_words, max_words, exclude, candidates, options.get("query"))
        super().__init__(**options)
        self.tagger = None if tagger is None else load_tagger(tagger)

    def __call__(self, texts: Sequence[str | Text]) -> list[Keywords]:
        found = {ranking.number: ranking.keywords for ranking in self.rankings(texts)}
        return [found.get(number) or self.nothing() for number in range(len(texts))]

    def nothing(self) -> Keywords:
        """The result for a text that has no phrase."""
        keywords = Keywords()
        keywords.notes = () if self.scope.candidates is None else (NO_CANDIDATE,)
        return keywords

    def merge(self, texts: Iterable[Text]) -> Topics:
        """The topics of all the texts."""
        collection, first, notes = Collection(), 0, set()
        for batch in batched(texts):
            for ranking in self.rankings(batch):
                notes.add(ranking.notes)
                scores, number = ranking.phrase_scores, first + ranking.number
                collection.add(ranking.passage, scores, number, lacks_query=bool(ranking.notes))
            first += len(batch)
        topics = Topics(collection.topics(self.scope.top, self.scope.candidates is not None))
        topics.notes = min(notes, default=self.nothing().notes)  # only what holds for every text
        return topics

    def rankings(
        self, texts: Sequence[str | Text], merged: bool = False
    ) -> Iterator[PhraseRanking]:
        """The ranking of each text that has a phrase. A collection's texts too are ranked apart."""
        passages = find_passages(texts, self.scope, self.language, self.stop_words, self.tagger)
        needs_edges = self.weigher.choice.method.needs_edges
        return iter(
            self.rank(passages, map(cooccurrence, passages) if needs_edges else repeat(None))
        )

    def nodes(self, unit: Passage, weights: Any) -> int:
        span = unit.phrase_span if isinstance(weights, PhraseWeights) else unit.term_span
        return span.stop - span.start

    def relevance(self, unit: Passage, weights: Any, query: str) -> tuple[Floats, Floats]:
        return relevance(unit, isinstance(weights, PhraseWeights))

    def select(self, unit: Passage, walk: Walk, scores: Floats) -> PhraseRanking:
        by_phrase = scores
        if not (of_phrases := isinstance(walk.weights, PhraseWeights)):
            by_phrase = unit.by_phrase(scores)
            if isinstance(walk.weights, TermWeights):
                by_phrase /= unit.by_phrase(np.ones(len(scores))) ** walk.weights.length_power
            by_phrase = rounded(by_phrase)
        return PhraseRanking(unit, of_phrases, walk.graph, scores, by_phrase, walk.notes)


@overload
def keywords(text: str | Text, **options: Any) -> Keywords: ...
@overload
def keywords(text: Given, **options: Any) -> Keywords | Topics: ...
def keywords(text: Given, **options: Any) -> Keywords | Topics:
    """A text's keyphrases, or the topics of several. The options are those of `Extractor`."""
    extractor, texts = Extractor(**options), as_texts(text)
    # What `read` gives for one document is a list too, but one of strings is a collection.
    is_one = len(texts) == 1 and not (
        isinstance(text, list | tuple) and not isinstance(text, Text) and isinstance(text[0], str)
    )
    return extractor(texts)[0] if is_one else extractor.merge(texts)


def keywords_many(
    texts: Iterable[Given], *, jobs: int = 1, scheduler: str | None = None, **options: Any
) -> list[Keywords]:
    """The keyphrases of each text, in order. Much faster than one call a text."""
    return map_texts(Job(Extractor, options), texts, jobs, scheduler)
