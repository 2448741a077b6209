"""ROUGE (Lin 2004), as ROUGE-1.5.5 computes it with `-n 2 -2 4 -u -f A -p 0.5`.

Counts are pooled over the references. A line is a sentence, which matters only to ROUGE-Lsum.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from trk.metrics.stems import stemmer, words_of
from trk.text.languages import ENGLISH
from trk.text.words import Words, count_words

METRICS = ("rouge1", "rouge2", "rougeSU4", "rougeLsum")
MAX_SKIP = 4
LONGEST_UNSTEMMED = 3


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, hits: int, offered: int, wanted: int) -> Score:
        if not hits:
            return cls(0.0, 0.0, 0.0)
        return cls(hits / offered, hits / wanted, 2 * hits / (offered + wanted))


class Rouge:
    """Scores any number of summaries against one document's references."""

    def __init__(self, references: Sequence[str], language: str = ENGLISH, stem: bool = True):
        self._stem = stemmer(language) if stem else str
        # ROUGE-1.5.5 sees only ASCII, which will do for English and for nothing else.
        self._ascii = language == ENGLISH and all(map(_is_mostly_ascii, references))
        self._references = [self._sentences(text) for text in references]
        self._grams = [_grams([*chain(*sentences)]) for sentences in self._references]

    def __call__(self, summary: str) -> dict[str, Score]:
        sentences = self._sentences(summary)
        tokens = [*chain(*sentences)]
        hits = sum(_union_lcs_hits(reference, sentences) for reference in self._references)
        wanted = sum(unigrams.total() for unigrams, *_ in self._grams)
        lsum = Score.of(hits, len(tokens) * len(self._references), wanted)
        return dict(zip(METRICS, [*self.gram_scores(tokens), lsum], strict=True))

    @classmethod
    def best(cls, summary: str, references: Sequence[str], language: str) -> dict[str, Score]:
        """Each metric against the reference that gives it the best F1, as rouge-score does."""
        each = [cls([reference], language)(summary) for reference in references]
        return {name: max((s[name] for s in each), key=lambda s: s.f1) for name in METRICS}

    def tokens(self, text: str) -> list[str]:
        words = re.findall("[a-z0-9]+", text.lower()) if self._ascii else words_of(text)
        return [self._stem(word) if len(word) > LONGEST_UNSTEMMED else word for word in words]

    def gram_scores(self, tokens: list[str]) -> list[Score]:
        """ROUGE-1, -2 and -SU4."""
        scores = []
        for own, *references in zip(_grams(tokens), *self._grams, strict=True):
            hits = sum(_overlap(own, reference) for reference in references)
            wanted = sum(reference.total() for reference in references)
            scores.append(Score.of(hits, own.total() * len(references), wanted))
        return scores

    def _sentences(self, text: str) -> list[list[str]]:
        return [tokens for line in text.splitlines() if (tokens := self.tokens(line))]


def _is_mostly_ascii(text: str) -> bool:
    return 2 * len(text.encode("ascii", "ignore")) > len(text)


def _grams(tokens: list[str]) -> list[Counter[Any]]:
    """Unigrams, bigrams, and skip bigrams with every unigram but the last, as in ROUGE-1.5.5."""
    pairs = [[*zip(tokens, tokens[gap + 1 :], strict=False)] for gap in range(MAX_SKIP + 1)]
    return [Counter(tokens), Counter(pairs[0]), Counter(chain(tokens[:-1], *pairs))]


def _overlap(first: Counter[Any], second: Counter[Any]) -> int:
    return sum([min(first[gram], second[gram]) for gram in first.keys() & second.keys()])


def _union_lcs_hits(reference: list[list[str]], summary: list[list[str]]) -> int:
    """Reference words in a longest common subsequence with some sentence of the summary."""
    matched: Counter[str] = Counter()
    for sentence in reference:
        places: dict[str, int] = {}
        for place, token in enumerate(sentence):
            places[token] = places.get(token, 0) | 1 << place
        union = 0
        for other in summary:
            union |= _lcs_places([places.get(token, 0) for token in other], len(sentence))
        matched.update(token for place, token in enumerate(sentence) if union >> place & 1)
    return _overlap(matched, Counter(chain(*summary)))


def _lcs_places(matches: list[int], length: int) -> int:
    """The bits of the reference words in one LCS, given those that each summary word matches.

    This is the bit-parallel LCS of Crochemore et al.: a column of the usual table is one integer,
    with a 0 wherever the length grows. Ties are traced back as ROUGE-1.5.5 does.
    """
    column = remaining = (1 << length) - 1
    columns = []
    for match in matches:
        if shared := column & match:
            column = ((column + shared) | (column - shared)) & remaining
        columns.append(column)
    found = 0
    for match, column in zip(reversed(matches), reversed(columns), strict=True):
        if not (stops := (match | ~column) & remaining):
            break
        last = 1 << stops.bit_length() - 1
        found |= match & last
        remaining = last - 1 if match & last else 2 * last - 1
    return found


def cut(summary: str, words: int | None) -> str:
    """The first so many words, counted as the summarizer counts them. Lines stay lines."""
    if words is None:
        return summary
    kept = []
    for line in summary.splitlines():
        if words > 0 and (count := count_words(line)) <= words:
            kept.append(line)
        elif words > 0:
            spaced = count == len(line.split())
            kept.append(
                " ".join(line.split()[:words]) if spaced else line[: Words(line).ends[words - 1]]
            )
        words -= count
    return "\n".join(kept)
