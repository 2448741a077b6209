"""Texts as sentences, words and terms: arrays over a batch, and a view of them for plugins."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple, Self, TypeVar, overload

import numpy as np

from trk.arrays import Ints, bounds_of, reuse_freed_memory, segment_ids, sizes_of
from trk.errors import TrkError
from trk.text.detection import detect_language
from trk.text.sentences import TextSpan, find_units
from trk.text.speakers import blanked, find_labels
from trk.text.terms import lexicon_for
from trk.text.words import Words

MAX_DOCUMENT_CHARACTERS = 50_000_000
MAX_SENTENCES = 500_000
MAX_HEADING = 300
T = TypeVar("T")


class Text(NamedTuple):
    """A document's text, with what its format tells. All offsets are into `text`, and ascend.

    lines     whether each line is one unit
    headings  where each heading starts; it runs to the end of its line
    pages     where each page or slide starts
    times     (offset, seconds from the start of the recording)
    speakers  (offset, name) for each turn; the name is empty if it is not known
    fields    the other fields of its record, such as `id`
    origin    turns a span of `text` into the span of the file that it came from
    """

    text: str
    lines: bool = False
    headings: tuple[int, ...] = ()
    pages: tuple[int, ...] = ()
    times: tuple[tuple[int, float], ...] = ()
    speakers: tuple[tuple[int, str], ...] = ()
    fields: Mapping[str, Any] = {}
    origin: Callable[[int, int], tuple[int, int]] | None = None

    def spoken(self) -> Text:
        """This text; or for a conversation, one as long with `speakers` in place of its labels."""
        if self.lines or self.times or not (labels := find_labels(self.text)):
            return self
        speakers = tuple([(label.start, label.name) for label in labels])
        return self._replace(text=blanked(self.text, labels), speakers=speakers)

    def where(self, offset: int) -> dict[str, Any]:
        """The `page`, `section`, `time` and `speaker` at an offset, as far as they are known."""
        known: dict[str, Any] = {}
        if page := bisect_right(self.pages, offset):
            known["page"] = page
        if section := bisect_right(self.headings, offset):
            start = self.headings[section - 1]
            known["section"] = self.text[start : start + MAX_HEADING].partition("\n")[0].strip()
        for name, marks in ("time", self.times), ("speaker", self.speakers):
            passed = bisect_right(marks, offset, key=itemgetter(0))
            if passed and marks[passed - 1][1] != "":
                known[name] = marks[passed - 1][1]
        return known


class Sentence(NamedTuple):
    """`words` are spelled as in the text; `terms` are their stems, without stop words."""

    text: str
    words: tuple[str, ...]
    terms: tuple[str, ...]


def as_text(given: str | Text) -> Text:
    text = given if isinstance(given, Text) else Text(given)
    if not isinstance(text.text, str):
        raise TrkError(f"a text must be a str, not {type(text.text).__name__}")
    if len(text.text) > MAX_DOCUMENT_CHARACTERS:
        raise TrkError(
            f"the text is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters; split it"
        )
    return text


class Sharing:
    """Lets code that sees one document at a time do its work once for the whole batch."""

    def shared(self, compute: Callable[[Self], T]) -> T:
        """compute(self), worked out once. A result must not refer to self, or neither is freed."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]

    @cached_property
    def _shared(self) -> dict[Callable[..., Any], Any]:
        return {}


