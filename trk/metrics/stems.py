"""Text as the stems that ROUGE and keyphrase matching compare. Stop words are kept."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from unicodedata import normalize

import Stemmer

from trk.text.languages import ENGLISH, NAMES
from trk.text.words import Words


def words_of(text: str) -> list[str]:
    """Runs of letters and digits in any script, in lower case."""
    if text.isascii():
        return re.findall("[a-z0-9]+", text.lower())
    return Words(normalize("NFKC", text).lower()).spellings()


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """Porter's for English, as the field's scorers use; Snowball's for the others that have one."""
    name = "porter" if language == ENGLISH else NAMES[language]
    if name not in Stemmer.algorithms():
        return str
    return lru_cache(1 << 17)(Stemmer.Stemmer(name, 0).stemWord)
