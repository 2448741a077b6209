"""Finds the fixed expressions that hold a number or a possessive: Apollo 11, Crohn's disease.

Most such words belong to no phrase, as in "gave Ann 3 days", so the text has to repeat one.
"""

from __future__ import annotations

import numpy as np

from trk.arrays import Bools, Ints, distinct
from trk.keyphrases.candidates.keys import MIXER, term_keys
from trk.keyphrases.candidates.word_classes import WordClass
from trk.text.characters import APOSTROPHE, DIGIT, SPACE, SYMBOL, UPPER
from trk.text.documents import Batch


def inside_expressions(batch: Batch, classes: Ints, spaced: Bools) -> Ints:
    """The gaps that they span. Gap i follows word i, and is `spaced` if it is white space."""
    numbered, eponyms = _numbered(batch, classes, spaced), _eponyms(batch, classes, spaced)
    # "Type 2" is nothing without "diabetes", but "Apollo 11" needs no "crew".
    labels = _before_nouns(batch, numbered[classes[numbered] == WordClass.NOUN], classes, spaced)
    return np.concatenate([numbered, labels + 1, eponyms, eponyms + 1])


def _numbered(batch: Batch, classes: Ints, spaced: Bools) -> Ints:
    """The nouns that a number completes."""
    kinds = batch.words.kinds
    nouns = (
        spaced & (classes[:-1] <= WordClass.NAME) & (classes[1:] == WordClass.NUMBER)
    ).nonzero()[0]
    end = batch.words.ends[nouns + 1]
    # Not the start of 1,000 or 9:30, nor 5%.
    is_whole = (kinds[end] <= SPACE) | ((kinds[end + 1] != DIGIT) & (kinds[end] != SYMBOL))
    return _repeated(batch, nouns[is_whole & (kinds[end - 1] == DIGIT)], 1)


def _eponyms(batch: Batch, classes: Ints, spaced: Bools) -> Ints:
    """The names that own a noun, and never stand alone as a topic of the text would."""
    words = batch.words
    names = (words.kinds[words.ends[:-1]] == APOSTROPHE).nonzero()[0]
    end = words.ends[names]
    is_possessive = (words.codes[end + 1] == ord("s")) & (words.ends[names + 1] == end + 2)
    is_name = (words.kinds[words.starts[names]] == UPPER) & (classes[names] <= WordClass.NAME)
    names = names[is_possessive & is_name]
    owners = _before_nouns(batch, names, classes, spaced)
    if not len(owners):
        return owners
    keys = batch.shared(term_keys)
    alone = np.isin(keys, keys[owners])
    alone[names] = False
    return owners[~np.isin(keys[owners], keys[alone])]


def _before_nouns(batch: Batch, firsts: Ints, classes: Ints, spaced: Bools) -> Ints:
    """The `firsts` of the pairs of words that the same noun follows more than once."""
    firsts = firsts[firsts < len(classes) - 2]
    return _repeated(batch, firsts[spaced[firsts + 1] & (classes[firsts + 2] <= WordClass.NAME)], 2)


def _repeated(batch: Batch, firsts: Ints, distance: int) -> Ints:
    """The words that their text has more than once with the same word at this distance."""
    if len(firsts) < 2:
        return firsts[:0]
    _, pair = distinct(batch.shared(term_keys)[firsts] * MIXER + batch.terms[firsts + distance])
    return firsts[np.bincount(pair)[pair] > 1]
