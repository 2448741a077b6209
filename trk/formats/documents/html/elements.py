"""Parses HTML, and knows what is not read as it stands: hidden text, notes' marks and MathML."""

# ruff: noqa: SIM905
from __future__ import annotations

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from trk.formats.documents import prose

# Browsers stop nesting at about this depth too. The parser's time is quadratic in it.
MAX_DEPTH = 256
_NESTING_TAG = re.compile(
    r"<(/?)(div|span|font|[biu]|em|strong|small|big|blockquote|[uod]l|center|section|article)(?=[\s>])",
    re.IGNORECASE,
)
# XHTML closes any tag so, but HTML would read the rest of the page as a <title/>'s text.
_EMPTY_TEXT_ELEMENT = re.compile(r"<(title|script|style|textarea|iframe)\b([^<>]*)/>")
_SHADOW_ROOT = re.compile(r"<template(?=\s+shadowroot)")
_UNREAD_TAGS = {
    *"script style template title svg canvas iframe video audio noembed noframes".split(),
    *"select textarea datalist del s strike rt rp annotation annotation-xml".split(),
}
_UNREAD_CLASS = re.compile(
    r"(?:^|\s)(?:sr-only|visually-?hidden|screen-reader-text|headerlink|mw-editsection|katex-html"
    r"|pagenum|noteref|footnote-ref(?:erence)?|footnote-back(?:ref)?|pagebreak)(?!\S)"
)


def parse_html(source: str) -> LexborHTMLParser:
    source = _SHADOW_ROOT.sub("<span", _EMPTY_TEXT_ELEMENT.sub(r"<\1\2></\1>", source))
    if source.count("<") - 2 * source.count("</") > 8 * MAX_DEPTH:  # many are never closed
        source = _flattened(source)
    return LexborHTMLParser(source, scripting=True)


def _flattened(source: str) -> str:
    """Past the greatest depth, an element closes the last one of its kind."""
    depths: Counter[str] = Counter()

    def capped(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if not tag[1] and depths[name] == MAX_DEPTH:
            return f"</{name}>{tag[0]}"
        depths[name] = max(depths[name] + (-1 if tag[1] else 1), 0)
        return tag[0]

    return _NESTING_TAG.sub(capped, source)


def is_unread(node: LexborNode, attributes: dict[str, str | None], styled_as: str) -> bool:
    """Whether an element is hidden, deleted or no part of the text."""
    if node.tag in ("html", "body"):  # hidden only until the page has loaded
        return False
    if node.tag in _UNREAD_TAGS:
        return True
    if styled_as == "del":
        return not (node.tag == "span" and node.css_matches("math"))  # drawn by an image
    if not attributes:
        return False
    if attributes.get("hidden", "until-found") != "until-found":
        return True
    return bool(_UNREAD_CLASS.search(f"{attributes.get('class')} {attributes.get('epub:type')}"))


def is_note_mark(link: LexborNode) -> bool:
    """Whether this links to a note, back from one, or to its own heading."""
    if "#" not in (link.attributes.get("href") or ""):
        return False
    text = link.text().strip()
    is_bracketed = text[:1] + text[-1:] == "[]" and text[1:-1].isdigit()
    is_raised = len(text) <= 3 and link.css_matches("sup")
    return is_bracketed or is_raised or not text.strip("#¶↩↑^*†🔗\ufe0e\ufe0f")


def formula(node: LexborNode, depth: int = 0) -> str:
    """MathML on one line."""
    children = [child for child in node.iter() if child.tag not in _UNREAD_TAGS]
    if not children or depth > 50:
        return node.text(strip=True)
    first, *rest = parts = [formula(child, depth + 1) for child in children]
    if node.tag == "mfrac":
        return "/".join(part if part.isalnum() else f"({part})" for part in parts)
    if node.tag in ("msup", "msubsup") and rest:
        base = "".join(parts[:-1])
        return base + prose.superscript(rest[-1], base[-1:])
    return "√" * (node.tag == "msqrt") + first + "".join(rest)
