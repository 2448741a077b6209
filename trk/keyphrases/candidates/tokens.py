"""Texts of one language as words, terms and the gaps between them."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, reuse_freed_memory, run_bounds, segment_ids, sizes_of
from trk.keyphrases.candidates.symbols import with_symbols
from trk.text.characters import (
    DIGIT,
    LOWER,
    NEWLINE,
    QUESTION,
    SPACE,
    STOP,
    UPPER,
    code_points,
    line_ends,
)
from trk.text.documents import Batch, Text
from trk.text.lines import MAX_WRAP, SHORT_LINE
from trk.text.terms import lexicon_for
from trk.text.words import Words

# A gap is one of these, or else the kind of its last punctuation mark. PLAIN is white space or
# nothing, JOINT as in low-carbon, ELISION as in l'eau, ENDING holds a Korean particle, and EDGE
# comes before each sentence.
PLAIN, JOINT, ELISION, ENDING, EDGE = 0, 1, 2, 3, 14
# Splitting a longer text into sentences would take as long as all the rest.
MAX_SPLIT_CHARACTERS = 10_000
# These languages end a phrase with its noun. Others may put the noun first.
HEAD_LAST = ("en", "de", "nl", "ja", "ko", "zh", "ru", "tr")
MIN_SHOUTED_WORDS = 5
MIXER = 0x5851F42D4C957F2D
_UNMIXER = np.uint64(pow(MIXER, -1, 1 << 64)).view(np.int64)
_TIGHT_GAPS = np.zeros(0x2020, np.uint8)
_TIGHT_GAPS[code_points("-‐‑._&")], _TIGHT_GAPS[code_points("'’")] = JOINT, ELISION


class Tokens:
    """The texts lie end to end in `words.text`, and are all long or all short.

    offsets    (texts + 1,)      where each text starts in `words.text`
    bounds     (texts + 1,)      the words of each text
    text_of    (words,)
    initials, finals  (words,)   the kinds of its first and last characters
    marks      (marks,)          the offsets of punctuation marks and symbols
    mark_gaps  (marks,)          the gap that each is in
    gaps       (words + 1,)      what comes before each word, and after the last
    blocks     (blocks,)         the words that begin a paragraph, a heading or a list item
    sentence_of      (words,)
    sentence_bounds  (sentences + 1,)
    """

    def __init__(self, texts: Sequence[Text], language: str, stop_words: tuple[str, ...]) -> None:
        reuse_freed_memory()
        self.texts, self.language, self.stop_words = texts, language, stop_words
        self.lexicon = lexicon_for(language, stop_words)
        is_long = self.is_long = len(texts[0].text) > MAX_SPLIT_CHARACTERS
        spellings = [_without_shouting(text.text) for text in texts]
        if is_long or spellings != [text.text for text in texts]:
            words = Words("\n\n".join([*spellings, ""]))
        else:
            words = self.batch.words
        marks = ((words.kinds > SPACE) & (words.kinds < DIGIT)).nonzero()[0]
        words, self.marks, self.symbolic = with_symbols(words, marks)
        self.words, starts = words, words.starts
        self.initials, self.finals = words.kinds.take(starts), words.kinds.take(words.ends - 1)
        self.offsets = bounds_of([len(text.text) + 2 for text in texts])
        self.bounds = starts.searchsorted(self.offsets)
        self.text_of = segment_ids(self.bounds)
        self.hashes = self.words.hashes()
        self.mark_gaps = starts.searchsorted(self.marks)
        self.gaps = self._gaps()
        if is_long:
            self.blocks = self._rough_blocks()
            self.gaps[self.blocks] = self.gaps[self._rough_sentences()] = EDGE
        else:
            firsts = words.ends.searchsorted(self.batch.starts, "right")
            self.blocks, self.gaps[firsts] = firsts[self.batch.opens_block], EDGE
        self.gaps[self.bounds] = EDGE
        self.sentence_bounds = (self.gaps == EDGE).nonzero()[0]
        self.sentence_of = segment_ids(self.sentence_bounds)

    @cached_property
    def batch(self) -> Batch:
        return Batch(self.texts, self.language, self.stop_words, verbatim=True)

    @cached_property
    def terms(self) -> Ints:
        """Each word's term number, negative for a stop word."""
        words, terms = self.words, self.lexicon.numbers(self.words, self.hashes)
        # No stemmer takes SVMs for the plural of SVM.
        plurals = ((words.kinds[words.ends - 2] == UPPER) & (self.finals == LOWER)).nonzero()[0]
        plurals = plurals[(words.codes[words.ends[plurals] - 1] == ord("s"))]
        if len(plurals := plurals[words.ends[plurals] - words.starts[plurals] > 2]):
            singulars = Words(
                " ".join([word[:-1].lstrip(".") for word in words.spellings(plurals)])
            )
            terms[plurals] = self.lexicon.numbers(singulars, singulars.hashes())
        return terms

    @cached_property
    def term_ids(self) -> Ints:
        """Each word's term, numbered from 0. Two texts share no number."""
        return distinct_keys(self.in_text(self.terms, slice(None)))[1]

    @cached_property
    def term_counts(self) -> Ints:
        return np.bincount(self.term_ids)

    @cached_property
    def capitals(self) -> Bools:
        return self.initials == UPPER

    def may_be_acronyms(self, words: Ints) -> Bools:
        """Which are written as "MAP" or "MAPs" is. The word "map" has the same term."""
        seconds = self.words.kinds[self.words.starts[words] + 1]
        return (self.finals[words] != LOWER) | (seconds != LOWER)

    def cut_endings(self, lengths: Ints) -> None:
        """Take this many characters off each word, before `terms` is first read."""
        self.words = copy(self.words)
        self.words.ends = self.words.ends - lengths
        self.hashes = self.words.hashes()
        self.gaps[1:][(lengths > 0) & (self.gaps[1:] <= ELISION)] = ENDING

    def keys(self, starts: Ints, ends: Ints) -> Ints:
        """A hash of the terms of each range of words, the same in every text."""
        totals, inverses = self._running_hash
        return (totals[ends] - totals[starts]) * inverses[starts]

    def in_text(self, keys: Ints, words: Ints | slice) -> Ints:
        """The keys, made to differ between the texts that these words are in."""
        return keys if len(self.texts) == 1 else keys + self.text_of[words] * (MIXER >> 8)

    @cached_property
    def _running_hash(self) -> tuple[Ints, Ints]:
        powers = np.array([[MIXER], [_UNMIXER]]).repeat(len(self.terms), axis=1)
        np.multiply.accumulate(powers, axis=1, out=powers)
        return bounds_of(self.terms * powers[0]), powers[1]

    def _gaps(self) -> Ints:
        words, marks = self.words, self.marks
        gaps = np.zeros(len(words.starts) + 1, np.uint8)
        is_tight = words.inside[marks - 1] & words.inside[marks + 1]
        tight = _TIGHT_GAPS.take(words.codes[marks], mode="clip") * is_tight
        gaps[self.mark_gaps] = np.where(tight, tight, words.kinds[marks])
        return gaps

    def _rough_sentences(self) -> Ints:
        """The words after a full stop, but for those after an initial or such as "Mrs."."""
        words = self.words
        stops = (words.kinds[self.marks] <= QUESTION).nonzero()[0]
        marks, following = self.marks[stops], self.mark_gaps[stops]
        last = following - 1
        is_final = self.initials.take(following, mode="clip") != LOWER
        is_final &= ~words.inside[marks + 1] | (words.codes[marks] > 127)
        letters = marks - words.starts[last]
        is_short = (letters == 1) | ((letters <= 3) & (self.finals[last] == LOWER))
        return following[
            is_final & ~(is_short & self.capitals[last] & (words.kinds[marks] == STOP))
        ]

    def _rough_blocks(self) -> Ints:
        """The words that begin a line, unless the line above ends where a wrap would."""
        words = self.words
        newlines = line_ends(words.codes, (words.kinds == NEWLINE).nonzero()[0])
        lengths = sizes_of(np.append(-1, newlines))
        firsts = words.starts.searchsorted(newlines)
        is_meant = np.append(False, firsts[1:] == firsts[:-1])  # after a blank line
        may_open = self.initials.take(firsts, mode="clip") != LOWER
        line_bounds = newlines.searchsorted(self.offsets)
        for text, first, count in zip(self.texts, line_bounds, sizes_of(line_bounds), strict=False):
            own = slice(first, first + count)
            width = np.sort(lengths[own])[count * 9 // 10]
            is_early = (lengths[own] < SHORT_LINE * width) | (lengths[own] > MAX_WRAP)
            is_meant[own] |= text.lines | (is_early & may_open[own])
        return firsts[is_meant]


def distinct_keys(keys: Ints) -> tuple[Ints, Ints]:
    """`arrays.distinct` for hashes. Each gives up its last bits to its place, so that a plain sort
    does the work of an argsort, in a third of the time.
    """
    mask = (1 << len(keys).bit_length()) - 1
    packed = keys * MIXER & ~mask | np.arange(len(keys))
    packed.sort()
    order, bounds = packed & mask, run_bounds(packed | mask)
    copies = np.empty(len(keys), np.intp)
    copies[order] = segment_ids(bounds)
    return order[bounds[:-1]], copies


def _without_shouting(text: str) -> str:
    """In a text that is all capitals they mark no names, so it is read in small letters."""
    if text.isupper() and text.count(" ") >= MIN_SHOUTED_WORDS and len(text.lower()) == len(text):
        # In Chinese, say, the only letters with a case may be acronyms.
        return text.lower() if 2 * sum(map(str.isupper, text)) > len(text) else text
    return text
