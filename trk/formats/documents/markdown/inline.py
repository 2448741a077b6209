"""The Markdown parser, and the visible runs of a paragraph with their places in it."""

# ruff: noqa: SIM905
from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token
from mdit_py_plugins import admon, container, deflist, dollarmath, footnote, front_matter

from trk.formats.documents import prose

# The parser skips what is nested deeper. A list and its item count as two.
MAX_NESTING = 100
# The parser's time is quadratic in a paragraph's length, so it gets pieces of about this size.
PIECE_CHARACTERS = 5000
# Markup between two runs is short. Not to look further keeps a failed search cheap.
MAX_SKIPPED = 200

_PIECE = re.compile(
    rf".{{{PIECE_CHARACTERS}}}(?:.{{0,{PIECE_CHARACTERS}}}?\w\. |\S*\s*)|.+", re.DOTALL
)
_MARKUP_SIGN = re.compile(r"[\\`*_~\[<&{^=]| \n|\n\s")
# What Pandoc, Obsidian, Hugo, Jekyll and Docusaurus add. The group that matches, if any, is shown.
_DIALECTS = re.compile(
    r"""(?<!\\)(?:
        !\[\[[^\[\]]++\]\]                                  # an embedded file
      | \[\[(?:[^\[\]|]*+\|)?(?P<page>[^\W\d][^\[\],]*+)\]\]  # a link to a page of a wiki
      | \[(?P<span>[^\[\]]++)\]\{[.\#][^{}]*+\}
      | [ ]?\{(?::[ ]?[\w.\#]|[.\#][^\W\d])[^{}]*+\}        # attributes, such as {#id}
      | (?:\{\{[<%][^{}]*+\}\} | \{%[^{}]*+\})[ ]?          # a template's tags
      | \^\[(?P<note>[^\[\]]++)\]
      | (?<![\w=])==(?P<marked>[^\s=][^=]*+)(?<!\s)==(?![\w=])
      | (?<=\w)\^(?P<raised>[-+−]?\w++)\^(?!\w)
      | (?<=\w)~(?P<lowered>\w++)~
    )""",
    re.VERBOSE,
)
# A line's end is a space, except before a speaker's label, which must open its line.
_WRAP = re.compile(r"(?!\n[ *_]*+[^\W\d_a-z][\w .'-]{0,30}+[*_]*+:[*_]*+[ ])\n")
_HTML_NAMES = {*block_names, *"a b i u q em strong span code kbd tt font small img wbr pre".split()}
_HTML_TAG = re.compile(r"</?\w*")
_UNREAD_TAGS = ("del", "s", "strike", "script", "style", "rt", "rp")
# A run of prose, with its start and end in the text that it was parsed from.
Run = tuple[str, int, int]


def visible_runs(content: str, notes: dict[str, Any]) -> Iterator[Run]:
    """Struck text goes, and raised text is spelled so. `notes` are the parser's, of links."""
    if not _MARKUP_SIGN.search(content):  # most paragraphs, and the parser is slow
        yield _WRAP.sub(" ", content), 0, len(content)
        return
    opened, before = "", ""  # the tag whose text is not read as it stands
    for token, start, end in _placed_tokens(content, notes):
        tag = _HTML_TAG.match(token.content.lower()) if token.type == "html_inline" else None
        name = tag[0] if tag else {"s_open": "<s", "s_close": "</s"}.get(token.type, "")
        text = token.content * (token.type in ("text", "code_inline", "text_special"))
        if name == f"</{opened}":
            opened = ""
        elif not opened and name[1:] in (*_UNREAD_TAGS, "sup", "sub"):
            # A tag that is never closed is a placeholder, as in "file<s>".
            is_closed = not tag or f"</{name[1:]}" in content[end : end + PIECE_CHARACTERS].lower()
            opened = name[1:] * is_closed
        elif opened == "sup":
            text = prose.superscript(text, before)
        elif opened == "sub":
            text = prose.subscript(text, before)
        elif opened:
            continue
        elif token.type in ("softbreak", "hardbreak"):
            text = "\n" if content[start:end] == "\n" and not _WRAP.match(content, start) else " "
        elif name in ("<br", "<p", "<li", "<div", "<hr"):
            text = " "
        elif tag and _is_placeholder(token.content, content, end):
            text = token.content
        if before.endswith(" ") and text.startswith(" "):  # around what was left out
            text, start = text[1:], start + 1
        if token.type == "text" and not opened and _DIALECTS.search(text):
            yield from _without_dialects(text, start)
        elif text:
            yield text, start, end
        before = text or before


def _is_placeholder(tag: str, content: str, end: int) -> bool:
    """Whether this only looks like a tag, as in "List<String>" or "give <name> a value"."""
    name = tag[1:-1].lower()
    is_unknown = name.replace("-", "").isalpha() and name not in _HTML_NAMES
    return is_unknown and f"</{name}" not in content[end : end + PIECE_CHARACTERS].lower()


def _without_dialects(text: str, start: int) -> Iterator[Run]:
    """The parser leaves the markup that it does not know in its runs of plain text."""
    cursor = 0
    for found in _DIALECTS.finditer(text):
        yield text[cursor : found.start()], start + cursor, start + found.start()
        if name := found.lastgroup:
            shown, before = found[name], text[max(found.start() - 4, 0) : found.start()]
            if name in ("raised", "lowered"):
                shown = (prose.superscript if name == "raised" else prose.subscript)(shown, before)
            is_note = name == "note"
            yield " (" * is_note, start + found.start(), start + found.start(name)
            yield shown, start + found.start(name), start + found.end(name)
            yield ")" * is_note, start + found.end(name), start + found.end()
        cursor = found.end()
    yield text[cursor:], start + cursor, start + len(text)


def _placed_tokens(content: str, notes: dict[str, Any]) -> Iterator[tuple[Token, int, int]]:
    """The parser keeps no offsets, so each token is sought from the end of the one before."""
    unwrapped = content.replace("\n", " ")  # as the parser gives a code span
    for piece in _PIECE.finditer(content):
        cursor = piece.start()
        for token in markdown_parser().inline.parse(piece[0], markdown_parser(), notes, []):
            if "end" in token.meta:
                cursor = piece.start() + token.meta["end"]
            elif token.type != "image":
                is_break = token.type in ("softbreak", "hardbreak")
                is_literal = token.type in ("text", "code_inline", "html_inline")
                spelled = "\n" if is_break else token.content if is_literal else token.markup
                if token.type == "footnote_ref":
                    spelled = f"[^{token.meta['label']}]"
                start = seek(spelled, unwrapped if token.type == "code_inline" else content, cursor)
                cursor = min(start + len(spelled), len(content))
                yield token, start, cursor


def seek(part: str, text: str, cursor: int, skipped: int = MAX_SKIPPED) -> int:
    return max(cursor, text.find(part, cursor, cursor + len(part) + skipped))


@cache
def markdown_parser() -> MarkdownIt:
    options = {"maxNesting": MAX_NESTING, "tasklists": True, "alerts": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.use(front_matter.front_matter_plugin).use(deflist.deflist_plugin)
    parser.use(footnote.footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(admon.admon_plugin).use(container.container_plugin, "", validate=lambda *_: True)
    parser.use(dollarmath.dollarmath_plugin, allow_blank_lines=False)
    parser.disable(["inline", "text_join", "math_inline"])
    parser.normalizeLink = str  # type: ignore[assignment,method-assign]  # no address is used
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
