"""What every reader of tagged corpora yields, and raises."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple


class TaggedSentence(NamedTuple):
    """`document` names the text that the sentence is from, so that splits keep texts whole."""

    words: list[str]
    tags: list[str]
    document: str = ""


class TreebankSentence(TaggedSentence):
    """One from CoNLL-U. It keeps its `lines`, which hold the other columns and the spacing.

    `column` is that of the tags, from 1, if the user chose it.
    """

    lines: list[str]
    column: int | None


class SourceLines(NamedTuple):
    lines: list[str]
    column: int | None


class NewDocument(NamedTuple):
    name: str


class MalformedLine(Exception):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")
        self.number, self.cause = number, cause


# A reader yields (word, tag) pairs, None where a sentence ends, and the starts of documents. One
# that keeps a sentence's lines ends it with those.
Event = tuple[str, str] | NewDocument | SourceLines | None


def sentences_of(events: Iterable[Event], source: str) -> Iterator[TaggedSentence]:
    sentence = TaggedSentence([], [], source)
    for event in chain(events, [None]):
        if event is not None and not isinstance(event, NewDocument | SourceLines):
            sentence.words.append(event[0])
            sentence.tags.append(event[1])
            continue
        if isinstance(event, SourceLines):
            sentence = TreebankSentence(*sentence)
            sentence.lines, sentence.column = event
        if sentence.words:
            yield sentence
        document = event.name if isinstance(event, NewDocument) else sentence.document
        sentence = TaggedSentence([], [], document)


def token(fields: list[str], word: int, tag: int, number: int) -> tuple[str, str]:
    """The word and the tag in these columns, counted from 1, of line `number`."""
    if tag > len(fields):
        raise MalformedLine(number, f"it has {len(fields)} columns, so there is no column {tag}")
    pair = fields[word - 1].strip(), fields[tag - 1].strip()
    if not all(pair):
        raise MalformedLine(number, f"its {'tag' if pair[0] else 'word'} is empty; fill it in")
    return pair
