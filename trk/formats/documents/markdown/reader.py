"""The prose of a Markdown file, and the way back from it to the source."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from markdown_it.token import Token

from trk.errors import TrkError
from trk.formats.documents import prose
from trk.formats.documents.markdown.inline import (
    MAX_NESTING,
    MAX_SKIPPED,
    Run,
    markdown_parser,
    seek,
    visible_runs,
)
from trk.text.documents import Text

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_TOML_FENCE = re.compile(r"(?<![^\r\n])\+\+\+")
_METADATA_LINE = re.compile(r"(?:[\w\"'$.-]+(?: \w+){0,2} *(?:=|:(?!\S))|[-#\[\]{}])")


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


def read_markdown(source: str) -> Text:
    """Headings, paragraphs and list items, without markup, code, data or images."""
    source = source.replace("\0", " ").replace("\u00a0", " ")  # as after the # of a heading
    if source.startswith("+++"):
        source = _TOML_FENCE.sub("---", source, count=2)
    paragraphs, origins, offset = [], Origins(), 0
    for runs, is_heading in _Source(source).paragraphs(source):
        runs = [run for run in runs if run[0]]
        if (text := "".join([run[0] for run in runs])).removeprefix(prose.BULLET).strip():
            paragraphs.append(prose.Paragraph(text, is_heading))
            for run in runs:
                origins.offsets.append(offset)
                origins.runs.append(run)
                offset += len(run[0])
            offset += len(prose.PARAGRAPH_BREAK)
    return prose.join_paragraphs(paragraphs)._replace(origin=origins)


class _Source:
    def __init__(self, source: str) -> None:
        self.source = source
        self.lines = _LINE.findall(source)
        self.line_starts = [0, *accumulate(map(len, self.lines))]

    def paragraphs(
        self, markdown: str, first_line: int = 0, depth: int = 0
    ) -> Iterator[tuple[list[Run], bool]]:
        """Each paragraph's runs in the source, and whether it is a heading."""
        notes: dict[str, Any] = {}  # the parser's, of links and footnotes
        tokens = markdown_parser().parse(markdown, notes)
        if tokens and tokens[0].type == "front_matter" and not _is_metadata(tokens[0].content):
            tokens = markdown_parser().parse(
                markdown.replace("---", "** *", 1), notes
            )  # a plain rule
        for number, token in enumerate(tokens):
            if token.level + depth >= MAX_NESTING - 1:
                raise TrkError(
                    f"nested too deeply, at about {MAX_NESTING // 2} levels; try --from text"
                )
            start, end = (first_line + line for line in token.map or (0, 0))
            if token.type == "inline" and token.content:
                yield from self._inline(tokens[max(number - 2, 0) : number + 1], start, notes)
            elif token.type == "html_block":
                yield from self._html(token.content, start, end)
            elif token.type == "code_block" and prose.preformatted_prose(token.content):
                yield from self.paragraphs(token.content, start, depth + 10)  # merely indented

    def _inline(
        self, tokens: list[Token], line: int, notes: dict[str, Any]
    ) -> Iterator[tuple[list[Run], bool]]:
        *_, opening, inline = tokens
        runs = [run for run in visible_runs(inline.content, notes) if run[0]]
        text = "".join([run[0] for run in runs])
        is_aside = opening.tag in ("th", "td") or tokens[0].type.startswith("footnote_reference")
        is_data = is_aside and not (prose.is_prose(text) or prose.is_clause(text))
        if opening.type.endswith("title_open") or is_data:
            return
        in_source = self._offsets(inline.content, line)
        runs = [(text, in_source(start), in_source(end - 1) + 1) for text, start, end in runs]
        if tokens[0].type == "list_item_open" and opening.type == "paragraph_open":
            mark = self.source.rfind(tokens[0].markup, 0, in_source(0))
            runs.insert(0, (prose.BULLET, mark, mark + 1))
        # A rule right under a sentence makes a heading that nobody meant.
        is_underlined = opening.markup == "-" and text.endswith(".") and prose.is_prose(text)
        yield runs, opening.type == "heading_open" and not is_underlined

    def _html(self, html: str, first: int, last: int) -> Iterator[tuple[list[Run], bool]]:
        from trk.formats.documents.html.blocks import paragraphs_of
        from trk.formats.documents.html.walker import find_blocks

        start, end = self.line_starts[first], self.line_starts[min(last, len(self.lines))]
        untagged = re.sub(r"<[^<>]*>", lambda tag: " " * len(tag[0]), self.source[start:end])
        cursor = 0
        blocks = [block for block in find_blocks(html) if block.unlinked and not block.is_data]
        for paragraph in paragraphs_of(blocks):
            runs = []
            for part in re.findall(r"\w+|\W", paragraph.text):
                while untagged[cursor : cursor + 1].isspace() and not part.isspace():
                    cursor += 1
                found = seek(part, untagged, cursor, skipped=MAX_SKIPPED * part.isalnum())
                cursor = found + len(part) * untagged.startswith(part, found)
                runs.append((part, start + found, start + max(cursor, found + 1)))
            yield runs, paragraph.is_heading

    def _offsets(self, content: str, first: int) -> Callable[[int], int]:
        """A block's content is its lines in the source, less indents, `>` marks and bullets."""
        starts, shifts, start = [], [], 0
        for number, line in enumerate(content.split("\n"), first):
            number = min(number, len(self.lines) - 1)
            bare = line.lstrip()
            found = self.line_starts[number] + max(self.lines[number].rfind(bare), 0)
            starts.append(start)
            shifts.append(found - (start + len(line) - len(bare)))
            start += len(line) + 1
        return lambda offset: offset + shifts[bisect_right(starts, offset) - 1]


def _is_metadata(front: str) -> bool:
    """Whether this is YAML or TOML, and not prose between two rules, such as "Note: We shut."."""
    lines = [line for line in front.split("\n") if line[:1].strip()]
    keyed = [line for line in lines if line[0] not in "-#"]
    is_keyed = all(map(_METADATA_LINE.match, lines))
    return is_keyed and not all(line[0].isupper() and prose.is_prose(line) for line in keyed)
