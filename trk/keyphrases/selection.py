"""Chooses phrases that are distinct topics, and shows each as the text spells it."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from trk.arrays import Floats
from trk.greedy import best_first
from trk.keyphrases.candidates import Candidates, Passage
from trk.text.characters import one_clean_line

# A phrase keeps this share of its score for each chosen phrase that shares a term with it.
RELATED_SHARE = 0.8
MAX_RELATED = 4


class Keyword(NamedTuple):
    """`spans` are the start and end of each mention."""

    text: str
    score: float
    spans: list[tuple[int, int]]


class _Lists:
    """The arrays that selection reads item by item, which lists do faster."""

    def __init__(self, found: Candidates) -> None:
        words = found.batch.words
        self.parts, self.part_bounds = found.parts.tolist(), found.part_bounds.tolist()
        self.mention_bounds = found.mention_bounds.tolist()
        self.starts, self.ends = (
            words.starts[found.starts].tolist(),
            words.ends[found.ends - 1].tolist(),
        )
        self.whole = (found.opens & found.closes).tolist()


def select(passage: Passage, scores: Floats, top: int) -> list[Keyword]:
    """The best phrases. One that holds all the terms of a better one, or only its terms, is out."""
    lists, first = passage.candidates.shared(_Lists), passage.phrase_span.start
    chosen_with: dict[int, list[frozenset[int]]] = {}

    def terms_of(node: int) -> frozenset[int]:
        return frozenset(
            lists.parts[lists.part_bounds[first + node] : lists.part_bounds[first + node + 1]]
        )

    def kept(node: int) -> float:
        terms = terms_of(node)
        related = {other for term in terms for other in chosen_with.get(term, ())}
        if any(terms <= other for other in related):
            return SUB
        if any(terms >= other for other in related):
            return SUPER * RELATED_SHARE ** len(related)
        return RELATED_SHARE ** len(related)

    keywords = []
    for node, score in best_first((-scores).argsort(kind="stable").tolist(), scores.tolist(), kept):
        if len(keywords) == top or score == 0:
            break
        terms = terms_of(node)
        for term in terms:
            chosen_with.setdefault(term, []).append(terms)
        keywords.append(_keyword(passage, lists, first + node, score))
    return keywords


SUB = SUPER = 0


def _keyword(passage: Passage, lists: _Lists, phrase: int, score: float) -> Keyword:
    batch, number = passage.document.batch, passage.document.number
    text, offset = batch.texts[number].text, batch.offsets.item(number)
    mentions = range(lists.mention_bounds[phrase], lists.mention_bounds[phrase + 1])
    spans = [(lists.starts[m] - offset, lists.ends[m] - offset) for m in mentions]
    spellings = [text[start:end] for start, end in spans]
    if len(set(spellings)) > 1:
        # The commonest; of equals, one in small letters, for a capital may only open a sentence.
        counts = Counter(map(one_clean_line, spellings))
        spellings = [max(counts, key=lambda spelling: (counts[spelling], spelling.islower()))]
    return Keyword(one_clean_line(spellings[0]), score, spans)
