"""Chooses phrases that are distinct topics, and shows each as the text spells it."""

from collections import Counter
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from trk.arrays import Floats, segment_ids
from trk.keyphrases.candidates.phrases import Candidates, Passage
from trk.text.characters import one_clean_line

# A phrase keeps this share of its score for each chosen phrase that shares a term with it.
RELATED_SHARE = 0.875
# An abstract has few topics, so there a phrase may hold another, if each also stands alone.
NESTED_SHARE = 0.5
MAX_ABSTRACT_WORDS = 400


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
        offsets = found.batch.offsets[segment_ids(found.phrase_bounds)][found.phrase_of]
        starts = words.starts[found.mentions.starts] - offsets
        ends = words.ends[found.mentions.ends - 1] - offsets
        self.spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
        self.stands_alone = (
            np.bincount(found.phrase_of, found.mentions.opens & found.mentions.closes) > 0
        ).tolist()


def select(passage: Passage, scores: Floats, top: int) -> list[Keyword]:
    """The best phrases. One that holds all the terms of a better one, or only its terms, is out."""
    found, first = passage.candidates, passage.phrase_span.start
    lists, number = found.shared(_Lists), passage.document.number
    is_short = found.document_words[number + 1] - found.document_words[number] <= MAX_ABSTRACT_WORDS
    chosen_with: dict[int, list[tuple[frozenset[int], bool]]] = {}
    descriptions: dict[int, tuple[frozenset[int], bool]] = {}  # terms, and whether it may nest

    def described(node: int) -> tuple[frozenset[int], bool]:
        phrase = first + node
        terms = frozenset(lists.parts[lists.part_bounds[phrase] : lists.part_bounds[phrase + 1]])
        return terms, is_short and lists.stands_alone[phrase]

    def kept(node: int) -> float:
        terms, may_nest = descriptions[node] = descriptions.get(node) or described(node)
        share = 1.0
        if chosen_with.keys().isdisjoint(terms):
            return share
        for other, other_may_nest in {each for term in terms for each in chosen_with.get(term, ())}:
            if not (terms <= other or terms >= other):
                share *= RELATED_SHARE
            elif may_nest and other_may_nest and terms != other:
                share *= NESTED_SHARE
            else:
                return 0
        return share

    keywords: list[Keyword] = []
    for node, score in best_first((-scores).argsort(kind="stable").tolist(), scores.tolist(), kept):
        if score == 0:
            break
        keywords.append(_keyword(passage, lists, first + node, score))
        if len(keywords) == top:
            break
        description = descriptions[node]
        for term in description[0]:
            chosen_with.setdefault(term, []).append(description)
    return keywords


def _keyword(passage: Passage, lists: _Lists, phrase: int, score: float) -> Keyword:
    text = passage.document.batch.texts[passage.document.number].text
    first, end = lists.mention_bounds[phrase : phrase + 2]
    spans = lists.spans[first:end]
    spellings = [text[start:end] for start, end in spans]
    if len(set(spellings)) > 1:
        # The commonest; of equals, one in small letters, for a capital may only open a sentence.
        counts = Counter(map(one_clean_line, spellings))
        spellings = [max(counts, key=lambda spelling: (counts[spelling], spelling.islower()))]
    return Keyword(one_clean_line(spellings[0]), score, spans)


def best_first(
    nodes: list[int], scores: list[float], kept: Callable[[int], float]
) -> Iterator[tuple[int, float]]:
    """Each node and its score times `kept(node)`, which may fall as nodes are taken.

    `nodes` are in order of score. Only one that might be the best is asked about again
    (lazy greedy; Minoux 1978).
    """
    heap = [(-scores[node], node) for node in nodes[:1]]
    following = 1  # the heap holds the nodes before this one that are not yet taken
    while heap:
        node = heappop(heap)[1]
        if node == nodes[following - 1] and following < len(nodes):
            heappush(heap, (-scores[nodes[following]], nodes[following]))
            following += 1
        entry = (-scores[node] * kept(node), node)
        if heap and heap[0] < entry:
            heappush(heap, entry)
        else:
            yield node, -entry[0]
