"""The prose of a Markdown file, and the way back from it to the source."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from trk.formats.documents import prose
from trk.formats.documents.markdown.inline import Event, Run, aligned, visible_runs
from trk.text.documents import Text

# Indented prose is parsed again, and may hold more of it.
MAX_INDENTS = 10
# Joining pieces of text is quadratic, so a run stops growing at this many characters.
MAX_JOINED = 5000

# The parser's own front matter would take any later text between two rules as well.
_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
)
_INLINE_TAGS = {"Emphasis", "Strong", "Link", "Image", "Strikethrough"}
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t\r]*+\n(.*?)^(?:\1|\.\.\.)[ \t\r]*$", re.S | re.M)
_METADATA_LINE = re.compile(r"(?:[\w\"'$.-]+(?: \w+){0,2} *(?:=|:(?!\S))|[-#\[\]{}])")
_CALLOUT = re.compile(r"^( *+(?:> *+)*+)(:::.*|(?:!!!|\?\?\?\+?) \w[\w -]*+(?:\".*\")?\r?$)", re.M)


class Origins:
    """Where each run of the prose came from."""

    def __init__(self, runs: list[Run]) -> None:
        self.runs = runs
        self.offsets = [0, *accumulate([len(run[0]) for run in runs[:-1]])]

    def __call__(self, start: int, end: int) -> tuple[int, int]:
        first, last = bisect_right(self.offsets, start) - 1, bisect_left(self.offsets, end) - 1
        text, last_start, last_end = self.runs[last]
        taken = end - self.offsets[last]
        # An entity is longer in the source than in the prose.
        stop = last_end if taken >= len(text) else last_start + taken
        return self.runs[first][1] + start - self.offsets[first], stop


def read_markdown(source: str) -> Text:
    """Headings, paragraphs and list items, without markup, code, data or images."""
    paragraphs, all_runs = [], []
    for runs, is_heading in _paragraphs(_as_commonmark(source)):
        if (text := _text_of(runs)).removeprefix(prose.BULLET).strip():
            paragraphs.append(prose.Paragraph(text, is_heading))
            all_runs += [*runs, (prose.PARAGRAPH_BREAK, runs[-1][2], runs[-1][2])]
    return prose.join_paragraphs(paragraphs)._replace(origin=Origins(all_runs))


def _as_commonmark(source: str) -> str:
    """The source without what the parser does not know. Every character keeps its place."""
    source = source.replace("\0", " ").replace("\u00a0", " ")  # as after the # of a heading
    source = re.sub(r"\r(?!\n)", "\n", source)
    if (front := _FRONT_MATTER.match(source)) and _is_metadata(front[2]):
        source = "\n" * front.end() + source[front.end() :]

    def opening(callout: re.Match[str]) -> str:
        # An admonition's text is indented as a list item's is, so an item with a rule opens it.
        return callout[1] + ("" if callout[2][0] == ":" else "+ ___").ljust(len(callout[2]))

    return _CALLOUT.sub(opening, source)


def _is_metadata(front: str) -> bool:
    """Whether this is YAML or TOML, and not prose between two rules, such as "Note: We shut."."""
    lines = [line for line in front.split("\n") if line[:1].strip()]
    keyed = [line for line in lines if line[0] not in "-#"]
    is_keyed = all(map(_METADATA_LINE.match, lines))
    return is_keyed and not all(line[0].isupper() and prose.is_prose(line) for line in keyed)


def _events(source: str) -> Iterator[Event]:
    """A block's start or end has the kind "Start" or "End", and the block's name as content."""
    places: Sequence[int] = range(len(source) + 1)
    if not source.isascii():  # the parser counts bytes
        opens_character = np.frombuffer(source.encode() + b" ", np.uint8) >> 6 != 2
        places = (opens_character.cumsum(dtype=np.int32) - 1).data
    event: Any
    content: Any
    for event, span in pyromark.events_with_range(source, options=_OPTIONS):
        [(kind, content)] = [(event, None)] if isinstance(event, str) else event.items()
        if kind in ("Start", "End"):
            content = content if isinstance(content, str) else next(iter(content))
            if content in _INLINE_TAGS:
                kind = content if kind == "Start" else ""
        yield kind, content, places[span["start"]], places[span["end"]]


def _paragraphs(source: str, indents: int = 0) -> Iterator[tuple[list[Run], bool]]:
    """Each paragraph's runs in the source, and whether it is a heading."""
    block, start, end = "", 0, 0  # the innermost
    events: list[Event] = []
    bullet: list[Run] = []
    in_note = False
    for event in _events(source):
        kind, content, left, right = event
        if kind == "Text" and events and _continues(events[-1], event):
            events[-1] = (kind, events[-1][1] + content, events[-1][2], right)
        elif kind not in ("Start", "End", "Rule"):
            events.append(event)
        else:
            if block == "HtmlBlock":
                yield from _html(events, source, start, end)
            elif block == "CodeBlock":
                if indents < MAX_INDENTS and not source[start:end].startswith(("```", "~~~")):
                    yield from _indented(events, indents + 1)
            elif events and (runs := visible_runs(events, source)):
                text = _text_of(runs)
                is_aside = in_note or block == "TableCell"
                if not is_aside or prose.is_prose(text) or prose.is_clause(text):
                    yield bullet + runs, block == "Heading" and not _is_ruled(text, source[start])
            if content != "Paragraph" or kind == "End":
                is_item = (kind, content) == ("Start", "Item")
                bullet = [(prose.BULLET, left, left + 1)] if is_item else []
            in_note = (kind, content) == ("Start", "FootnoteDefinition") or (
                in_note and (kind, content) == ("Start", "Paragraph")
            )
            block, start, end, events = content if kind == "Start" else "", left, right, []


def _continues(last: Event, text: Event) -> bool:
    """The parser cuts plain text at each sign that turned out to be no markup."""
    kind, before, start, end = last
    is_next = kind == "Text" and end == text[2] and len(before) < MAX_JOINED
    return is_next and len(before) + len(text[1]) == text[3] - start  # neither is an entity


def _is_ruled(text: str, first_sign: str) -> bool:
    """A rule right under a sentence makes a heading that nobody meant."""
    return first_sign != "#" and text.endswith(".") and prose.is_prose(text)


def _text_of(runs: list[Run]) -> str:
    return "".join([run[0] for run in runs])


def _indented(events: list[Event], indents: int) -> Iterator[tuple[list[Run], bool]]:
    """What Markdown calls code may be prose that is merely indented."""
    lines = [event[1:] for event in events]
    if prose.preformatted_prose(content := _text_of(lines)):
        origin = Origins(lines)
        for runs, is_heading in _paragraphs(content, indents):
            yield [(text, *origin(start, end)) for text, start, end in runs], is_heading


def _html(
    events: list[Event], source: str, start: int, end: int
) -> Iterator[tuple[list[Run], bool]]:
    from trk.formats.documents.html.blocks import paragraphs_of
    from trk.formats.documents.html.walker import find_blocks

    blocks = find_blocks("".join([event[1] for event in events]))
    paragraphs = list(paragraphs_of(b for b in blocks if b.unlinked and not b.is_data))
    untagged = re.sub(r"<[^<>]*>", lambda tag: " " * len(tag[0]), source[start:end])
    runs = aligned("\n".join([paragraph.text for paragraph in paragraphs]), untagged, start)
    remaining = iter(runs)
    for paragraph in paragraphs:
        yield list(takewhile(lambda run: run[0] != "\n", remaining)), paragraph.is_heading
