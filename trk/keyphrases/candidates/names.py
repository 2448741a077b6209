"""Finds names, with the small words inside them: Bank of America, John F. Kennedy."""

from __future__ import annotations

from functools import cache

import numpy as np

from trk.arrays import Bools, Ints
from trk.keyphrases.candidates.classifier import MODELS
from trk.keyphrases.candidates.tokens import EDGE, PLAIN, Tokens
from trk.keyphrases.candidates.word_classes import NAME, NUMBER, OTHER, PREPOSITION, UNTAGGED
from trk.text.characters import COLON, LOWER, QUESTION, QUOTE, STOP, SYMBOL, UNCASED, UPPER
from trk.text.terms import Lexicon, lexicon_for, term_numbers
from trk.text.words import Words

CAPITALIZES_NOUNS = ("de",)
COMMON_WORDS = MODELS / "en-common.txt"
# After these gaps a capital says nothing.
_OPENS = np.isin(np.arange(EDGE + 1), [EDGE, COLON, QUOTE, QUESTION])
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August September October November December"
DATES = f"{_WEEKDAYS} {_MONTHS} Jan Feb Aug Sept Oct Nov Dec"
NAME_ENDINGS = "Inc Corp Co Ltd LLC plc GmbH Jr Sr"


@cache
def _term_numbers(lexicon: Lexicon, spellings: str) -> Ints:
    words = Words(f"{spellings} ")
    return np.sort(lexicon.numbers(words, words.hashes()))


def is_among(tokens: Tokens, words: Ints, spellings: str) -> Bools:
    """Whether each of these words has the term of one of the spellings."""
    known, terms = _term_numbers(tokens.lexicon, spellings), tokens.terms[words]
    return known.take(known.searchsorted(terms), mode="clip") == terms


@cache
def _common_terms() -> Ints:
    return np.sort(term_numbers(COMMON_WORDS.read_text("utf-8").split()))


def are_common(tokens: Tokens, words: Ints) -> Bools:
    """Whether each of these English words is usually written in small letters."""
    known, terms = _common_terms(), tokens.terms[words]
    return known.take(known.searchsorted(terms), mode="clip") == terms


def headlines(tokens: Tokens) -> Bools:
    """Which sentences have no full stop, and a capital on every word that counts."""
    bounds, words = tokens.sentence_bounds, tokens.words
    is_plain = (tokens.initials == LOWER) & (tokens.terms > 0)
    has_stop = words.kinds[words.ends[bounds[1:] - 1]] == STOP
    return ~(np.logical_or.reduceat(is_plain, bounds[:-1]) | has_stop)


def find_names(tokens: Tokens, classes: Ints, in_headline: Bools) -> Bools:
    """Which words are part of a name. Changes `classes`, so that all of those may be in a phrase,
    and no other stop word.
    """
    tagged = classes == NAME
    if tokens.language in CAPITALIZES_NOUNS:
        named = tagged
    else:
        is_telling = ~(_OPENS.take(tokens.gaps[:-1]) | in_headline)
        named = (tokens.capitals & (is_telling | tagged)) | (tagged & (tokens.initials >= UNCASED))
        mixed = (tokens.words.kinds[1:].take(tokens.words.starts) == UPPER) & (
            tokens.initials == LOWER
        )
        classes[mixed], named[mixed] = NAME, True  # iPhone
    stopped = tokens.terms < 0
    named &= ~stopped & (classes != NUMBER)
    named[tokens.symbolic] = ~stopped[tokens.symbolic]
    classes[named & (classes > UNTAGGED)] = NAME
    classes[stopped & (classes <= UNTAGGED)] = OTHER
    return named


def inside_names(
    tokens: Tokens, classes: Ints, named: Bools, tagged: Bools, in_headline: Bools
) -> Ints:
    """The gaps that a name spans with no small word in them: at an initial, an ampersand, or a
    stop word with a capital that is `tagged` as a name (Theresa May) or comes between two (Doctors
    Without Borders). Changes `classes` and `named` to match.
    """
    words, gaps = tokens.words, tokens.gaps
    spanned = []
    if len(after := ((gaps[:-1] == STOP) & named).nonzero()[0]):
        before = after - 1
        letters = words.ends[before] - words.starts[before]
        is_short = tokens.capitals[before] & (words.codes[words.ends[before]] == ord("."))
        is_initial = is_short & ((letters == 1) | is_among(tokens, before, "St Mt Ft"))
        is_title = is_short & ~is_initial & (letters <= 4) & (tokens.finals[before] == LOWER)
        classes[before[is_title]], named[before[is_title]] = OTHER, False
        classes[before[is_initial]], named[before[is_initial]] = NAME, True
        spanned.append(after[is_initial])
    if "&" in words.text:
        after = tokens.mark_gaps[words.codes[tokens.marks] == ord("&")]
        after = after[(gaps[after] == SYMBOL) | (gaps[after] < STOP)]
        after = after[tokens.capitals[after - 1] & tokens.capitals[after]]
        classes[after - 1] = classes[after] = NAME
        named[after - 1] = named[after] = True
        spanned.append(after)
    small = (tokens.capitals & (tokens.terms < 0) & (gaps[:-1] == PLAIN)).nonzero()[0]
    if len(small):
        if tokens.stop_words:  # the user's own stay out
            base = lexicon_for(tokens.language, ())
            small = small[base.numbers(words, tokens.hashes, small) < 0]
        is_inner = (gaps[small + 1] == PLAIN) & named.take(small + 1, mode="clip")
        is_inner &= (classes[small] == PREPOSITION) & (tokens.finals[small] == LOWER)
        is_inner &= ~in_headline[small] & tokens.capitals[small - 1] & (classes[small - 1] <= NAME)
        named[small[is_inner] - 1] = True
        spanned.append(small[is_inner] + 1)
        small = small[(tagged[small] | is_inner) & named[small - 1]]
        classes[small], named[small] = NAME, True
        spanned.append(small)
    return np.concatenate(spanned) if spanned else after
