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

_AROUND = np.delete(np.arange(-CONTEXT, CONTEXT + 1), CONTEXT)
_ONES, _PADDING = np.ones(len(_AROUND)), [0] * CONTEXT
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
        self.codes, self.starts = batch.words.codes, batch.words.starts[own]
        self.terms, self.initials = batch.terms[own], batch.words.kinds[self.starts]
        self.prefix_size = PREFIX_SYLLABLES.get(document.language, PREFIX_LETTERS)
        we, our = _writers()
        content = ((self.terms > 0) | (self.terms == we) | (self.terms == our)).nonzero()[0]
        starts = self.starts[content]
        is_long = batch.words.ends[own][content] - starts >= self.prefix_size
        letters = self.codes.take(starts[is_long] + _PLACES[: self.prefix_size, None])
        keys = np.concatenate([self.terms[content], _prefix_keys(letters)])
        order = keys.argsort()
        self.keys, self.words = keys[order], np.concatenate([content, content[is_long]])[order]

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """For every occurrence of one of the keys: which key it is, and at which word."""
        ends = self.keys.searchsorted(keys, "right")
        sizes = ends - self.keys.searchsorted(keys)
        which = np.arange(len(keys)).repeat(sizes)
        # Occurrence i of all is as far from the end of its key's run here as it is in the index.
        shifts = ends - np.add.accumulate(sizes)
        return which, self.words[shifts[which] + np.arange(len(which))]

    def names_in(self, sentence: int) -> set[int]:
        """The terms that may be names. In a script without capitals, all may be."""
        own = slice(self.bounds.item(sentence), self.bounds.item(sentence + 1))
        words = zip(self.terms[own].tolist(), self.initials[own].tolist(), strict=True)
        return {term for term, kind in words if term > 0 and kind not in (DIGIT, LOWER)}

    def matches(self, question: list[str]) -> tuple[Matches, dict[int, float]]:
        """The matches, and each term's importance. It is read in each language of the document."""
        importance: dict[int, float] = {}  # by term
        contexts: list[int] = []  # for each term, the terms around it in the question
        owners: list[int] = []  # for each key, its term's number
        keys: list[int] = []
        strengths: list[float] = []
        for lexicon in self.lexicons:
            asked = [_asked_word(word, lexicon, self.prefix_size) for word in question]
            padded = _PADDING + [word.term for word in asked] + _PADDING
            for place, word in enumerate(asked):
                if word.term < 0 or word.term in importance:
                    continue
                contexts += padded[place : place + CONTEXT]
                contexts += padded[place + CONTEXT + 1 : place + 2 * CONTEXT + 1]
                owners += [len(importance)] * len(word.keys)
                keys += word.keys
                strengths += word.keys.values()
                is_measure = word.is_measure and question[place - 1].lower() == "how"
                importance[word.term] = MEASURE_WEIGHT if is_measure else word.importance
        table = np.array([keys, owners], np.int64)
        which, words = self.find(table[0])
        found_keys, terms = table.take(which, axis=1)
        expected = np.array(contexts).reshape(-1, len(_AROUND)).take(terms, axis=0)
        shared = (self.terms.take(words[:, None] + _AROUND, mode="clip") == expected) @ _ONES
        shared *= found_keys > 0  # a prefix is no part of a phrase
        found = terms, words, np.array(strengths)[which], shared
        return Matches(*found, np.array([*importance.values()])), importance


class _AskedWord(NamedTuple):
    term: int
    keys: dict[int, float]  # what to look up, and the strength of such a match
    importance: float = 1.0
    is_measure: bool = False


@lru_cache(maxsize=1 << 14)
def _asked_word(word: str, lexicon: Lexicon, prefix_size: int) -> _AskedWord:
    (stem,), stopped = lexicon.stems([word])
    is_english = lexicon.language == ENGLISH
    stems, strengths = _related(stem) if is_english else ([], [])
    term, *related = term_numbers([stem, *stems]).tolist()
    if stopped[0]:
        return _AskedWord(-term, {})
    framing, forms = _english() if is_english else (set(), {})
    keys = {} if term in framing else dict(zip(related, strengths, strict=True))
    keys |= dict.fromkeys(forms.get(term, ()), VARIANT_WEIGHT) | {term: 1.0}
    if len(word) >= prefix_size and not word[0].isdigit():  # numbers must match in full
        keys[int(_prefix_keys(code_points(word[:prefix_size])))] = PREFIX_WEIGHT
    importance = QUESTION_WORD_WEIGHT if term in framing else 1.0
    return _AskedWord(term, keys, importance, word.lower() in english.MEASURES)


def _prefix_keys(letters: Ints) -> Ints:
    """A hash of each column of code points. It is negative, so that it never equals a term."""
    return ~(_PLACE_VALUES[: len(letters)] @ _plain_letters().take(letters, mode="wrap"))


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


def _related(stem: str) -> tuple[list[str], list[float]]:
    """The stems of an English word's synonyms and derivatives, and the strength of each."""
    lines = _related_lines()
    asked, *fields = lines[bisect_left(lines, f"{stem}\t", hi=len(lines) - 1)].split("\t")
    if asked != stem:
        return [], []
    return fields[::2], [RELATED_WEIGHT * float(field) for field in fields[1::2]]


@cache
def _related_lines() -> list[str]:
    return english.RELATED_WORDS.read_text("utf-8").splitlines()


def term_numbers_of(lexicon: Lexicon, words: list[str]) -> list[int]:
    """The numbers that `Batch.terms` has for these words."""
    stems, stopped = lexicon.stems(words)
    numbered = zip(term_numbers(stems).tolist(), stopped.tolist(), strict=True)
    return [-number if is_stop_word else number for number, is_stop_word in numbered]
