"""Asks trafilatura where a page's article is.

The text that trafilatura returns lacks words and whole parts, and takes quadratic time. So it sees
only an outline of the page, in which each paragraph is plain text that begins with its number.
"""

# ruff: noqa: SIM905
from __future__ import annotations

import re
import warnings
from typing import Any

from lxml.html import Element

from trk.formats.documents.html.blocks import Block, Box

with warnings.catch_warnings(action="ignore"):  # urllib3 warns of a proxy feature that it lacks
    from trafilatura import bare_extraction

# The outline shows the longest paragraphs and the start of each, so its time has a bound.
MAX_PARAGRAPHS = 500
MAX_CHARACTERS = 1000
MAX_DEPTH = 60

_KEPT_TAGS = set("body div main article section nav aside footer header p blockquote".split())
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def pick_article(blocks: list[Block]) -> set[Block]:
    longest = set(sorted(blocks, key=lambda block: -block.unlinked)[:MAX_PARAGRAPHS])
    shown = [block for block in blocks if block in longest]
    article: Any = bare_extraction(_outline(shown), include_comments=False)
    numbers = re.findall(r"⟦(\d+)⟧", "".join(article.body.itertext())) if article else []
    return {shown[int(number)] for number in numbers}


def _outline(blocks: list[Block]) -> Any:
    page = Element("html")
    elements: dict[Box | None, tuple[Any, int]] = {}
    for number, block in enumerate(blocks):
        new = block.box.lineage(known=elements)
        parent, depth = elements.get(new[0].parent if new else block.box, (page, 0))
        for box in new:
            if (
                depth < MAX_DEPTH
                and parent.tag != "p"
                and (box.attributes or box.tag in _KEPT_TAGS)
            ):
                parent.append(parent := _element(box))
                depth += 1
            elements[box] = parent, depth
        tag = "a" if block.is_menu_entry else "h2" if block.level else "span"
        parent.append(paragraph := Element(tag))
        text = _NOT_XML.sub(" ", block.text[:MAX_CHARACTERS]).replace("⟦", "[")
        paragraph.text = f"⟦{number}⟧ {text} "
    return page


def _element(box: Box) -> Any:
    element = Element(box.tag if box.tag in _KEPT_TAGS else "div")
    for name in ("id", "class", "role", "itemprop"):
        element.set(name, _NOT_XML.sub(" ", box.attributes.get(name) or ""))
    return element