class Batch(Sharing):
    """Texts laid end to end in `joined`. Each is a document, or all are one if `merged`.

    Unless they are taken `verbatim`, the speakers' labels of a conversation are blank in `joined`,
    so that no sentence or word holds one. `texts` then has the speakers.

    offsets      (texts + 1,)      where each text starts in `joined`
    text_bounds  (texts + 1,)      the sentences of each text
    bounds       (documents + 1,)  the sentences of each document
    sizes        (documents,)      how many those are
    text_of, document_of (sentences,)  which text, and which document, it is in
    starts, ends (sentences,)      offsets in `joined`
    opens_block, bulleted (sentences,)  whether it begins a paragraph; a list item
    word_bounds  (sentences + 1,)  the words of each sentence
    terms        (words,)          each word's term number, negative for a stop word
    """

    def __init__(
        self,
        texts: Sequence[str | Text],
        language: str | None = None,
        stop_words: tuple[str, ...] = (),
        merged: bool = False,
        verbatim: bool = False,
    ) -> None:
        reuse_freed_memory()
        self.texts = [as_text(text) for text in texts]
        spoken = self.texts if verbatim else [text.spoken() for text in self.texts]
        self._labelled = [n for n, text in enumerate(self.texts) if spoken[n] is not text]
        for number in self._labelled:
            self.texts[number] = self.texts[number]._replace(speakers=spoken[number].speakers)
        self.joined = "\n\n".join([*(text.text for text in spoken), ""])
        self.offsets = bounds_of([len(text.text) + 2 for text in self.texts])
        self.words = Words(self.joined)
        languages = [language or detect_language(text.text) for text in spoken]
        self.lexicons = [lexicon_for(code, stop_words) for code in languages]
        parts = [
            TextSpan(*span, code, text.lines)
            for span, code, text in zip(
                pairwise(self.offsets.tolist()), languages, self.texts, strict=True
            )
        ]
        self.starts, self.ends, self.opens_block, self.bulleted = find_units(self.words, parts)
        self.text_bounds = self.starts.searchsorted(self.offsets)
        self.text_of = segment_ids(self.text_bounds)
        self.bounds, self.document_of = self.text_bounds, self.text_of
        if merged and len(self.texts) != 1:
            self.bounds, self.document_of = self.bounds[[0, -1]], np.zeros_like(self.text_of)
        self.sizes = sizes_of(self.bounds)
        if len(self) > MAX_SENTENCES and self.sizes.max() > MAX_SENTENCES:
            raise TrkError(f"the text is over the limit of {MAX_SENTENCES:,} sentences; split it")
        self.word_bounds = self.words.starts.searchsorted(
            np.concatenate([self.starts, self.offsets[-1:]])
        )
        self.word_counts = sizes_of(self.word_bounds)

    @cached_property
    def labelled_starts(self) -> Ints:
        """`starts`, but the first sentence of a speaker's turn begins at its label."""
        starts = self.starts.copy()
        for number in self._labelled:
            labels = self.offsets[number] + [offset for offset, _ in self.texts[number].speakers]
            firsts = self.starts.searchsorted(np.append(labels, self.offsets[number + 1]))
            has_sentence = sizes_of(firsts) > 0
            starts[firsts[:-1][has_sentence]] = labels[has_sentence]
        return starts

    @cached_property
    def terms(self) -> Ints:
        hashes = self.words.hashes()
        if len(set(self.lexicons)) == 1:
            return self.lexicons[0].numbers(self.words, hashes)
        terms = np.empty(len(hashes), np.int64)
        text_of_word = segment_ids(self.word_bounds[self.text_bounds])
        for lexicon in set(self.lexicons):
            own = np.array([other is lexicon for other in self.lexicons])[text_of_word].nonzero()[0]
            terms[own] = lexicon.numbers(self.words, hashes, own)
        return terms

    @cached_property
    def content(self) -> tuple[Ints, Ints]:
        """`terms` without the stop words, and the bounds of each sentence's share of them."""
        words = (self.terms > 0).nonzero()[0]
        return self.terms.take(words), words.searchsorted(self.word_bounds)

    def __len__(self) -> int:
        return len(self.starts)

    def documents(self) -> Iterator[Document]:
        for number, span in enumerate(pairwise(self.bounds.tolist())):
            if span[0] < span[1]:
                yield Document(self, number, slice(*span))

    def sentence_text(self, index: int) -> str:
        return self.joined[self.starts[index] : self.ends[index]]

    def sentence(self, index: int) -> Sentence:
        words = self.words.spellings(slice(*self.word_bounds[index : index + 2]))
        terms = self.lexicons[self.text_of[index]].terms(words)
        return Sentence(self.sentence_text(index), tuple(words), tuple(filter(None, terms)))


class Document(Sequence[Sentence]):
    """The sentences of one document, never none. `span` is their place in the `batch`."""

    def __init__(self, batch: Batch, number: int, span: slice) -> None:
        self.batch, self.number, self.span = batch, number, span

    @property
    def language(self) -> str:
        return self.batch.lexicons[self.batch.text_of[self.span.start]].language

    def terms_of(self, query: str) -> Ints:
        """The distinct term numbers of a short text in the document's languages."""
        words, texts = Words(query), np.unique(self.batch.text_of[self.span])
        lexicons = {self.batch.lexicons[text] for text in texts.tolist()}
        terms = np.concatenate([lexicon.numbers(words, words.hashes()) for lexicon in lexicons])
        return np.unique(terms[terms > 0])

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return [*map(self.batch.sentence, range(self.span.start, self.span.stop))]

    def __len__(self) -> int:
        return self.span.stop - self.span.start

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | list[Sentence]:
        return self._sentences[index]
