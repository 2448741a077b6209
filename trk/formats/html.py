"""The article of a web page, without its menus, comments, code blocks and tables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import lxml.html
from trafilatura import bare_extraction

from trk.errors import TrkError, one_line
from trk.formats.prose import Paragraph, join_paragraphs
from trk.text.documents import Text

# A table with header cells or no paragraphs holds data. Any other only lays out the page.
_DATA_TABLE = "//table[not(.//table) and (.//th or not(.//p or .//br))]"
_NOT_PROSE = f"//pre | //figcaption | //sup[.//a] | {_DATA_TABLE}"
_BLOCKS = {"body", "div", "head", "p", "quote", "list", "item", "table", "row", "cell", "main"}


def read_html(source: str, name: str) -> Text:
    if not source.strip():
        return Text("")
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        page = lxml.html.document_fromstring(source.encode(errors="replace"), parser)
        for element in page.xpath(_NOT_PROSE):
            element.drop_tree()
        article: Any = bare_extraction(page, include_comments=False)
        text = join_paragraphs(_paragraphs(article.body) if article else [])
    except Exception as error:  # lxml and trafilatura raise many kinds on broken markup
        raise TrkError(f"{name}: unreadable HTML ({one_line(error)}); try --from text") from error
    if not text.text:
        raise TrkError(
            f"{name}: no article in this page; if scripts fill it in, save it from a browser"
        )
    return text


def _paragraphs(block: Any) -> Iterator[Paragraph]:
    """Walk trafilatura's tree. Blocks nest, and two line breaks end a paragraph as well."""
    parts = [block.text or ""]
    for child in block:
        if child.tag in _BLOCKS or (child.tag == "lb" and parts[-2:] == [" ", ""]):
            yield _paragraph(parts, block)
            yield from _paragraphs(child)
            parts = []
        else:
            parts.append(" " if child.tag == "lb" else "".join(child.itertext()))
        parts.append(child.tail if child.tail and (child.tag != "lb" or child.tail.strip()) else "")
    yield _paragraph(parts, block)


def _paragraph(parts: list[str], block: Any) -> Paragraph:
    return Paragraph(" ".join("".join(parts).split()), block.tag == "head")
