"""The candidate phrases of a batch: stretches of adjectives, participles and nouns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from trk.arrays import Array, Ints, bounds_of, first_seen, owners, places, ranges, sizes_of
from trk.keyphrases.classes import WordClass
from trk.keyphrases.compounds import find_compounds
from trk.text.documents import Batch, Document
from trk.text.languages import ENGLISH

MAX_COMPOUNDS = 5
MAX_WORDS = 9
MAX_CHARACTERS = 120
_MIXER = np.int64(0x5851F42D4C957F2D)
T = TypeVar("T")


class Candidates:
    """A *mention* is a place in the text, and a *phrase* all the mentions with the same stems.

    Phrases, and the terms that they are made of, are numbered by document and then first mention.

    firsts, lasts     (mentions,)  its first and last compound
    starts, ends      (mentions,)  its words, as a range
    opens, closes     (mentions,)  whether it begins, and ends, where its run does
    phrase_of         (mentions,)
    mention_bounds    (phrases + 1,)  the mentions of each phrase, which are sorted by phrase
    phrase_bounds     (documents + 1,)
    members           (members,)   the words that are terms and stand in a run
    term_of           (words,)     the term of each member, and -1 for other words
    term_bounds       (documents + 1,)
    parts, part_bounds  the terms of each phrase
    """

    def __init__(self, batch: Batch, classes: Ints) -> None:
        self.batch = batch
        self.compounds = find_compounds(batch, classes)
        self.document_words = batch.word_bounds[batch.bounds]
        self._document_of = owners(self.document_words)
        self._find_mentions()
        self._number_terms()
        self._shared: dict[Any, Any] = {}

    def _find_mentions(self) -> None:
        batch, (bounds, classes, _, follows) = self.batch, self.compounds
        usable = classes <= WordClass.UNTAGGED
        linked = np.append(follows & usable & np.roll(usable, 1), False)  # to the compound before
        heads = usable.nonzero()[0]
        run_ends = (~linked).nonzero()[0]
        room = np.minimum(run_ends[run_ends.searchsorted(heads, "right")] - heads, MAX_COMPOUNDS)
        firsts, lasts = heads.repeat(room), ranges(heads, room)
        starts, ends = bounds[firsts], bounds[lasts + 1]
        size = batch.words.ends[ends - 1] - batch.words.starts[starts]
        is_noun = (classes <= WordClass.NAME) | (classes == WordClass.UNTAGGED)
        # English ends a phrase with its noun; other languages may also start with it.
        english = np.array([lexicon.language == ENGLISH for lexicon in batch.lexicons])
        headed = is_noun[lasts] | (is_noun[firsts] & ~english[self._document_of[starts]])
        headed |= (
            (classes[lasts] == WordClass.GERUND)
            & (firsts < lasts)
            & ~linked[lasts + 1]
            & is_noun[lasts - 1]
        )
        kept = (
            headed & (ends - starts <= MAX_WORDS) & (size > 1) & (size <= MAX_CHARACTERS)
        ).nonzero()[0]
        phrase_of = first_seen(self._keys(starts[kept], ends[kept]))[1]
        # "York" is no phrase if the text only has "New York". A longer run is a title, and may be cut.
        is_name = classes == WordClass.NAME
        in_name = np.append(linked[:-1] & is_name & np.roll(is_name, 1), False)
        lengths = sizes_of((~in_name).nonzero()[0])
        in_name[:-1] &= lengths.repeat(lengths) <= MAX_COMPOUNDS
        whole = ~(in_name[firsts[kept]] | in_name[lasts[kept] + 1])
        real = np.bincount(phrase_of, whole) > 0
        kept = kept[real[phrase_of]][phrase_of[real[phrase_of]].argsort(kind="stable")]
        self.mention_bounds = bounds_of(np.bincount(phrase_of)[real])
        self.phrase_of = owners(self.mention_bounds)
        self.firsts, self.lasts, self.starts, self.ends = (
            firsts[kept],
            lasts[kept],
            starts[kept],
            ends[kept],
        )
        self.opens, self.closes = ~linked[self.firsts], ~linked[self.lasts + 1]
        self.first_words = self.starts[self.mention_bounds[:-1]]
        self.phrase_bounds = self.first_words.searchsorted(self.document_words)
        self.members = (usable.repeat(sizes_of(bounds)) & (batch.terms > 0)).nonzero()[0]

    def _keys(self, starts: Ints, ends: Ints) -> Ints:
        """A hash of the document and the stems of each range of words."""
        sizes = ends - starts
        bounds = bounds_of(sizes)
        mixed = (
            self.batch.terms[ranges(starts, sizes)]
            * (_MIXER ** np.arange(1, MAX_WORDS + 1))[places(bounds)]
        )
        return sizes_of(bounds_of(mixed)[bounds]) + self._document_of[starts]

    def _number_terms(self) -> None:
        members = self.members
        firsts, terms = first_seen(self.batch.terms[members] * _MIXER + self._document_of[members])
        self.term_words = members[firsts]
        self.term_bounds = self.term_words.searchsorted(self.document_words)
        self.term_of = np.full(len(self.batch.terms), -1)
        self.term_of[members] = terms
        sizes = self.ends[self.mention_bounds[:-1]] - self.first_words
        parts = self.term_of[ranges(self.first_words, sizes)]
        self.parts = parts[parts >= 0]
        self.part_bounds = bounds_of(parts >= 0)[bounds_of(sizes)]

    def shared(self, compute: Callable[[Candidates], T]) -> T:
        """compute(self), worked out once for all the documents."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]

    def passages(self) -> Iterator[Passage]:
        terms, phrases = (
            list(pairwise(b.tolist())) for b in (self.term_bounds, self.phrase_bounds)
        )
        for document in self.batch.documents():
            number = document.number
            if phrases[number][0] < phrases[number][1]:
                yield Passage(self, document, slice(*terms[number]), slice(*phrases[number]))


class Passage:
    """One document as a weighting sees it. The nodes of its graph are its `terms`."""

    def __init__(
        self, candidates: Candidates, document: Document, terms: slice, phrases: slice
    ) -> None:
        self.candidates, self.document = candidates, document
        self.term_span, self.phrase_span = terms, phrases

    @property
    def terms(self) -> list[str]:
        """The stems, in order of first mention."""
        batch = self.document.batch
        spellings = batch.words.spellings(self.candidates.term_words[self.term_span])
        return batch.lexicons[self.document.number].terms(spellings)

    @property
    def phrases(self) -> list[str]:
        """The candidates, each as it is first spelled."""
        found, words = self.candidates, self.document.batch.words
        firsts = found.mention_bounds[self.phrase_span]
        spans = zip(
            words.starts[found.starts[firsts]], words.ends[found.ends[firsts] - 1], strict=True
        )
        return [words.text[start:end] for start, end in spans]

    def mentions(self) -> tuple[Ints, Ints]:
        """Each mention of a term: which term it is, and how many words come before it."""
        found, number = self.candidates, self.document.number
        limits = found.document_words[number : number + 2]
        members = found.members[slice(*found.members.searchsorted(limits))]
        return found.term_of[members] - self.term_span.start, members - limits[0]

    def by_phrase(self, term_values: Array) -> Array:
        """The sum, for each phrase, of its terms' values."""
        bounds = self.candidates.part_bounds[self.phrase_span.start : self.phrase_span.stop + 1]
        parts = self.candidates.parts[bounds[0] : bounds[-1]] - self.term_span.start
        return np.add.reduceat(term_values[parts], bounds[:-1] - bounds[0])
