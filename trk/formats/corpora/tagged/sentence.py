"""What every reader of tagged corpora yields, and raises."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class TaggedSentence(NamedTuple):
    """`document` names the text that the sentence is from, so that splits keep texts whole."""

    words: list[str]
    tags: list[str]
    document: str = ""


class NewDocument(NamedTuple):
    name: str


class MalformedLine(Exception):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")
        self.number, self.cause = number, cause


# A reader yields (word, tag) pairs, None where a sentence ends, and the starts of documents.
Event = tuple[str, str] | NewDocument | None


def sentences_of(events: Iterable[Event], source: str) -> Iterator[TaggedSentence]:
    sentence = TaggedSentence([], [], source)
    for event in (*events, None):
        if event is not None and not isinstance(event, NewDocument):
            sentence.words.append(event[0])
            sentence.tags.append(event[1])
            continue
        if sentence.words:
            yield sentence
        sentence = TaggedSentence([], [], event.name if event else sentence.document)


def token(fields: list[str], word: int, tag: int, number: int) -> tuple[str, str]:
    """The word and the tag in these columns, counted from 1, of line `number`."""
    if tag > len(fields):
        raise MalformedLine(number, f"it has {len(fields)} columns, so there is no column {tag}")
    pair = fields[word - 1].strip(), fields[tag - 1].strip()
    if not all(pair):
        raise MalformedLine(number, f"its {'tag' if pair[0] else 'word'} is empty; fill it in")
    return pair
