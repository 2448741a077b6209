"""The candidate phrases of a batch, and the terms that they are made of."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from trk.arrays import (
    Array,
    Ints,
    bounds_of,
    first_seen,
    positions,
    ranges,
    segment_counts,
    segment_ids,
    segment_sum,
    sizes_of,
)
from trk.keyphrases.candidates.compounds import find_compounds
from trk.keyphrases.candidates.keys import MIXER, term_keys
from trk.keyphrases.candidates.mentions import MAX_WORDS, find_mentions
from trk.keyphrases.candidates.word_classes import WordClass
from trk.text.documents import Batch, Document, Sharing


class Candidates(Sharing):
    """A *mention* is a place in the text, and a *phrase* all the mentions with the same stems.

    Phrases, and the terms that they are made of, are numbered by document and then first mention.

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
        self._number_phrases()
        self._number_terms()

    def _number_phrases(self) -> None:
        mentions = find_mentions(self.batch, self.compounds)
        phrase_of = first_seen(self._keys(mentions.starts, mentions.ends))[1]
        # "York" is no phrase if the text only has "New York".
        real = segment_sum(phrase_of, ~mentions.cuts_name, 0) > 0
        order = phrase_of.argsort(kind="stable")
        self.mentions = mentions.take(order[real[phrase_of[order]]])
        self.mention_bounds = bounds_of(np.bincount(phrase_of)[real])
        self.phrase_of = segment_ids(self.mention_bounds)
        self.first_mentions = self.mentions.take(self.mention_bounds[:-1])
        self.phrase_bounds = self.first_mentions.starts.searchsorted(self.document_words)

    def _keys(self, starts: Ints, ends: Ints) -> Ints:
        """A hash of the document and the stems of each range of words."""
        sizes = ends - starts
        bounds = bounds_of(sizes)
        factors = (MIXER ** np.arange(1, MAX_WORDS + 1))[positions(bounds)]
        return segment_counts(self.batch.shared(term_keys)[ranges(starts, sizes)] * factors, bounds)

    def _number_terms(self) -> None:
        bounds, classes, *_ = self.compounds
        usable = (classes <= WordClass.UNTAGGED).repeat(sizes_of(bounds))
        members = self.members = (usable & (self.batch.terms > 0)).nonzero()[0]
        firsts, terms = first_seen(self.batch.shared(term_keys)[members])
        self.term_words = members[firsts]
        self.term_bounds = self.term_words.searchsorted(self.document_words)
        self.term_of = np.full(len(self.batch.terms), -1)
        self.term_of[members] = terms
        sizes = self.first_mentions.ends - self.first_mentions.starts
        parts = self.term_of[ranges(self.first_mentions.starts, sizes)]
        self.parts = parts[parts >= 0]
        self.part_bounds = bounds_of(parts >= 0)[bounds_of(sizes)]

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
        first, words = self.candidates.first_mentions, self.document.batch.words
        starts = words.starts[first.starts[self.phrase_span]]
        ends = words.ends[first.ends[self.phrase_span] - 1]
        return [words.text[start:end] for start, end in zip(starts, ends, strict=True)]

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
