"""From a word to its term: the stem in lower case, or nothing for a stop word."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize
from zlib import crc32

import Stemmer

from trk.text.languages import NAMES, stop_words
from trk.text.words import find_words

TERM_BITS = 39
MAX_CACHED_WORDS = 200_000


class Lexicon(dict[str, int]):
    """lexicon[word] is the number of the word's term, and 0 for a stop word.

    The number is a hash of the term, so it is the same in every batch and every process.
    """

    def __init__(self, language: str, extra_stop_words: Iterable[str] = ()) -> None:
        self.language = language
        stemmed = NAMES[language] in Stemmer.algorithms()
        self.stem = Stemmer.Stemmer(NAMES[language], 0).stemWord if stemmed else str
        extra = find_words(" ".join(extra_stop_words)).spellings
        self.stop_words = {*map(self.fold, stop_words(language))}
        self.stop_terms = {self.stem(self.fold(word)) for word in extra}

    def fold(self, word: str) -> str:
        if not word.isascii():
            word = normalize("NFKC", word).replace("\u00ad", "")
        if self.language == "tr":
            word = word.replace("I", "ı").replace("İ", "i")
        return word.lower()

    def term(self, word: str) -> str:
        word = self.fold(word)
        if word in self.stop_words:
            return ""
        term = self.stem(word)
        return "" if term in self.stop_terms else term

    def __missing__(self, word: str) -> int:
        if len(self) >= MAX_CACHED_WORDS:
            self.clear()
        term = self.term(word).encode("utf-8", "surrogatepass")
        number = self[word] = crc32(term) << 7 | sum(term) & 127
        return number


@lru_cache(maxsize=16)
def lexicon_for(language: str, extra_stop_words: tuple[str, ...] = ()) -> Lexicon:
    return Lexicon(language, extra_stop_words)


def as_stop_words(words: Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)
