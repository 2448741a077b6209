"""Word documents, as they read with all tracked changes accepted.

The package is opened directly, for python-docx refuses Strict Open XML, macros and dead links.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from typing import Any
from zipfile import ZipFile

from trk.errors import TrkError
from trk.formats.documents import archive
from trk.formats.documents.archive import Markup, attributes_of, local_name
from trk.text.documents import Text

# Fallback repeats its sibling for older programs, and rt is the reading above a character.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "tblPr", "tcPr"}
_MARKUP = {
    "tbl": Markup(("table",)),
    "tr": Markup(("tr",)),
    "tc": Markup(("td",)),
    "br": Markup(("br",)),
    "cr": Markup(("br",)),
    "tab": Markup(text=" "),
    "ptab": Markup(text=" "),
    "noBreakHyphen": Markup(text="-"),
    "sup": Markup(("sup",)),  # in a formula
    "den": Markup(text="/"),
}
# Word keeps the names of its own styles in English, whatever its language.
_HEADING_STYLE = re.compile(r"title|heading ?\d")
_UNREAD_STYLE = re.compile(r"toc .*|index \d|table of \w+|(?:\w+ )?caption|source code")
_PREFORMATTED_STYLE = re.compile(r".*preformatted.*|code(?: block)?")
_OFF = ("0", "false", "off")


def read_docx(data: bytes) -> Text:
    package = archive.open_archive(data)
    main = _related_parts(package, "")["officeDocument"]
    related = _related_parts(package, main)
    parts = {
        kind: archive.parse_xml(package.read(related[kind]))
        for kind in ("styles", "footnotes", "endnotes")
        if related.get(kind) in package.namelist()
    }
    styles = parts.pop("styles", None)
    translate = _WordTranslator([] if styles is None else styles.iter("{*}style"))
    body = archive.parse_xml(package.read(main)).find("{*}body")
    if body is None:
        raise TrkError("not a Word document; give it the extension of its format")
    boxes = body.iter("{*}txbxContent")
    archive.move_after_paragraph(
        box for box in boxes if not list(box.iterancestors("{*}Fallback", "{*}del"))
    )
    paragraphs = archive.xml_paragraphs(body, translate)
    for notes in parts.values():
        paragraphs += archive.only_prose(archive.xml_paragraphs(notes, translate))
    return archive.document_of(paragraphs)


def _related_parts(package: ZipFile, part: str) -> dict[str, str]:
    """The files that a part links to, by their kind. The part "" is the package itself."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if part and listing not in package.namelist():
        return {}
    return {
        posixpath.basename(link.get("Type", "")): posixpath.normpath(
            posixpath.join(folder, link.get("Target", ""))
        ).lstrip("/")
        for link in archive.parse_xml(package.read(listing)).iter("{*}Relationship")
    }


class _WordTranslator:
    def __init__(self, styles: Iterable[Any]) -> None:
        self.styles = {attributes_of(s).get("styleId"): s for s in styles}
        self.style = cache(self._style)
        self.paragraph: dict[str, str] = {}

    def __call__(self, element: Any, name: str) -> Markup | None:
        if name == "t":
            # Word shows this character. Its own optional hyphen is an element.
            return Markup(text=(element.text or "").replace("\u00ad", "-"))
        if name == "r":
            own = _properties(element.find("{*}rPr"))
            return _run(self.paragraph | self.style(own.get("rStyle")) | own)
        if name == "p":
            own = _properties(element.find("{*}pPr"))
            self.paragraph = self.style(own.get("pStyle")) | own
            return _paragraph(self.paragraph)
        return None if name in _LEFT_OUT else _MARKUP.get(name, Markup())

    def _style(self, identifier: str | None, depth: int = 0) -> dict[str, str]:
        """Its properties, with those that it inherits."""
        if (style := self.styles.get(identifier)) is None or depth > 20:
            return {"name": identifier} if identifier else {}
        own = _properties(style) | _properties(style.find("{*}pPr"))
        own |= _properties(style.find("{*}rPr"))
        return self._style(own.get("basedOn"), depth + 1) | own


def _properties(parent: Any) -> dict[str, str]:
    if parent is None:
        return {}
    children = [*parent.iterchildren("{*}*"), *parent.iterfind("{*}numPr/{*}numId")]
    return {local_name(child.tag): attributes_of(child).get("val", "1") for child in children}


def _paragraph(properties: dict[str, str]) -> Markup | None:
    style = properties.get("name", "").lower()
    if _UNREAD_STYLE.fullmatch(style):
        return None
    if _HEADING_STYLE.fullmatch(style) or properties.get("outlineLvl", "9") != "9":
        return Markup(("h2",))
    if _PREFORMATTED_STYLE.fullmatch(style):
        return Markup(("pre",))
    return Markup(("li",) if properties.get("numId", "0") != "0" else ("p",))


def _run(properties: dict[str, str]) -> Markup | None:
    if any(properties.get(name, "0") not in _OFF for name in ("strike", "dstrike", "vanish")):
        return None
    tags = ("b",) * (properties.get("b", "0") not in _OFF)
    position = properties.get("vertAlign", "baseline")[:3]
    return Markup(tags + (position,) * (position in ("sup", "sub")))
