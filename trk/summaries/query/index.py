"""Finds the words of a question in a document, in whatever form they have there."""

from collections.abc import Container, Iterable
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from trk.arrays import Floats, Ints, segment_ids
from trk.summaries.query import english
from trk.text.characters import DIGIT, LOWER
from trk.text.documents import Document
from trk.text.languages import ENGLISH
from trk.text.terms import Lexicon, lexicon_for, term_numbers
from trk.text.words import Words

# Words that begin alike are often one word, where the stemmer fails or the language has none.
PREFIX_LETTERS = 5
PREFIX_SYLLABLES = {"ja": 2, "ko": 2, "zh": 2}
# What a match counts for. One of the same term has 1, and usually the same prefix on top.
PREFIX_WEIGHT, VARIANT_WEIGHT = 0.4, 0.8
QUESTION_WORD_WEIGHT = 0.1
# A match is part of a phrase if the words on either side, up to so many, are the question's too.
CONTEXT = 3

_AROUND = np.arange(-CONTEXT, CONTEXT + 1)
_ONES, _NO_CONTEXT = np.ones(len(_AROUND)), [0] * len(_AROUND)
_PLACES = np.arange(PREFIX_LETTERS)
_PLACE_VALUES = 2_053**_PLACES


class Matches(NamedTuple):
    """Match m is of the question's term number terms[m], at the document's word words[m]."""

    terms: Ints
    words: Ints
    strengths: Floats
    shared_context: Floats  # how many of the words around it are those around it in the question
    importance: Floats  # (terms,) lower for a word that only frames the question


class WordIndex:
    """An inverted index of a document's content words, by their terms and by their prefixes.

    bounds    (sentences + 1,)  the words of each sentence
    sentences (words,)          each word's sentence
    """

    def __init__(self, document: Document, lexicons: Iterable[Lexicon]) -> None:
        batch, span = document.batch, document.span
        self.lexicons = list(dict.fromkeys(lexicons))
        own = slice(batch.word_bounds[span.start], batch.word_bounds[span.stop])
        self.bounds = batch.word_bounds[span.start : span.stop + 1] - own.start
        self.sentences = segment_ids(self.bounds)
        self.terms, self.initials = batch.terms[own], batch.words.kinds[batch.words.starts[own]]
        self.prefix_size = PREFIX_SYLLABLES.get(document.language, PREFIX_LETTERS)
        content = (self.terms > 0).nonzero()[0]
        long, prefixes = _prefixes(batch.words, content + own.start, self.prefix_size)
        keys = np.concatenate([self.terms[content], prefixes])
        order = keys.argsort()
        self.keys, self.words = keys[order], np.concatenate([content, long - own.start])[order]

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """For every occurrence of one of the keys: which key it is, and at which word."""
        firsts, ends = self.keys.searchsorted(keys), self.keys.searchsorted(keys, "right")
        found = [self.words[i:j] for i, j in zip(firsts.tolist(), ends.tolist(), strict=True)]
        return np.arange(len(keys)).repeat(ends - firsts), np.concatenate([self.words[:0], *found])

    def names_in(self, sentence: int) -> set[int]:
        """The terms that may be names. In a script without capitals, all may be."""
        own = slice(self.bounds.item(sentence), self.bounds.item(sentence + 1))
        words = zip(self.terms[own].tolist(), self.initials[own].tolist(), strict=True)
        return {term for term, kind in words if term > 0 and kind not in (DIGIT, LOWER)}

    def matches(self, question: Words) -> tuple[Matches, Container[int]]:
        """The matches, and the question's terms. It is read in each of the document's languages."""
        spellings = question.spellings()
        numbers: dict[int, int] = {}
        importance: list[float] = []
        sought: dict[tuple[int, int], tuple[float, list[int]]] = {}  # by (term's number, key)
        long, keys = _prefixes(question, np.arange(len(spellings)), self.prefix_size)
        prefixes = dict(zip(long.tolist(), keys.tolist(), strict=True))
        for lexicon in self.lexicons:
            terms = _terms(lexicon, spellings)
            padded = [0] * CONTEXT + terms + [0] * CONTEXT
            framing, forms = _english() if lexicon.language == ENGLISH else (set(), {})
            for word, term in enumerate(terms):
                if term < 0 or term in numbers:
                    continue
                number = numbers[term] = len(numbers)
                importance.append(QUESTION_WORD_WEIGHT if term in framing else 1)
                context = padded[word : word + 2 * CONTEXT + 1]
                context[CONTEXT] = 0
                for form in forms.get(term, ()):
                    sought[number, form] = VARIANT_WEIGHT, context
                sought[number, term] = 1, context
                if word in prefixes:
                    sought[number, prefixes[word]] = PREFIX_WEIGHT, _NO_CONTEXT
        rows = [[*pair, *context] for pair, (_, context) in sought.items()]
        table = np.array(rows, np.int64).reshape(-1, 2 + len(_AROUND))
        which, words = self.find(table[:, 1])
        table = table.take(which, axis=0)
        shared = (self.terms.take(words[:, None] + _AROUND, mode="clip") == table[:, 2:]) @ _ONES
        strengths = np.array([strength for strength, _ in sought.values()], float)[which]
        return Matches(table[:, 0], words, strengths, shared, np.array(importance, float)), numbers


def _prefixes(words: Words, which: Ints, size: int) -> tuple[Ints, Ints]:
    """Those of `which` that have `size` letters, and a hash of these, negative unlike any term."""
    long = which[words.ends[which] - words.starts[which] >= size]
    long = long[words.kinds[words.starts[long]] != DIGIT]  # numbers must match in full
    codes = words.codes.take(words.starts[long][:, None] + _PLACES[:size])
    return long, ~(_plain_letters().take(codes, mode="wrap") @ _PLACE_VALUES[:size])


@cache
def _plain_letters() -> Ints:
    """Each code point itself, but for Latin, Greek and Cyrillic in lower case without accents."""
    table = np.arange(0x10000)
    table[:0x500] = [ord(normalize("NFD", chr(code).lower())[0]) for code in range(0x500)]
    return table


@cache
def _english() -> tuple[set[int], dict[int, set[int]]]:
    """The terms that frame a question, and the terms that may stand for a term in an answer."""
    lexicon = lexicon_for(ENGLISH, ())
    forms: dict[int, set[int]] = {}
    irregular = [(group, group) for group in english.IRREGULAR_FORMS.split(",")]
    for asked, answers in [*irregular, *english.ANSWER_WORDS.items()]:
        for term in _terms(lexicon, asked.split()):
            forms.setdefault(term, set()).update(_terms(lexicon, answers.split()))
    return set(_terms(lexicon, english.QUESTION_WORDS.split())), forms


def _terms(lexicon: Lexicon, words: list[str]) -> list[int]:
    """The numbers that `Batch.terms` has for these words."""
    stems, stopped = lexicon.stems(words)
    numbered = zip(term_numbers(stems).tolist(), stopped.tolist(), strict=True)
    return [-number if is_stop_word else number for number, is_stop_word in numbered]
