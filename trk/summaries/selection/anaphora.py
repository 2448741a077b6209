"""Which earlier sentences a sentence leans on. Units are numbered in the batch."""

import re
from functools import cache
from typing import NamedTuple
from weakref import proxy

import numpy as np

from trk.arrays import Ints, run_bounds, segment_ids
from trk.summaries.cohesion import unordered
from trk.summaries.selection.openers import points_away, points_back
from trk.summaries.selection.sentence_filter import NOT_PROSE, SentenceFilter
from trk.text import characters as kind
from trk.text.documents import Batch
from trk.text.terms import term_numbers

# A title page may have this many lines before the first sentence.
MAX_TITLE_UNITS = 30
MISSING = -1
# In a collection, these stand for the thing that all its items are about.
_THE_SUBJECT = re.compile(r"(?i:it|its|this|these|they)\b")


class Antecedent(NamedTuple):
    """The sentence leaned on, or `MISSING`. Any earlier one with the `term` will also do."""

    unit: int
    term: int = 0


class Anaphora:
    def __init__(self, batch: Batch) -> None:
        self.batch = proxy(batch)  # the batch keeps this object
        self.grade = batch.shared(SentenceFilter)
        self.text_of = batch.text_of.tolist()
        self.languages = [lexicon.language for lexicon in batch.lexicons]
        self.unordered = batch.shared(unordered)[segment_ids(batch.bounds)].tolist()
        self.introductions = _introductions(batch)

    def __call__(self, unit: int) -> list[Antecedent]:
        grade = self.grade
        found = [
            antecedent
            for antecedent in self.introductions.get(unit, ())
            if grade(antecedent.unit) != NOT_PROSE
        ]
        sentence = grade.sentence(unit)
        if points_away(sentence):
            return [Antecedent(MISSING)]
        if not points_back(sentence, self.languages[self.text_of[unit]]):
            return found
        if self.unordered[unit]:
            if _THE_SUBJECT.match(sentence):
                return found
            if self.batch.opens_block[unit]:
                return [Antecedent(MISSING)]
        return found if self._opens_text(unit) else [*found, Antecedent(unit - 1)]

    def _opens_text(self, unit: int) -> bool:
        start = self.batch.text_bounds.item(self.text_of[unit])
        before = range(unit - 1, max(start, unit - MAX_TITLE_UNITS) - 1, -1)
        return all(self.grade(other) == NOT_PROSE for other in before)


def _introductions(batch: Batch) -> dict[int, list[Antecedent]]:
    """Where "Lopez" was "Maria Lopez", and "The bridge" was "a new bridge"."""
    terms, first_words = batch.terms, batch.word_bounds[:-1]
    introduced, mentioned = _surnames(batch)
    indefinite, definite = _nouns(terms, first_words[batch.word_counts > 2])
    words = np.concatenate([introduced, indefinite, mentioned, definite])
    introduces = np.arange(len(words)) < len(introduced) + len(indefinite)
    if not len(words):
        return {}
    # Line up the mentions of each term, in the order of the batch.
    order = np.lexsort((words, terms[words]))
    words, introduces = words[order], introduces[order]
    units = batch.word_bounds.searchsorted(words, "right") - 1
    runs = run_bounds(terms[words], batch.text_of[units])
    first = runs[:-1][segment_ids(runs)]
    leaning = (introduces[first] & ~introduces & (units[first] < units)).nonzero()[0]
    found: dict[int, list[Antecedent]] = {}
    rows = units[leaning], units[first[leaning]], terms[words[leaning]]
    for unit, earlier, term in zip(*(row.tolist() for row in rows), strict=True):
        found.setdefault(unit, []).append(Antecedent(earlier, term))
    return found


def _surnames(batch: Batch) -> tuple[Ints, Ints]:
    """The words that end a name of several words, and the capitalised words that stand alone."""
    words = batch.words
    names = ((words.kinds.take(words.starts) == kind.UPPER) & (batch.terms > 0)).nonzero()[0]
    joined = np.zeros(len(names) + 1, bool)  # to the name before, by one space
    joined[1:-1] = words.starts[names[1:]] - words.ends[names[:-1]] == 1
    last = ~joined[1:]
    return names[last & joined[:-1]], names[last & ~joined[:-1]]


def _nouns(terms: Ints, first_words: Ints) -> tuple[Ints, Ints]:
    """The one or two terms after an English "a", and the term after an opening "The"."""
    a, an, the = _articles()

    def next_terms(words: Ints) -> Ints:
        following = words[words < len(terms) - 1] + 1
        return following[terms[following] > 0]

    indefinite = next_terms(((terms == a) | (terms == an)).nonzero()[0])
    definite = next_terms(first_words[terms[first_words] == the])
    return np.concatenate([indefinite, next_terms(indefinite)]), definite


@cache
def _articles() -> list[int]:
    return (-term_numbers(["a", "an", "the"])).tolist()
