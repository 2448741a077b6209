"""Annotated sentences as objects for Python, and as the plain data of JSON Lines."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from trk.tagging.layers import LAYERS
from trk.tagging.output.tagged import Tagged
from trk.text.documents import Text
from trk.text.span_tags import spans_of

Locate = Callable[[int, int], tuple[int, int]]


class Token(NamedTuple):
    """A word. `confidence` is that of `tag`. A layer that was not asked for is None.

    `multiword` is the token in the text, such as `du` or `don't`, if it holds other words too.
    """

    text: str
    tag: str
    confidence: float
    start: int
    end: int
    space_after: bool = True
    multiword: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None
    lemma: str | None = None


class Span(NamedTuple):
    """An entity or a chunk. It is tokens[first:last], and as sure as the least sure of them."""

    text: str
    label: str
    start: int
    end: int
    first: int
    last: int
    confidence: float


class AnnotatedSentence(NamedTuple):
    text: str
    start: int
    end: int
    tokens: list[Token]
    spans: list[Span]


def annotated_sentences(tagged: Tagged, number: int, text: Text) -> Iterator[AnnotatedSentence]:
    """Those of record `number`, whose offsets are into `text`."""
    for _, words in tagged.sentences(number):
        tokens = [Token(**token) for token in token_fields(tagged, words)]
        spans = [Span(**span) for span in span_fields(tagged, words, text.text)]
        start, end = tokens[0].start, tokens[-1].end
        yield AnnotatedSentence(text.text[start:end], start, end, tokens, spans)


def token_fields(
    tagged: Tagged, words: slice, locate: Locate | None = None
) -> list[dict[str, Any]]:
    rows = zip(tagged.words[words], tagged.tags[words], tagged.confidences[words], strict=True)
    tokens: list[dict[str, Any]] = [
        {"text": word, "tag": tag, "confidence": confidence} for word, tag, confidence in rows
    ]
    offsets, touches_next = tagged.passages.offsets, tagged.passages.touches_next
    if offsets is not None and touches_next is not None:
        for token, own in zip(tokens, offsets[words].tolist(), strict=True):
            token["start"], token["end"] = locate(*own) if locate else own
        for place in touches_next[words].nonzero()[0].tolist():
            tokens[place]["space_after"] = False
    for first, size, surface in tagged.multiwords(words):
        for token in tokens[first : first + size]:
            token["multiword"] = surface
    for name in filter(LAYERS.__contains__, tagged.layers):
        for token, value in zip(tokens, tagged.columns[name][words], strict=True):
            token[name] = value
    return tokens


def span_fields(
    tagged: Tagged, words: slice, source: str, locate: Locate | None = None
) -> list[dict[str, Any]]:
    """`source` is what the offsets are into. Tokenized input has no offsets."""
    spans, offsets = [], tagged.passages.offsets
    for first, last, label in sorted(spans_of(tagged.tags[words])) if tagged.marks_spans else ():
        own = slice(words.start + first, words.start + last)
        span: dict[str, Any] = {"text": " ".join(tagged.words[own]), "label": label}
        if offsets is not None:
            start, end = offsets[own][0, 0].item(), offsets[own][-1, 1].item()
            span["text"] = source[start:end]
            span["start"], span["end"] = locate(start, end) if locate else (start, end)
        confidence = min(tagged.confidences[own])
        spans.append(span | {"first": first, "last": last, "confidence": confidence})
    return spans
