"""Which earlier sentences a sentence leans on. Units are numbered in the batch."""

import re
from functools import cache
from weakref import proxy

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, run_bounds, segment_ids, sizes_of
from trk.summaries.cohesion import unordered
from trk.summaries.selection.openers import Reference, back_reference, is_signpost, lacks_sequel
from trk.summaries.selection.sentence_filter import NOT_PROSE, SentenceFilter
from trk.text import characters as kind
from trk.text.documents import Batch
from trk.text.terms import TERM_BITS, term_numbers

# A title page may have this many lines before the first sentence.
MAX_TITLE_UNITS = 30
MISSING = -1
_PLACE_BITS = 63 - TERM_BITS
# In a collection, these stand for the thing that all its items are about.
_THE_SUBJECT = re.compile(r"(?i:it|its|this|these|they)\b")
# The sentence leaned on, or MISSING; a term, or 0: any earlier sentence with it will also do; and
# how much it is needed.
Antecedent = tuple[int, int, Reference]


class Anaphora:
    def __init__(self, batch: Batch) -> None:
        self.batch = proxy(batch)  # the batch keeps this object
        self.grade = batch.shared(SentenceFilter)
        self.text_of = batch.text_of.tolist()
        self.languages = [lexicon.language for lexicon in batch.lexicons]
        self.bounds, self.introductions = _introductions(batch)
        self.known: dict[int, list[Antecedent]] = {}

    def __call__(self, unit: int) -> list[Antecedent]:
        if (found := self.known.get(unit)) is None:
            found = self.known[unit] = self._by_wording(unit)
            for earlier, term in self.introductions[self.bounds[unit] : self.bounds[unit + 1]]:
                if self.grade(earlier) != NOT_PROSE:
                    found.append((earlier, term, Reference.STRONG))
        return found

    def _by_wording(self, unit: int) -> list[Antecedent]:
        batch, sentence = self.batch, self.grade.sentence(unit)
        if is_signpost(sentence):
            return [(MISSING, 0, Reference.STRONG)]
        text = self.text_of[unit]
        reference = back_reference(sentence, self.languages[text])
        if reference == Reference.CONJUNCTION and batch.texts[text].speakers:
            reference = Reference.MILD  # in speech, "and" and "so" open any sentence
        if lacks_sequel(sentence):
            return [(MISSING, 0, max(reference, Reference.MILD))]
        if not reference:
            return []
        if batch.shared(_in_collection)[unit]:
            if _THE_SUBJECT.match(sentence):
                return []
            if batch.opens_block[unit]:
                return [(MISSING, 0, reference)]
        start = batch.text_bounds.item(text)
        is_near_start = unit - start <= MAX_TITLE_UNITS
        if is_near_start and all(self.grade(other) == NOT_PROSE for other in range(start, unit)):
            return []
        return [(unit - 1, 0, reference)]


def _in_collection(batch: Batch) -> Bools:
    return batch.shared(unordered).repeat(batch.sizes)


def _introductions(batch: Batch) -> tuple[list[int], list[tuple[int, int]]]:
    """Where "Lopez" was "Maria Lopez", and "The bridge" was "a new bridge".

    Returns the bounds of each unit's introductions, and the unit and term of each, end to end.
    """
    terms, first_words = batch.terms, batch.word_bounds[:-1]
    introduced, mentioned = _surnames(batch)
    indefinite, definite = _nouns(terms, first_words[batch.word_counts > 2])
    # Doubled, and odd for a mention, so that a plain sort puts them in the order of the batch.
    marked = 2 * np.concatenate([introduced, indefinite, mentioned, definite])
    marked[len(introduced) + len(indefinite) :] += 1
    marked.sort()
    words, is_mention = marked >> 1, marked & 1 == 1
    units = segment_ids(words.searchsorted(batch.word_bounds))
    # Line up the uses of each term, and find the first one in each text.
    order = np.sort(terms[words] << _PLACE_BITS | np.arange(len(words))) & (1 << _PLACE_BITS) - 1
    runs = run_bounds(terms[words[order]], batch.text_of[units[order]])
    first = np.empty_like(order)
    first[order] = order[runs[:-1]].repeat(sizes_of(runs))
    leaning = (is_mention & ~is_mention[first] & (units[first] < units)).nonzero()[0]
    found = zip(units[first[leaning]].tolist(), terms[words[leaning]].tolist(), strict=True)
    return bounds_of(np.bincount(units[leaning], minlength=len(batch))).tolist(), [*found]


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
