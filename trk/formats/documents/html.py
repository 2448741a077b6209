"""The article of a web page, without its menus, comments, code blocks and tables."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import Any

import lxml.etree
import lxml.html

from trk.errors import TrkError, one_line
from trk.formats.documents.prose import BULLET, Paragraph, join_paragraphs
from trk.text.documents import Text

with warnings.catch_warnings(action="ignore"):  # urllib3 warns of a proxy feature that it lacks
    from trafilatura import bare_extraction

# A table with header cells or no paragraphs holds data. Any other only lays out the page.
_DATA_TABLE = "//table[not(.//table) and (.//th or not(.//p or .//br))]"
_NOTE_MARKS = "//sup[.//a] | //a[starts-with(@href, '#') and (.='#' or .='¶')]"
_NOT_PROSE = ("//pre", "//figcaption", _NOTE_MARKS, _DATA_TABLE)
_MAIN_PART = "(//main | //*[(@id | @class | @role)[starts-with(., 'main')]])[1]"
_BLOCKS = {"body", "div", "head", "p", "quote", "list", "item", "main"}


def read_html(source: str, name: str) -> Text:
    if not source.strip():
        return Text("")
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        page = lxml.html.document_fromstring(source.encode(errors="replace"), parser)
        _simplify(page)
        article: Any = bare_extraction(page, include_comments=False)
        text = join_paragraphs(_paragraphs(article.body) if article else [])
    except Exception as error:  # lxml and trafilatura raise many kinds on broken markup
        raise TrkError(f"{name}: unreadable HTML ({one_line(error)}); try --from text") from error
    if not text.text:
        raise TrkError(
            f"{name}: no article in this page; if scripts fill it in, save it from a browser"
        )
    return text


def _simplify(page: Any) -> None:
    """Remove what is not prose, and what makes trafilatura lose some that is."""
    for path in _NOT_PROSE:
        for element in page.xpath(path):
            element.drop_tree()
    for element in page.iter("table", "tbody", "tr", "td"):
        element.tag = "div"
    lxml.etree.strip_tags(page, "code")
    # Outside a main part, it keeps no heading and no list.
    if (body := page.find("body")) is not None and not page.xpath(_MAIN_PART):
        page.append(lxml.html.Element("body"))
        page[-1].append(body)
        body.tag = "main"


def _paragraphs(block: Any, bullet: str = "") -> Iterator[Paragraph]:
    """Walk trafilatura's tree, in which blocks nest."""
    bullet = BULLET if block.tag == "item" else bullet
    for part in _parts(block):
        if isinstance(part, str):
            text = " ".join(part.split())
            found = [Paragraph(bullet + text, block.tag == "head")] if text else []
        else:
            found = list(_paragraphs(part, bullet))
        yield from found
        bullet = "" if found else bullet


def _parts(block: Any) -> Iterator[Any]:
    """The runs of text in a block, and the blocks between them."""
    run = [block.text or ""]
    for child in block:
        tail = child.tail or ""
        if child.tag in _BLOCKS or (child.tag == "lb" and not tail.lstrip()[:1].islower()):
            yield from ("".join(run), child)
            run = []
        else:
            run.append(" " if child.tag == "lb" else "".join(child.itertext()))
        run.append(tail)
    yield "".join(run)
