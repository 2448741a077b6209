"""The prose of a Markdown file, and the way back from it to the source."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.token import Token

from trk.formats.documents.prose import BULLET, PARAGRAPH_BREAK, Paragraph, join_paragraphs
from trk.text.documents import Text

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
# YAML or TOML, told from a rule by the key on its first line.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*(?:\r\n?|\n)[\w\"'-]+ ?[:=].*?[\r\n]\1[ \t]*(?![^\r\n])", re.DOTALL
)
# GitHub's check boxes and alert labels, and footnote marks, which CommonMark leaves as text.
_LABEL = re.compile(r"\[(?:[ xX]|![A-Z]+)\]\s+|\[\^[^\]\s]{1,40}\]:\s*")
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\]")
# Markup between two runs is short. Not to look further keeps a failed search cheap.
MAX_SKIPPED = 200
# A run of prose, with its start and end in the text that it was parsed from.
Run = tuple[str, int, int]


class Origins:
    """Where each run of the prose came from."""

    def __init__(self) -> None:
        self.offsets: list[int] = []
        self.runs: list[Run] = []

    def __call__(self, start: int, end: int) -> tuple[int, int]:
        first, last = bisect_right(self.offsets, start) - 1, bisect_left(self.offsets, end) - 1
        text, last_start, last_end = self.runs[last]
        taken = end - self.offsets[last]
        # An entity is longer in the source than in the prose.
        stop = last_end if taken >= len(text) else last_start + taken
        return self.runs[first][1] + start - self.offsets[first], stop


def read_markdown(source: str) -> tuple[Text, Origins]:
    """Headings, paragraphs and list items, without markup, code blocks, tables or images."""
    if front := _FRONT_MATTER.match(source):
        source = re.sub(r"[^\r\n]", " ", front[0]) + source[front.end() :]
    source = source.replace("\0", "\ufffd")  # as the parser does
    lines = _LINE.findall(source)
    line_starts = [0, *accumulate(map(len, lines))]
    paragraphs, origins, offset = [], Origins(), 0
    tokens = _parser().parse(source)
    for number, (opening, inline) in enumerate(pairwise(tokens)):
        if opening.type not in ("paragraph_open", "heading_open") or inline.map is None:
            continue
        runs = [run for run in _runs(inline) if run[0]]
        if not any(text.strip() for text, _, _ in runs):
            continue
        in_source = _source_offsets(inline.content, lines, line_starts, inline.map[0])
        runs = [(text, in_source(start), in_source(end - 1) + 1) for text, start, end in runs]
        item = tokens[number - 1]
        if item.type == "list_item_open" and opening.type == "paragraph_open":
            mark = source.rfind(item.markup, 0, in_source(0))
            runs.insert(0, (BULLET, mark, mark + 1))
        for text, start, end in runs:
            origins.offsets.append(offset)
            origins.runs.append((text, start, end))
            offset += len(text)
        offset += len(PARAGRAPH_BREAK)
        prose = "".join([text for text, _, _ in runs])
        paragraphs.append(Paragraph(prose, opening.type == "heading_open"))
    return join_paragraphs(paragraphs), origins


def _runs(inline: Token) -> Iterator[Run]:
    """The parser keeps no offsets, so each run is sought from the end of the one before."""
    content = inline.content
    unwrapped = content.replace("\n", " ")  # as the parser gives a code span
    cursor = 0
    label = _LABEL.match(content)
    skipped = label.end() if label else 0
    for token in inline.children or []:
        if "end" in token.meta:
            cursor = token.meta["end"]
        elif token.type != "image":
            is_break = token.type in ("softbreak", "hardbreak")
            is_literal = token.type in ("text", "code_inline", "html_inline")
            spelled = "\n" if is_break else token.content if is_literal else token.markup
            within = unwrapped if token.type == "code_inline" else content
            start = within.find(spelled, cursor, cursor + len(spelled) + MAX_SKIPPED)
            start = cursor if start < 0 else start
            cursor = min(start + len(spelled), len(content))
            if is_break or (token.type == "html_inline" and spelled[:3].lower() == "<br"):
                yield " ", start, cursor
            elif token.type == "text":
                yield from _unlabelled(token.content, start, skipped)
            elif token.type in ("code_inline", "text_special"):
                yield token.content, start, cursor


def _unlabelled(text: str, start: int, skipped: int) -> Iterator[Run]:
    begin = max(skipped - start, 0)
    for mark in _FOOTNOTE_MARK.finditer(text, begin):
        yield text[begin : mark.start()], start + begin, start + mark.start()
        begin = mark.end()
    yield text[begin:], start + begin, start + len(text)


def _source_offsets(
    content: str, lines: list[str], line_starts: list[int], first: int
) -> Callable[[int], int]:
    """A block's content is its lines in the source, less their indents, `>` marks and bullets."""
    starts, shifts, start = [], [], 0
    for number, line in enumerate(content.split("\n"), min(first, len(lines) - 1)):
        number = min(number, len(lines) - 1)
        bare = line.lstrip()
        found = line_starts[number] + max(lines[number].rfind(bare), 0)
        starts.append(start)
        shifts.append(found - (start + len(line) - len(bare)))
        start += len(line) + 1
    return lambda offset: offset + shifts[bisect_right(starts, offset) - 1]


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
    for name in ("link", "image", "autolink"):
        parser.inline.ruler.at(name, _noting_end(getattr(rules_inline, name)))
    return parser


def _noting_end(rule: Callable[[Any, bool], bool]) -> Callable[[Any, bool], bool]:
    """Note where a link or an image ends, so that no run is sought inside its address."""

    def noting(state: Any, silent: bool) -> bool:
        matched = rule(state, silent)
        if matched and not silent:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting
