"""Joins words into compounds, such as "low-carbon" or "Bank of America", which no phrase cuts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, segment_counts
from trk.keyphrases.candidates.acronyms import Definition, find_definitions
from trk.keyphrases.candidates.expressions import inside_expressions
from trk.keyphrases.candidates.names import find_names, headlines, inside_names
from trk.keyphrases.candidates.tokens import ELISION, JOINT, PLAIN, Tokens
from trk.keyphrases.candidates.word_classes import (
    ADJECTIVE,
    NAME,
    NOUN,
    NUMBER,
    OTHER,
    UNTAGGED,
)
from trk.text.characters import DIGIT, LOWER, SPACE, SYMBOL, UNSPACED, UPPER, code_points
from trk.text.languages import ENGLISH
from trk.text.sections import non_prose_spans

# Between two spaces, one slash means "or", as in input/output. Two make a path.
_CODE_SIGNS = np.zeros(128, np.uint8)
_CODE_SIGNS[code_points("@\\=<>{}`")], _CODE_SIGNS[ord("/")] = 2, 1


class Compounds(NamedTuple):
    """A plain word is a compound of one.

    bounds     (compounds + 1,)  the words of each
    classes    (compounds,)
    follows    (compounds + 1,)  whether only white space parts it from the one before
    in_name    (compounds + 1,)  whether it continues a name
    is_name    (compounds,)      whether it is part of a name, and no acronym
    in_prose   (words,)          whether it is outside references, licences and the like
    """

    bounds: Ints
    classes: Ints
    follows: Bools
    in_name: Bools
    is_name: Bools
    in_prose: Bools
    in_headline: Bools  # (words,)
    definitions: list[Definition]


def find_compounds(tokens: Tokens, word_classes: Ints) -> Compounds:
    word_classes, gaps = word_classes.copy(), tokens.gaps
    tagged = word_classes == NAME
    in_headline = headlines(tokens)[tokens.sentence_of]
    named = find_names(tokens, word_classes, in_headline)
    joined = gaps == JOINT
    joined[inside_names(tokens, word_classes, named, tagged, in_headline)] = True
    joined[inside_expressions(tokens, word_classes, named, in_headline)] = True
    if "/" in tokens.words.text:  # TCP/IP
        after = tokens.mark_gaps[tokens.words.codes[tokens.marks] == ord("/")]
        after = after[(gaps[after] == SYMBOL) & (tokens.finals[after - 1] == UPPER)]
        is_tight = tokens.words.starts[after] == tokens.words.ends[after - 1] + 1
        joined[after[is_tight & (tokens.finals[after] == UPPER)]] = True
    # O'Brien is one word, but not John's or l'eau.
    if len(elided := (gaps == ELISION).nonzero()[0]):
        is_irish = tokens.words.codes[tokens.words.starts[elided] - 2] == ord("O")
        joined[elided[is_irish & tokens.capitals[elided] & (tokens.terms[elided] > 0)]] = True
    definitions = find_definitions(tokens)
    for first, end, _ in definitions:
        _make_whole(first, end, word_classes, joined)
    if tokens.language in ("ja", "zh"):
        joined[_before_suffixes(tokens, word_classes)] = True
    in_prose = _in_prose(tokens)
    in_code = _in_code(tokens)
    joined[:-1] &= ~in_code

    bounds = (~joined).nonzero()[0]
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    classes = word_classes[lasts]
    if len(odd := ((firsts < lasts) & (classes > UNTAGGED)).nonzero()[0]):
        # "Out-of-print" modifies a noun, whatever its parts are, and "COVID-19" is a name.
        has_term = segment_counts((tokens.terms > 0) & (tokens.initials != DIGIT), bounds)[odd] > 0
        modifier = ADJECTIVE if tokens.language == ENGLISH else word_classes[firsts[odd]]
        classes[odd[has_term]] = np.where(classes[odd] == NUMBER, NAME, modifier)[has_term]
    classes[in_code[firsts]] = OTHER
    follows = gaps[bounds] == PLAIN
    in_name = follows.copy()
    in_name[1:-1] &= named[lasts[:-1]] & named[firsts[1:]]
    is_name = named[firsts] & (tokens.finals[lasts] == LOWER)
    is_name[bounds.searchsorted(tokens.symbolic, "right") - 1] = True
    return Compounds(bounds, classes, follows, in_name, is_name, in_prose, in_headline, definitions)


def _before_suffixes(tokens: Tokens, classes: Ints) -> Ints:
    """The gaps before a noun of one character that completes another, as in 専門家 (expert)."""
    words, is_noun = tokens.words, classes <= NAME
    is_suffix = is_noun & (words.ends - words.starts == 1) & (tokens.initials == UNSPACED)
    return (is_noun[:-1] & is_suffix[1:] & (words.ends[:-1] == words.starts[1:])).nonzero()[0] + 1


def _make_whole(start: int, end: int, classes: Ints, joined: Bools) -> None:
    """Lets the words of a long form be one phrase, whatever their classes seemed."""
    for word in range(start, end):
        if classes[word] > UNTAGGED:
            joined[max(word, start + 1) : min(word + 2, end)] = True
            classes[word] = NOUN
    if classes[end - 1] > NAME:
        classes[end - 1] = NOUN


def _in_prose(tokens: Tokens) -> Bools:
    in_prose = np.ones(len(tokens.terms), bool)
    for text, offset in zip(tokens.texts, tokens.offsets.tolist(), strict=False):
        for start, end in non_prose_spans(text):
            in_prose[slice(*tokens.words.starts.searchsorted([offset + start, offset + end]))] = (
                False
            )
    return in_prose


def _in_code(tokens: Tokens) -> Bools:
    """Which words are in an address, a path or a formula, or are such as &quot;"""
    words = tokens.words
    signs = _CODE_SIGNS.take(words.codes[tokens.marks], mode="clip")
    in_code = np.zeros(len(words.starts), bool)
    if len(some := signs.nonzero()[0]):
        before, after = words.kinds.take(words.starts - 1), words.kinds.take(words.ends)
        is_apart = (before <= SPACE) | (before == UNSPACED) | (tokens.initials == UNSPACED)
        is_apart[1:] |= after[:-1] <= SPACE
        stretch = is_apart.cumsum()
        # A sign counts for the word that it touches.
        marks, following = tokens.marks[some], tokens.mark_gaps[some]
        touched = np.minimum(following - (words.kinds[marks - 1] > SPACE), len(stretch) - 1)
        touches = (words.ends[touched] + 2 >= marks) & (words.starts[touched] - 2 <= marks)
        touches &= (words.kinds[marks - 1] > SPACE) | (words.kinds[marks + 1] > SPACE)
        in_code = np.bincount(stretch[touched], signs[some] * touches, stretch[-1] + 1)[stretch] > 1
    if "&" in words.text:
        is_entity = (words.codes[words.starts - 1] == ord("&")) & (
            words.codes[words.ends] == ord(";")
        )
        in_code |= is_entity & (tokens.initials == LOWER)
    return in_code
