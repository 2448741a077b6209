"""From a word to its term: the stem in lower case, or nothing for a stop word."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from threading import Lock
from unicodedata import normalize
from zlib import crc32

import numpy as np
import Stemmer

from trk.arrays import Bools, Ints, distinct
from trk.text.languages import ENGLISH, NAMES, stop_words
from trk.text.words import Words

TERM_BITS = 39
CACHE_BITS = 18
MAX_WORD_CHARACTERS = 100
_WORDS_AT_ONCE = 1 << 14
# In capitals these are no English stop words: the WHO, vitamin D, T cells.
ACRONYMS = frozenset({"US", "WHO", "IT", "D", "E", "G", "M", "N", "S", "T"})


class Lexicon:
    """The terms of one language. A user's stop word stops its inflections too."""

    def __init__(self, language: str, extra_stop_words: Iterable[str] = ()) -> None:
        self.language = language
        stemmed = NAMES[language] in Stemmer.algorithms()
        self._stem = Stemmer.Stemmer(NAMES[language], 0).stemWords if stemmed else list
        self._stop_words = set(self.fold(list(stop_words(language))))
        self._stop_terms = set(self._stem(self.fold(Words(" ".join(extra_stop_words)).spellings())))
        # Rows of (word hash, term number). A word has one row, and evicts whatever was in it.
        self._cache = np.zeros((1 << CACHE_BITS, 2), np.int64)
        self._lock = Lock()

    def fold(self, words: list[str]) -> list[str]:
        """The words in lower case and in one Unicode form."""
        joined = "\n".join(words)
        if not joined.isascii():
            joined = "\n".join([word if word.isascii() else _plain(word) for word in words])
        if self.language == "tr":
            joined = joined.replace("I", "ı").replace("İ", "i")
        return joined.lower().split("\n") if words else []

    def terms(self, words: list[str]) -> list[str]:
        """Each word's term, and "" for a stop word."""
        return ["" if stopped else stem for stem, stopped in zip(*self.stems(words), strict=True)]

    def stems(self, words: list[str]) -> tuple[list[str], Bools]:
        """Each word's stem, and whether it is a stop word."""
        folded = self.fold(words)
        stems = self._stem(folded)
        stopped = np.fromiter(map(self._stop_words.__contains__, folded), bool, len(folded))
        if not all(stems):  # no stem may be empty, for its number would be 0, which has no sign
            stems = [stem or word or "-" for stem, word in zip(stems, folded, strict=True)]
            stopped |= [not word for word in folded]
        if self.language == ENGLISH:
            for place in stopped.nonzero()[0].tolist():
                if words[place] in ACRONYMS:
                    stopped[place] = False
        if self._stop_terms:
            stopped |= np.fromiter(map(self._stop_terms.__contains__, stems), bool, len(stems))
        return stems, stopped

    def numbers(self, words: Words, hashes: Ints, which: Ints | None = None) -> Ints:
        """The term numbers of all the words, or of `which`: negative for a stop word.

        A number is a hash of the term, so it is the same in every batch and every process.
        """
        if len(hashes if which is None else which) > _WORDS_AT_ONCE:
            # In parts, so that a word is new only in the first part that has it.
            which = np.arange(len(hashes)) if which is None else which
            parts = np.split(which, range(_WORDS_AT_ONCE, len(which), _WORDS_AT_ONCE))
            return np.concatenate([self.numbers(words, hashes, part) for part in parts])
        hashes = (hashes if which is None else hashes[which]).view(np.int64)
        rows = hashes >> 64 - CACHE_BITS  # negative ones count from the end
        with self._lock:
            found = self._cache.take(rows, axis=0)
            numbers = found[:, 1]
            new = (found[:, 0] != hashes).nonzero()[0]
            if len(new):
                firsts, copies = distinct(hashes[new])
                firsts = new[firsts]
                spellings = words.spellings(firsts if which is None else which[firsts])
                stems, stopped = self.stems(spellings)
                unsigned = term_numbers(stems)
                numbers[new] = np.where(stopped, -unsigned, unsigned)[copies]
                found[:, 0] = hashes
                self._cache[rows[firsts]] = found.take(firsts, axis=0)
        return numbers.copy()  # a column of `found`, whose gaps would slow every later pass


def _plain(word: str) -> str:
    # No real word is longer, and normalizing is quadratic in a run of combining marks.
    return normalize("NFKC", word[:MAX_WORD_CHARACTERS]).replace("\u00ad", "").replace("\u200d", "")


def term_numbers(terms: list[str]) -> Ints:
    checksums = np.fromiter(map(crc32, map(str.encode, terms)), np.int64, len(terms))
    return checksums << 7 | np.fromiter(map(len, terms), np.int64, len(terms)) & 127


def stem_lengths(numbers: Ints) -> Ints:
    """A term number ends in the length of its stem, which also makes collisions rarer."""
    return numbers & 127


@lru_cache(maxsize=16)
def lexicon_for(language: str, extra_stop_words: tuple[str, ...] = ()) -> Lexicon:
    return Lexicon(language, extra_stop_words)


def as_stop_words(words: Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)
