"""Finds the words of a question in a document, in whatever form they have there."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from trk.arrays import Floats, Ints, ranges, segment_ids
from trk.summaries.query import english
from trk.text.characters import LOWER, UPPER
from trk.text.documents import Document
from trk.text.languages import ENGLISH
from trk.text.terms import Lexicon, lexicon_for
from trk.text.words import Words

# Words that begin alike are often one word, where the stemmer fails or the language has none.
PREFIX_LETTERS = 5
PREFIX_SYLLABLES = {"ja": 2, "ko": 2, "zh": 2}
# What a match counts for. One of the same term has 1, and usually the same prefix on top.
PREFIX_WEIGHT, IRREGULAR_WEIGHT = 0.4, 0.8
QUESTION_WORD_WEIGHT = 0.3


class Matches(NamedTuple):
    """The question's term number terms[m] is found, with strengths[m], at content word words[m]."""

    terms: Ints
    words: Ints
    strengths: Floats
    importance: Floats  # (terms,) lower for a word that only frames the question


class WordIndex:
    """An inverted index of a document's content words, by their terms and by their prefixes.

    bounds    (sentences + 1,)  the content words of each sentence
    sentences (content words,)  each one's sentence
    """

    def __init__(self, document: Document) -> None:
        batch, span = document.batch, document.span
        texts = slice(batch.text_of[span.start], batch.text_of[span.stop - 1] + 1)
        self.lexicons = list(dict.fromkeys(batch.lexicons[texts]))
        word_bounds = batch.word_bounds[span.start : span.stop + 1]
        content = (batch.terms[word_bounds[0] : word_bounds[-1]] > 0).nonzero()[0] + word_bounds[0]
        self.bounds = content.searchsorted(word_bounds)
        self.sentences = segment_ids(self.bounds)
        self.terms = batch.terms[content]
        self.initials = batch.words.kinds[batch.words.starts[content]]
        self.prefix_size = PREFIX_SYLLABLES.get(document.language, PREFIX_LETTERS)
        long, prefixes = _prefixes(batch.words, content, self.prefix_size)
        keys = np.concatenate([self.terms, prefixes])
        order = keys.argsort()
        self.keys, self.words = keys[order], np.concatenate([np.arange(len(content)), long])[order]

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """For every occurrence of one of the keys: which key it is, and at which content word."""
        firsts = self.keys.searchsorted(keys)
        counts = self.keys.searchsorted(keys, "right") - firsts
        return np.arange(len(keys)).repeat(counts), self.words[ranges(firsts, counts)]

    def names_in(self, sentence: int) -> Ints:
        """The content words that may be names. In a script without capitals, all may be."""
        first, end = self.bounds[sentence : sentence + 2]
        initials = self.initials[first:end]
        return first + ((initials == UPPER) | (initials > LOWER)).nonzero()[0]

    def matches(self, question: str) -> Matches:
        words = Words(question)
        hashes = words.hashes()
        numbered: dict[int, int] = {}
        importance: list[float] = []
        sought: dict[tuple[int, int], float] = {}  # the strength of each (term's number, key)
        for lexicon in self.lexicons:
            terms = lexicon.numbers(words, hashes)
            content = (terms > 0).nonzero()[0]
            long, prefixes = _prefixes(words, content, self.prefix_size)
            prefix_of = dict(zip(long.tolist(), prefixes.tolist(), strict=True))
            framing, forms = _english() if lexicon.language == ENGLISH else (set(), {})
            for word, term in enumerate(terms[content].tolist()):
                if term not in numbered:
                    numbered[term] = len(numbered)
                    importance.append(QUESTION_WORD_WEIGHT if term in framing else 1)
                for form in forms.get(term, ()):
                    sought[numbered[term], form] = IRREGULAR_WEIGHT
                sought[numbered[term], term] = 1
                if word in prefix_of:
                    sought[numbered[term], prefix_of[word]] = PREFIX_WEIGHT
        numbers, keys = np.array([*sought], np.int64).reshape(-1, 2).T
        which, found = self.find(keys)
        strengths = np.array([*sought.values()], float)[which]
        return Matches(numbers[which], found, strengths, np.array(importance, float))


def _prefixes(words: Words, which: Ints, size: int) -> tuple[Ints, Ints]:
    """Those of `which` that have `size` letters, and a hash of these, negative unlike any term."""
    starts = words.starts[which]
    is_long = words.ends[which] - starts >= size
    long = (is_long & (words.kinds[starts] >= UPPER)).nonzero()[0]  # numbers must match in full
    letters = _plain_letters().take(words.codes[starts[long, None] + np.arange(size)], mode="wrap")
    return long, ~(letters @ _PLACE_VALUES[:size])


_PLACE_VALUES = 2_053 ** np.arange(PREFIX_LETTERS)


@cache
def _plain_letters() -> Ints:
    """Each code point itself, but for Latin, Greek and Cyrillic in lower case without accents."""
    table = np.arange(0x10000)
    table[:0x500] = [ord(normalize("NFD", chr(code).lower())[0]) for code in range(0x500)]
    return table


@cache
def _english() -> tuple[set[int], dict[int, list[int]]]:
    """The terms that frame a question, and the terms of each irregular word's forms."""
    lexicon = lexicon_for(ENGLISH, ())
    groups = [group.split() for group in english.IRREGULAR_FORMS.split(",")]
    terms = iter(_terms(lexicon, english.IRREGULAR_FORMS))
    numbered = [[next(terms) for _ in group] for group in groups]
    forms = {term: group for group in numbered for term in group}
    return set(_terms(lexicon, english.QUESTION_WORDS)), forms


def _terms(lexicon: Lexicon, text: str) -> Iterable[int]:
    words = Words(text)
    return abs(lexicon.numbers(words, words.hashes())).tolist()
