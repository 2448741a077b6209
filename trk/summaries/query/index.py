"""Finds the words of a question in a document, in whatever form they have there."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from trk.arrays import Floats, Ints, segment_ids
from trk.summaries.query import english
from trk.text.characters import DIGIT, LOWER, code_points
from trk.text.documents import Document
from trk.text.languages import ENGLISH
from trk.text.terms import Lexicon, lexicon_for, term_numbers

# Words that begin alike are often one word, where the stemmer fails or the language has none.
PREFIX_LETTERS = 5
PREFIX_SYLLABLES = {"ja": 2, "ko": 2, "zh": 2}
# What a match counts for. One of the same term has 1, and usually the same prefix on top.
PREFIX_WEIGHT, VARIANT_WEIGHT, RELATED_WEIGHT = 0.4, 0.8, 0.6
QUESTION_WORD_WEIGHT, MEASURE_WEIGHT = 0.1, 0.4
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
        self.preceding = batch.words.codes.take(batch.words.starts[own] - 1)
        self.prefix_size = PREFIX_SYLLABLES.get(document.language, PREFIX_LETTERS)
        we, our = _writers()
        content = ((self.terms > 0) | (self.terms == we) | (self.terms == our)).nonzero()[0]
        starts = batch.words.starts[own][content]
        is_long = batch.words.ends[own][content] - starts >= self.prefix_size
        letters = batch.words.codes.take(starts[is_long] + _PLACES[: self.prefix_size, None]).T
        keys = np.concatenate([self.terms[content], _prefix_keys(letters)])
        order = keys.argsort()
        self.keys, self.words = keys[order], np.concatenate([content, content[is_long]])[order]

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

    def matches(self, question: list[str]) -> tuple[Matches, dict[int, float]]:
        """The matches, and each term's importance. It is read in each language of the document."""
        importance: dict[int, float] = {}  # by term
        rows: list[int] = []  # a term's number, a key, and the terms around it in the question
        strengths: list[float] = []
        for lexicon in self.lexicons:
            asked = [_asked_word(word, lexicon, self.prefix_size) for word in question]
            padded = [0] * CONTEXT + [word.term for word in asked] + [0] * CONTEXT
            for place, word in enumerate(asked):
                if word.term < 0 or word.term in importance:
                    continue
                context = padded[place : place + 2 * CONTEXT + 1]
                context[CONTEXT] = 0
                for key, strength in word.keys.items():
                    rows += len(importance), key, *(context if key > 0 else _NO_CONTEXT)
                    strengths.append(strength)
                is_measure = word.is_measure and question[place - 1].lower() == "how"
                importance[word.term] = MEASURE_WEIGHT if is_measure else word.importance
        table = np.array(rows, np.int64).reshape(-1, 2 + len(_AROUND))
        which, words = self.find(table[:, 1])
        table = table.take(which, axis=0)
        shared = (self.terms.take(words[:, None] + _AROUND, mode="clip") == table[:, 2:]) @ _ONES
        found = table[:, 0], words, np.array(strengths)[which], shared
        return Matches(*found, np.array([*importance.values()])), importance


class _AskedWord(NamedTuple):
    term: int
    keys: dict[int, float]  # what to look up, and the strength of such a match
    importance: float
    is_measure: bool


@lru_cache(maxsize=1 << 14)
def _asked_word(word: str, lexicon: Lexicon, prefix_size: int) -> _AskedWord:
    (term,) = term_numbers_of(lexicon, [word])
    framing, forms = _english() if lexicon.language == ENGLISH else (set(), {})
    keys = _related(lexicon.terms([word])[0]) if forms and term not in framing else {}
    keys |= dict.fromkeys(forms.get(term, ()), VARIANT_WEIGHT) | {term: 1.0}
    if len(word) >= prefix_size and not word[0].isdigit():  # numbers must match in full
        keys[int(_prefix_keys(code_points(word[:prefix_size])))] = PREFIX_WEIGHT
    importance = QUESTION_WORD_WEIGHT if term in framing else 1.0
    return _AskedWord(term, keys, importance, word.lower() in english.MEASURES.split())


def _prefix_keys(letters: Ints) -> Ints:
    """A hash of each row of code points. It is negative, so that it never equals a term."""
    return ~(_plain_letters().take(letters, mode="wrap") @ _PLACE_VALUES[: letters.shape[-1]])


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
    for asked, answers in [*irregular, *english.DIRECTIONS.items(), *english.WRITERS.items()]:
        for term in term_numbers_of(lexicon, asked.split()):
            forms.setdefault(term, set()).update(term_numbers_of(lexicon, answers.split()))
    return set(term_numbers_of(lexicon, english.QUESTION_WORDS.split())), forms


@cache
def _writers() -> list[int]:
    return term_numbers_of(lexicon_for(ENGLISH, ()), ["we", "our"])


def _related(stem: str) -> dict[int, float]:
    """The terms of an English word's synonyms and derivatives, and the strength of each."""
    lines = _related_lines()
    place = bisect_left(lines, f"{stem}\t")
    asked, *fields = lines[min(place, len(lines) - 1)].split("\t")
    if asked != stem:
        return {}
    strengths = [RELATED_WEIGHT * float(field) for field in fields[1::2]]
    return dict(zip(term_numbers(fields[::2]).tolist(), strengths, strict=True))


@cache
def _related_lines() -> list[str]:
    return english.RELATED_WORDS.read_text("utf-8").splitlines()


def term_numbers_of(lexicon: Lexicon, words: list[str]) -> list[int]:
    """The numbers that `Batch.terms` has for these words."""
    stems, stopped = lexicon.stems(words)
    numbered = zip(term_numbers(stems).tolist(), stopped.tolist(), strict=True)
    return [-number if is_stop_word else number for number, is_stop_word in numbered]
