"""BM25 through bm25s, as it is used to cut a text down to what a question needs."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any

import trk
from trk_peers.tools import tool

# The languages for which bm25s has stop words. It refuses any other.
STOPPED = {"da", "de", "en", "es", "fr", "it", "ko", "nl", "no", "pt", "ru", "sv", "tr", "zh"}


def bm25s(
    texts: list[str],
    queries: list[str | None],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    language: str,
    *,
    chunk: Annotated[int, trk.Between(0)] = 0,
) -> list[str]:
    """BM25 for a query, on single sentences or on chunks of up to `chunk` words."""
    if None in queries:
        raise trk.TrkError("bm25s needs a query; give it records with `questions`")
    summaries, index = [], None
    for text, query in zip(texts, queries, strict=True):
        if index is None or index.text != text:  # a text's questions come together
            index = _Index(text, language, chunk)
        room = words or sentences or max(int(len(index.sentences) * (ratio or 0) + 0.5), 1)
        chosen = []
        for number in index.ranked(query):
            cost = index.lengths[number] if words else 1
            if cost <= room:
                chosen.append(number)
                room -= cost
        summaries.append("\n".join(index.sentences[number] for number in sorted(chosen)))
    return summaries


class _Index:
    def __init__(self, text: str, language: str, chunk: int) -> None:
        pieces = map(str.split, tool("sentencex", "sentencex").segment(language, text))
        split = [words for words in pieces if words]
        self.text, self.tokenize = text, _tokenizer(language)
        self.sentences, self.lengths = [*map(" ".join, split)], [*map(len, split)]
        self.chunks: list[list[int]] = []
        room = 0
        for number, length in enumerate(self.lengths):
            if length > room:
                self.chunks.append([])
                room = chunk
            self.chunks[-1].append(number)
            room -= length
        tokens = self.tokenize([" ".join(self.sentences[n] for n in own) for own in self.chunks])
        self.retriever = tool("bm25s", "bm25s").BM25()
        if tokens.ids:
            self.retriever.index(tokens, show_progress=False)
        self.singles = _Index(text, language, 0) if chunk else None

    def ranked(self, query: str | None) -> list[int]:
        """The sentences of the best chunk, best first, then those of the next, and so on."""
        if not self.chunks:
            return []
        terms = self.tokenize([query], return_ids=False)[0]
        order = range(len(self.chunks))
        if terms:
            order = (-self.retriever.get_scores(terms)).argsort(kind="stable").tolist()
        if self.singles is None:
            return list(order)
        place = {number: rank for rank, number in enumerate(self.singles.ranked(query))}
        return [n for chunk in order for n in sorted(self.chunks[chunk], key=place.__getitem__)]


@cache
def _tokenizer(language: str) -> Callable[..., Any]:
    try:
        stemmer = tool("Stemmer", "PyStemmer").Stemmer(language)
    except KeyError:  # Snowball has no algorithm for it
        stemmer = None
    stop_words = language if language in STOPPED else []
    tokenize = tool("bm25s", "bm25s").tokenize
    return partial(tokenize, stopwords=stop_words, stemmer=stemmer, show_progress=False)
