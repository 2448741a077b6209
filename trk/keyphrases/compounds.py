"""Joins words into compounds, which no phrase cuts, and compounds into runs, which none leaves."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, owners, sizes_of
from trk.keyphrases.classes import WordClass
from trk.text.characters import DIGIT, SPACE, code_points
from trk.text.documents import Batch
from trk.text.sections import set_aside

_JOINTS = code_points("-‐‑._&")
_APOSTROPHES = code_points("'’")
# A word that touches one of these is part of an address, a path or code.
_CODE_MARKS = code_points("@\\=<>{}`$")


class Compounds(NamedTuple):
    """A plain word is a compound of one. All but `bounds` are (compounds,)."""

    bounds: Ints  # the words of each
    classes: Ints
    sentences: Ints
    follows: Bools  # whether only white space parts it from the one before, in its sentence


def find_compounds(batch: Batch, classes: Ints) -> Compounds:
    words, is_term = batch.words, batch.terms > 0
    starts, ends, codes = words.starts, words.ends, words.codes
    sentences = owners(batch.word_bounds)
    mark = codes[ends[:-1]]
    # O'Brien is one word, but not John's or l'eau.
    is_joint = np.isin(mark, _JOINTS) | (
        np.isin(mark, _APOSTROPHES)
        & is_term[1:]
        & (words.kinds[starts[:-1]] > DIGIT)
        & (codes[starts[:-1]] == ord("O"))
    )
    same_sentence = sentences[1:] == sentences[:-1]
    joined = is_joint & (starts[1:] - ends[:-1] == 1) & same_sentence
    marks = ((words.kinds > SPACE) & ~words.inside).nonzero()[0]
    spaced = same_sentence & (marks.searchsorted(ends[:-1]) == marks.searchsorted(starts[1:]))
    bounds = np.concatenate([[True], ~joined, [True]]).nonzero()[0]
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    own = classes[lasts]
    # "Out-of-print" and "3-day" modify a noun, whatever their parts; "COVID-19" is a name.
    has_term = sizes_of(bounds_of(is_term & (words.kinds[starts] != DIGIT))[bounds]) > 0
    unusable = (firsts < lasts) & (own > WordClass.UNTAGGED) & has_term
    own[unusable] = np.where(own == WordClass.NUMBER, WordClass.NAME, WordClass.ADJECTIVE)[unusable]
    in_code = np.isin(codes[starts[firsts] - 1], _CODE_MARKS) | np.isin(
        codes[ends[lasts]], _CODE_MARKS
    )
    in_code |= _in_path(batch, starts[firsts], ends[lasts])
    in_code |= np.searchsorted(set_aside(batch), starts[firsts], "right") % 2 == 1
    own[in_code] = WordClass.OTHER
    return Compounds(bounds, own, sentences[firsts], np.append(False, spaced)[firsts])


def _in_path(batch: Batch, starts: Ints, ends: Ints) -> Bools:
    """One slash is "or", as in input/output. Words of a chain with more are a path or an address."""
    codes = batch.words.codes
    before, after = codes[starts - 1] == ord("/"), codes[ends] == ord("/")
    inner = before & (after | (codes[starts - 2] == ord("/")))
    return (
        inner
        | (np.roll(inner, 1) & before)
        | (np.roll(inner, -1) & (after | (codes[ends] == ord(":"))))
    )
