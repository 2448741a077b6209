"""The visible runs of a Markdown paragraph, with their places in the source."""

# ruff: noqa: SIM905
from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from trk.formats.documents import prose

# Markup between two words is short. Not to look further keeps a failed search cheap.
MAX_SKIPPED = 200
MAX_ELEMENT_CHARACTERS = 5000

# What Pandoc, Obsidian, Hugo, Jekyll and Docusaurus add. The group that matches, if any, is shown.
_DIALECTS = re.compile(
    r"""(?=[!\[ {^=~])(?:
        !\[\[[^\[\]]++\]\]                                  # an embedded file
      | \[\[(?:[^\[\]|]*+\|)?(?P<page>[^\W\d][^\[\],]*+)\]\]  # a link to a page of a wiki
      | \[(?P<span>[^\[\]]++)\]\{[.\#][^{}]*+\}
      | [ ]?\{(?::[ ]?[\w.\#]|[.\#][^\W\d])[^{}]*+\}        # attributes, such as {#id}
      | (?:\{\{[<%][^{}]*+\}\} | \{%[^{}]*+\})[ ]?          # a template's tags
      | \[\^[^\[\]\s]++\]                                  # the mark of a missing note
      | \^\[(?P<note>[^\[\]]++)\]
      | (?<![\w=])==(?P<marked>[^\s=][^=]*+)(?<!\s)==(?![\w=])
      | (?<=\w)\^(?P<raised>[-+−]?\w++)\^(?!\w)
      | (?<=\w)~(?P<lowered>\w++)~
    )""",
    re.VERBOSE,
)
_DIALECT_SIGN = re.compile(r"[\[{^=~]")
# A line's end is a space, except before a speaker's label, which must open its line.
_LABEL = re.compile(r"[ *_]*+[^\W\d_a-z][\w .'-]{0,30}+[*_]*+:[*_]*+ ")
_HTML_TAG = re.compile(r"</?\w*")
_UNREAD_TAGS = ("del", "s", "strike", "script", "style", "rt", "rp")
_BREAKING_TAGS = ("<br", "<p", "<li", "<div", "<hr")
_HTML_NAMES = set(
    """a b big center code dd details dl dt em font i img kbd ol pre q small span strong summary
    table td th tr tt u ul wbr""".split()
)

# What the parser found: its kind, its content, and its start and end in the source.
Event = tuple[str, Any, int, int]
# A run of prose, with its start and end in the source.
Run = tuple[str, int, int]


def visible_runs(events: list[Event], source: str) -> list[Run]:
    """Struck text and images go, and raised text is spelled so."""
    runs: list[Run] = []
    opened, before = "", ""  # the tag whose text is not read as it stands
    unread_until = 0
    for kind, content, start, end in events:
        if start < unread_until:
            continue
        if kind == "Image" or (kind == "Strikethrough" and source.startswith("~~", start)):
            unread_until = end
        elif kind == "InlineHtml":
            name = _HTML_TAG.match(content.lower())[0]  # type: ignore[index]
            if name == f"</{opened}":
                opened = ""
            elif opened:
                continue
            elif name[1:] in (*_UNREAD_TAGS, "sup", "sub"):
                # A tag that is never closed is a placeholder, as in "file<s>".
                opened = name[1:] * _is_closed(name[1:], source, end)
            elif name in _BREAKING_TAGS:
                runs.append((before := " ", start, end))
            elif _is_placeholder(content, source, end):
                runs.append((before := content, start, end))
        elif opened not in _UNREAD_TAGS:
            for text, left, right in _spelled(kind, content, source, start, end):
                if opened:
                    text = (prose.superscript if opened == "sup" else prose.subscript)(text, before)
                if text[:1] == " " and before[-1:] in " ":  # around what was left out
                    text, left = text[1:], left + 1
                if text:
                    runs.append((before := text, left, right))
    return runs


def _spelled(kind: str, content: Any, source: str, start: int, end: int) -> list[Run]:
    if kind == "Text":
        is_plain = len(content) != end - start or not _DIALECT_SIGN.search(content)
        return [(content, start, end)] if is_plain else list(_without_dialects(content, start))
    if kind in ("SoftBreak", "HardBreak"):
        return [("\n" if _LABEL.match(source, end) else " ", start, end)]
    if kind == "Code":
        found = source.find(content, start, end)
        if found < 0:  # it runs over the end of a line
            return aligned(content, source[start:end], start)
        return [(content, found, found + len(content))]
    if kind == "InlineMath" or (kind == "DisplayMath" and source[start - 1 : start] == " "):
        return [(re.sub(r"[\r\n]", " ", source[start:end]), start, end)]
    return []


def aligned(text: str, source: str, offset: int) -> list[Run]:
    """Each word and sign of `text`, sought in turn in a `source` that begins at `offset`."""
    runs, cursor = [], 0
    for part in re.findall(r"\w+|\W", text):
        while source[cursor : cursor + 1].isspace() and not part.isspace():
            cursor += 1
        reach = cursor + len(part) + MAX_SKIPPED * part.isalnum()
        found = max(cursor, source.find(part, cursor, reach))
        cursor = found + len(part) * source.startswith(part, found)
        runs.append((part, offset + found, offset + max(cursor, found + 1)))
    return runs


def _is_closed(name: str, source: str, start: int) -> bool:
    """Whether an element ends within its paragraph."""
    return (
        f"</{name}" in source[start : start + MAX_ELEMENT_CHARACTERS].partition("\n\n")[0].lower()
    )


def _is_placeholder(tag: str, source: str, end: int) -> bool:
    """Whether this only looks like a tag, as in "List<String>" or "give <name> a value"."""
    name = tag[1:-1].lower()
    is_unknown = name.replace("-", "").isalpha() and name not in _HTML_NAMES
    return is_unknown and not _is_closed(name, source, end)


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
