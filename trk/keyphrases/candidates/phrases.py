"""The candidate phrases of some texts, and the terms that they are made of."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Array, Bools, Ints, bounds_of, ranges, segment_counts, segment_ids, sizes_of
from trk.keyphrases.candidates.compounds import find_compounds
from trk.keyphrases.candidates.mentions import runs
from trk.keyphrases.candidates.scope import Scope
from trk.keyphrases.candidates.shortlist import Phrases
from trk.keyphrases.candidates.tokens import MAX_SPLIT_CHARACTERS, Tokens
from trk.keyphrases.candidates.word_classes import NAME, UNTAGGED, WordClasses, classify
from trk.text.detection import detect_language
from trk.text.documents import Document, Sharing, Text, as_text

# Short texts have no shortlist to speak of, so the features of more would take much memory.
SHORT_CHARACTERS_AT_ONCE = 50_000


class Terms(NamedTuple):
    """The nodes of a graph of terms, numbered by text and then first mention."""

    words: Ints  # (terms,) the first mention of each
    bounds: Ints  # (texts + 1,)
    numbers: Ints  # the number of each of the `term_ids`, or -1


class Candidates(Sharing):
    """A *mention* is a place in a text, and a *phrase* all the mentions with the same stems, and
    those of its short form. `phrases` is the shortlist of each text.

    places         (words,)          how many words of prose come before it in its text
    lengths        (texts,)          the words of prose
    phrase_of      (mentions,)
    opens, closes  (mentions,)       whether it begins where its run does; ends
    phrase_bounds  (texts + 1,)
    text_of        (phrases,)
    members        (members,)        the words of prose that are terms and may be in a phrase
    parts, part_bounds               the terms of each phrase, as `tokens.term_ids`
    """

    def __init__(self, tokens: Tokens, word_classes: WordClasses, scope: Scope) -> None:
        self.tokens, self.chances, self.scope = tokens, word_classes.chances, scope
        compounds = self.compounds = find_compounds(tokens, word_classes.classes)
        before = bounds_of(compounds.in_prose)
        origins = before[tokens.bounds]
        self.places, self.lengths = before[:-1] - origins[tokens.text_of], sizes_of(origins)
        linked = runs(tokens, compounds)
        asked = None if scope.query is None else self.matching_sentences
        phrases = self.phrases = Phrases(tokens, compounds, linked, scope).shortlist(
            self.places, asked
        )
        mentions, examples = phrases.mentions, phrases.examples
        self.phrase_of = segment_ids(phrases.mention_bounds)
        self.opens, self.closes = ~linked[mentions.firsts], ~linked[mentions.lasts + 1]
        self.phrase_bounds = examples.starts.searchsorted(tokens.bounds)
        self.text_of = tokens.text_of[examples.starts]

        self.classes = compounds.classes.repeat(sizes_of(compounds.bounds))
        is_member = (self.classes <= UNTAGGED) & (tokens.terms > 0) & compounds.in_prose
        sizes = examples.ends - examples.starts
        words, bounds = ranges(examples.starts, sizes), bounds_of(sizes)
        # A phrase needs a term, even if it is all stop words, as a listed one may be.
        is_part = tokens.terms[words] > 0
        is_part[bounds[:-1]] |= ~np.logical_or.reduceat(is_part, bounds[:-1])
        is_member[words[is_part]] = True
        self.members = is_member.nonzero()[0]
        self.parts, self.part_bounds = tokens.term_ids[words[is_part]], bounds_of(is_part)[bounds]

    @cached_property
    def are_lone_nouns(self) -> Bools:
        """Which phrases are one word, and no name."""
        examples = self.phrases.examples
        is_name = self.compounds.classes[examples.lasts] == NAME
        return (examples.ends - examples.starts == 1) & ~is_name

    @cached_property
    def query_terms(self) -> Ints:
        query = Tokens([Text(self.scope.query or "")], self.tokens.language, self.tokens.stop_words)
        if len(query.hashes):
            classify(query)  # cuts its particles, as it did the text's
        return np.unique(query.terms[query.terms > 0])

    @cached_property
    def matches(self) -> Bools:
        """Which words are in the query."""
        return np.isin(self.tokens.terms, self.query_terms)

    @cached_property
    def matching_sentences(self) -> Bools:
        return segment_counts(self.matches, self.tokens.sentence_bounds) > 0

    @cached_property
    def first_members(self) -> Ints:
        """The first mention of each of the `term_ids`, or the number of words if it has none."""
        ids = self.tokens.term_ids
        firsts = np.full(len(self.tokens.term_counts), len(ids))
        np.minimum.at(firsts, ids[self.members], self.members)
        return firsts

    @cached_property
    def terms(self) -> Terms:
        ids = self.tokens.term_ids
        words = np.sort(self.first_members[self.first_members < len(ids)])
        numbers = np.full(len(ids), -1)
        numbers[ids[words]] = np.arange(len(words))
        return Terms(words, words.searchsorted(self.tokens.bounds), numbers)

    def passages(self, numbers: Sequence[int]) -> Iterator["Passage"]:
        for index, (first, end) in enumerate(pairwise(self.phrase_bounds.tolist())):
            if first < end:
                yield Passage(self, index, numbers[index], slice(first, end))


class Passage:
    """One document as a weighting sees it. The nodes of its graph are its `terms`.

    `index` is its place among the texts of its `candidates`, and `number` among all those given.
    """

    def __init__(self, candidates: Candidates, index: int, number: int, phrases: slice) -> None:
        self.candidates, self.index, self.number = candidates, index, number
        self.phrase_span, self.language = phrases, candidates.tokens.language

    @cached_property
    def document(self) -> Document:
        batch = self.candidates.tokens.batch
        return Document(
            batch, self.index, slice(*batch.bounds[self.index : self.index + 2].tolist())
        )

    @cached_property
    def term_span(self) -> slice:
        return slice(*self.candidates.terms.bounds[self.index : self.index + 2].tolist())

    @property
    def word_count(self) -> int:
        return self.candidates.lengths.item(self.index)

    @property
    def terms(self) -> list[str]:
        """The stems, in order of first mention."""
        tokens = self.candidates.tokens
        spellings = tokens.words.spellings(self.candidates.terms.words[self.term_span])
        return tokens.lexicon.stems(spellings)[0]

    @property
    def phrases(self) -> list[str]:
        """The candidates, each as it is first spelled."""
        examples, tokens = self.candidates.phrases.examples, self.candidates.tokens
        text, offset = tokens.texts[self.index].text, tokens.offsets[self.index]
        starts = tokens.words.starts[examples.starts[self.phrase_span]] - offset
        ends = tokens.words.ends[examples.ends[self.phrase_span] - 1] - offset
        return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    def mentions(self) -> tuple[Ints, Ints]:
        """Each mention of a term: which term it is, and how many words come before it."""
        found, members = self.candidates, self.members()
        terms = found.terms.numbers[found.tokens.term_ids[members]]
        return terms - self.term_span.start, found.places[members]

    def members(self) -> Ints:
        found = self.candidates
        limits = found.tokens.bounds[self.index : self.index + 2]
        return found.members[slice(*found.members.searchsorted(limits))]

    def by_phrase(self, term_values: Array) -> Array:
        """The sum, for each phrase, of its terms' values."""
        found = self.candidates
        bounds = found.part_bounds[self.phrase_span.start : self.phrase_span.stop + 1]
        parts = found.terms.numbers[found.parts[bounds[0] : bounds[-1]]] - self.term_span.start
        return np.add.reduceat(term_values[parts], bounds[:-1] - bounds[0])


def find_passages(
    texts: Sequence[str | Text],
    scope: Scope,
    language: str | None = None,
    stop_words: tuple[str, ...] = (),
    tagger: Any = None,
) -> list[Passage]:
    """The texts that have a phrase, in order. Those alike in language and length go together."""
    given = [as_text(text).spoken() for text in texts]
    groups: dict[tuple[str, bool], list[int]] = {}
    for number, text in enumerate(given):
        kind = language or detect_language(text.text), len(text.text) > MAX_SPLIT_CHARACTERS
        groups.setdefault(kind, []).append(number)
    passages: list[Passage] = []
    for (code, is_long), alike in groups.items():
        size = 1 if is_long else sum([len(given[number].text) + 1 for number in alike])
        step = min(len(alike) * SHORT_CHARACTERS_AT_ONCE // size, len(alike))
        for first in range(0, len(alike), step):
            numbers = alike[first : first + step]
            tokens = Tokens([given[number] for number in numbers], code, stop_words)
            if len(tokens.hashes):
                passages += Candidates(tokens, classify(tokens, tagger), scope).passages(numbers)
    return sorted(passages, key=lambda passage: passage.number) if len(groups) > 1 else passages
