"""E-books: the chapters in reading order, without the cover and the table of contents."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from trk.errors import TrkError
from trk.formats.documents import archive
from trk.formats.documents.html.blocks import Block, Box, paragraphs_of
from trk.formats.documents.html.boilerplate import is_marked_boilerplate
from trk.formats.documents.html.charset import declared_encoding
from trk.formats.documents.html.styles import class_rules
from trk.formats.documents.html.walker import find_blocks
from trk.formats.sources import decode
from trk.text.documents import Text

# XHTML closes any tag so, but HTML would read the rest of the chapter as a <title/>'s text.
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([\w:]++)([^<>]*)/>")
_UNREAD_TYPES = {"cover", "toc", "landmarks", "page-list", "loi", "lot"}
_UNREAD_TYPES |= {"copyright-page", "imprint", "colophon", "caption"}


def read_epub(data: bytes) -> Text:
    package = archive.open_archive(data)
    chapters = dict.fromkeys(_chapters(package))
    if "META-INF/encryption.xml" in package.namelist():  # it may list no more than fonts
        locks = archive.parse_xml(package.read("META-INF/encryption.xml"))
        if any(unquote(lock.get("URI", "")) in chapters for lock in locks.iter("{*}*")):
            raise TrkError("the book is encrypted (DRM); get a copy without it")
    sheets = [package.read(name) for name in package.namelist() if name.endswith(".css")]
    styles = class_rules(b"".join(sheets).decode("latin-1"))
    return archive.document_of(
        paragraph
        for name in chapters
        for paragraph in paragraphs_of(_blocks(package.read(name), styles))
    )


def _chapters(package: ZipFile) -> Iterator[str]:
    container = archive.parse_xml(package.read("META-INF/container.xml"))
    path = container.find(".//{*}rootfile").get("full-path")
    book = archive.parse_xml(package.read(path))
    items = {item.get("id"): item for item in book.iter("{*}item")}
    for entry in book.iter("{*}itemref"):
        item = items.get(entry.get("idref"), {})
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split():
            name = posixpath.join(posixpath.dirname(path), unquote(item.get("href")))
            yield posixpath.normpath(name)


def _blocks(chapter: bytes, styles: dict[str, str]) -> Iterator[Block]:
    source = decode(chapter, encoding=declared_encoding(chapter)) if chapter else ""
    is_unread: dict[Box | None, bool] = {}
    for block in find_blocks(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", source), styles):
        for box in block.box.lineage(known=is_unread):
            types = f"{box.attributes.get('epub:type')} {box.attributes.get('class')}".split()
            # A book's <header> holds a chapter's title, and its <aside> is part of the text.
            is_marked = box.tag not in ("header", "aside") and is_marked_boilerplate(box)
            is_unread[box] = (
                is_unread.get(box.parent) or is_marked or bool(_UNREAD_TYPES & {*types})
            )
        if not (is_unread[block.box] or block.is_data or block.is_menu_entry):
            yield block
