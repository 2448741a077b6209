"""Joins words into compounds, such as "low-carbon", which no phrase cuts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, segment_counts, segment_ids
from trk.keyphrases.candidates.expressions import inside_expressions
from trk.keyphrases.candidates.word_classes import WordClass
from trk.text.characters import APOSTROPHE, DIGIT, LOWER, SPACE, UNSPACED, code_points
from trk.text.documents import Batch
from trk.text.sections import set_aside

_JOINTS = code_points("-‐‑._&")
_CODE_MARKS = code_points("@\\=<>{}`")


class Compounds(NamedTuple):
    """A plain word is a compound of one. All but `bounds` are (compounds,)."""

    bounds: Ints  # the words of each
    classes: Ints
    sentences: Ints
    follows: Bools  # whether only white space parts it from the one before, in its sentence


def find_compounds(batch: Batch, word_classes: Ints) -> Compounds:
    words, sentences = batch.words, segment_ids(batch.word_bounds)
    starts, ends = words.starts[1:], words.ends[:-1]  # around each gap between two words
    same_sentence = sentences[1:] == sentences[:-1]
    # O'Brien is one word, but not John's or l'eau.
    is_irish = (words.kinds[ends] == APOSTROPHE) & (words.codes[words.starts[:-1]] == ord("O"))
    is_joint = np.isin(words.codes[ends], _JOINTS) | (is_irish & (batch.terms[1:] > 0))
    # Text taken from a page may still hold such as &quot;
    is_entity = (words.codes[words.starts - 1] == ord("&")) & (words.codes[words.ends] == ord(";"))
    is_entity &= words.kinds[words.starts] == LOWER
    joined = is_joint & (starts - ends == 1) & same_sentence & ~is_entity[1:]
    marks = ((words.kinds > SPACE) & ~words.inside).nonzero()[0]
    spaced = same_sentence & (marks.searchsorted(ends) == marks.searchsorted(starts))
    joined[inside_expressions(batch, word_classes, spaced)] = True

    bounds = np.concatenate([[True], ~joined, [True]]).nonzero()[0]
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    classes = word_classes[lasts]
    # "Out-of-print" modifies a noun, whatever its parts are, and "COVID-19" is a name.
    has_term = segment_counts((batch.terms > 0) & (words.kinds[words.starts] != DIGIT), bounds) > 0
    unusable = (firsts < lasts) & (classes > WordClass.UNTAGGED) & has_term
    is_numbered = classes[unusable] == WordClass.NUMBER
    classes[unusable] = np.where(is_numbered, WordClass.NAME, WordClass.ADJECTIVE)
    classes[is_entity[firsts] | _outside_prose(batch, words.starts[firsts], marks)] = (
        WordClass.OTHER
    )
    return Compounds(bounds, classes, sentences[firsts], np.append(False, spaced)[firsts])


def _outside_prose(batch: Batch, starts: Ints, marks: Ints) -> Bools:
    """Which words are in an address, a path, code or a list of references."""
    kinds, codes = batch.words.kinds, batch.words.codes
    outside = np.searchsorted(set_aside(batch), starts, "right") % 2 == 1
    symbols = marks[kinds[marks] >= APOSTROPHE]
    # Between two spaces, one slash means "or", as in input/output. Two make a path.
    signs = 2 * np.isin(codes[symbols], _CODE_MARKS) + (codes[symbols] == ord("/"))
    if signs.any():
        spaces = ((kinds <= SPACE) | (kinds == UNSPACED)).nonzero()[0]
        by_stretch = np.bincount(spaces.searchsorted(symbols), signs, len(spaces))
        outside |= by_stretch[spaces.searchsorted(starts)] > 1
    return outside
