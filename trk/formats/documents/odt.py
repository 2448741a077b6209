"""OpenDocument texts, as they read with all tracked changes accepted."""

# ruff: noqa: SIM905
from __future__ import annotations

import posixpath
from functools import cache
from typing import Any
from zipfile import ZipFile

from trk.errors import TrkError
from trk.formats.documents import archive
from trk.formats.documents.archive import Markup, attributes_of
from trk.formats.documents.html.walker import find_blocks
from trk.text.documents import Text

_LEFT_OUT = set(
    """tracked-changes annotation note ruby-text number title desc binary-data forms
    table-of-content alphabetical-index illustration-index table-index hidden-text script""".split()
)
_MARKUP = {
    "list-item": Markup(("ul", "li")),
    "table": Markup(("table",)),
    "table-row": Markup(("tr",)),
    "table-cell": Markup(("td",)),
    "line-break": Markup(("br",)),
    "s": Markup(text=" "),
    "tab": Markup(text=" "),
}
_UNREAD_STYLES = {"Caption", "TableCaption", "FigureCaption", "Source_20_Code"}


def read_odt(data: bytes) -> Text:
    package = archive.open_archive(data)
    names = set(package.namelist())
    manifest = "META-INF/manifest.xml"
    if "encrypted-package" in names or (
        manifest in names and b"encryption-data" in package.read(manifest)
    ):
        raise TrkError(archive.ENCRYPTED)
    parts = [*names & {"styles.xml"}, "content.xml"]
    roots = [archive.parse_xml(package.read(name)) for name in parts]
    translate = _OpenTextTranslator(
        package, [style for root in roots for style in root.iter("{*}style")]
    )
    body = roots[-1].find("{*}body")
    for changes in body.findall(".//{*}tracked-changes"):
        changes.clear()
    archive.move_after_paragraph(body.iter("{*}text-box"))
    paragraphs = archive.xml_paragraphs(body, translate, loose_text=True)
    for note in body.iter("{*}note-body"):
        paragraphs += archive.only_prose(archive.xml_paragraphs(note, translate, loose_text=True))
    return archive.document_of(paragraphs)


class _OpenTextTranslator:
    def __init__(self, package: ZipFile, styles: list[Any]) -> None:
        self.package = package
        self.styles = {attributes_of(style).get("name"): style for style in styles}
        self.style = cache(self._style)

    def __call__(self, element: Any, name: str) -> Markup | None:
        if name == "object":
            return Markup(text=self._formula(attributes_of(element).get("href", "")))
        if name not in ("p", "h", "span", "section"):
            return None if name in _LEFT_OUT else _MARKUP.get(name, Markup())
        own = attributes_of(element)
        style = self.style(own.get("style-name")) | own
        is_struck = style.get("text-line-through-style", "none") != "none"
        if is_struck or style.get("display") == "none":
            return None
        tags: tuple[str, ...] = ("b",) * (style.get("font-weight") == "bold")
        if name in ("span", "section"):
            return Markup(tags + _position(style.get("text-position", "0")))
        if not _UNREAD_STYLES.isdisjoint(style):
            return None
        if name == "h" or "Title" in style or style.get("default-outline-level"):
            return Markup(("h2",))
        return Markup(("pre",) if "Preformatted_20_Text" in style else ("p", *tags))

    def _formula(self, folder: str) -> str:
        """A formula is a file of MathML. Any other object, such as a chart, has no prose."""
        try:
            source = self.package.read(posixpath.normpath(f"{folder}/content.xml")).decode()
        except KeyError:
            return ""
        blocks = find_blocks(source) if "<math" in source[:500] else []
        return " ".join(block.text for block in blocks)

    def _style(self, name: str | None, depth: int = 0) -> dict[str, str]:
        """Its properties, with those that it inherits. Its name and its parents' are keys too."""
        if (style := self.styles.get(name)) is None or depth > 20:
            return {name: ""} if name else {}
        own = attributes_of(style) | attributes_of(style.find("{*}text-properties"))
        return self._style(own.get("parent-style-name"), depth + 1) | own | {name or "": ""}


def _position(offset: str) -> tuple[str, ...]:
    """`offset` begins with "super", "sub" or a percentage."""
    if offset.startswith(("sub", "-")):
        return ("sub",)
    return () if offset.startswith("0") else ("sup",)
