"""Chooses phrases that are distinct topics, and shows each as the text spells it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from heapq import heappop, heappush
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from trk.arrays import Floats, Ints
from trk.keyphrases.candidates.phrases import Candidates, Passage
from trk.keyphrases.candidates.tokens import EDGE
from trk.text.characters import one_clean_line

# A phrase keeps this share of its score for each chosen phrase that shares a term with it.
RELATED_SHARE = 0.875
# An abstract has few topics, so there a phrase may hold another, if each also stands alone.
NESTED_SHARE = 0.5
MAX_ABSTRACT_WORDS = 400
MAX_SPELLINGS = 25  # the first this many mentions decide how a phrase is spelled
# A phrase's terms, and whether it may nest.
Description = tuple[frozenset[Hashable], bool]


class Keyword(NamedTuple):
    """`spans` are the start and end of each mention."""

    text: str
    score: float
    spans: list[tuple[int, int]]


class _Lists:
    """The arrays that selection reads item by item, which lists do faster."""

    def __init__(self, found: Candidates) -> None:
        self.parts, self.part_bounds = found.parts.tolist(), found.part_bounds.tolist()
        # A name is whole even where it modifies a noun, as in "C# teams".
        mentions = found.phrases.mentions
        is_name = found.compounds.is_name[mentions.lasts] & ~found.phrases.cuts_name
        is_name &= found.tokens.gaps[mentions.starts] != EDGE
        is_alone = found.opens & (found.closes | is_name)
        self.stands_alone = np.bincount(found.phrase_of, is_alone).tolist()


def select(passage: Passage, scores: Floats) -> list[Keyword]:
    """The best phrases of a text, by a score for each."""
    found, first = passage.candidates, passage.phrase_span.start
    lists, is_short = found.shared(_Lists), passage.word_count <= MAX_ABSTRACT_WORDS
    is_listed = found.scope.candidates is not None

    def described(node: int) -> Description:
        phrase = first + node
        terms = frozenset(lists.parts[lists.part_bounds[phrase] : lists.part_bounds[phrase + 1]])
        return terms, is_listed or (is_short and lists.stands_alone[phrase] > 0)

    chosen = islice(distinct_topics(scores, described), found.scope.top)
    return [_keyword(passage, first + node, score) for node, score in chosen]


def distinct_topics(
    scores: Floats, described: Callable[[int], Description]
) -> Iterator[tuple[int, float]]:
    """Phrases and their final scores, best first.

    One that holds all the terms of a better one, or only its terms, is out, unless both may nest.
    """
    chosen_with: dict[Hashable, list[Description]] = {}
    descriptions: dict[int, Description] = {}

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

    for node, score in best_first((-scores).argsort(kind="stable").tolist(), scores.tolist(), kept):
        if score == 0:
            return
        yield node, score
        description = descriptions[node]
        for term in description[0]:
            chosen_with.setdefault(term, []).append(description)


def _keyword(passage: Passage, phrase: int, score: float) -> Keyword:
    found = passage.candidates
    bounds, rows = found.shared(_spans)
    starts, ends, may_show = rows[:, bounds[phrase] : bounds[phrase + 1]].tolist()
    spans = list(zip(starts, ends, strict=True))
    if found.scope.candidates is not None:
        spellings = found.scope.listed(found.tokens).spellings
        return Keyword(spellings[found.phrases.keys.item(phrase)], score, spans)
    text = found.tokens.texts[passage.index].text
    shown = [text[start:end] for start, end in islice(compress(spans, may_show), MAX_SPELLINGS)]
    return Keyword(usual_spelling(shown), score, spans)


def _spans(found: Candidates) -> tuple[list[int], Ints]:
    """Each phrase's mentions: their offsets in their text, and whether they spell it in full."""
    words, phrases = found.tokens.words, found.phrases
    offsets = found.tokens.offsets[found.text_of][found.phrase_of]
    starts = words.starts[phrases.mentions.starts] - offsets
    ends = words.ends[phrases.mentions.ends - 1] - offsets
    may_show = ~(phrases.is_short_form | phrases.cuts_name)
    return phrases.mention_bounds.tolist(), np.array([starts, ends, may_show])


def usual_spelling(spellings: list[str]) -> str:
    """The commonest; of equals, one in small letters, for a capital may only open a sentence."""
    if 2 * spellings.count(spellings[0]) > len(spellings):
        return one_clean_line(spellings[0])
    counts: dict[str, int] = {}
    for spelling, count in Counter(spellings).items():
        clean = one_clean_line(spelling)
        counts[clean] = counts.get(clean, 0) + count
    return max(counts, key=lambda spelling: (counts[spelling], spelling.islower()))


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
