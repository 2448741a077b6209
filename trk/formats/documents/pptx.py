"""PowerPoint slides, each a page: its title, its text, its diagrams and the speaker's notes."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any

import pptx

from trk.formats.documents import archive
from trk.formats.documents.archive import Markup
from trk.formats.documents.prose import Paragraph, could_be_heading
from trk.text.documents import Text

_TITLES = ("title", "ctrTitle")
# The placeholders that repeat on every slide.
_RUNNING = ("dt", "ftr", "hdr", "sldNum")
_MARKUP = {"tbl": ("table",), "tr": ("tr",), "tc": ("td",), "br": ("br",), "sup": ("sup",)}


def read_pptx(data: bytes) -> Text:
    archive.open_archive(data)
    return archive.document_of(
        paragraph._replace(pages=((number, 0),))
        for number, slide in enumerate(pptx.Presentation(io.BytesIO(data)).slides, 1)
        if slide.element.get("show") not in ("0", "false")
        for paragraph in _paragraphs(slide)
    )


def _paragraphs(slide: Any) -> Iterator[Paragraph]:
    if (title := _title(slide)) is not None:
        title.getparent().remove(title)
        lines = archive.xml_paragraphs(title, _translate_plainly)
        yield Paragraph(" ".join(line.text for line in lines), is_heading=True)
    yield from archive.xml_paragraphs(slide.element, _translate)
    for link in slide.part.rels.values():
        if link.reltype.endswith("/diagramData"):
            yield from archive.xml_paragraphs(archive.parse_xml(link.target_part.blob), _translate)
    if slide.has_notes_slide:
        yield from archive.xml_paragraphs(slide.notes_slide.element, _translate_plainly)


def _title(slide: Any) -> Any:
    """The title's shape. On a slide that was made without one, the topmost may serve."""
    shapes = [shape for shape in slide.shapes if shape.has_text_frame and shape.text.strip()]
    if titles := [shape for shape in shapes if _placeholder(shape.element) in _TITLES]:
        return titles[0].element
    topmost = min(shapes, key=lambda shape: shape.top or 0, default=None)
    if topmost is None or len(shapes) == 1 or _placeholder(topmost.element) in _RUNNING:
        return None
    is_title = "\n" not in topmost.text and could_be_heading(topmost.text)
    return topmost.element if is_title else None


def _translate(element: Any, name: str) -> Markup | None:
    if name == "t" and not len(element):
        return Markup(text=element.text or "")
    if name == "r":
        style = archive.attributes_of(element.find("{*}rPr"))
        raised = style.get("baseline", "0")[:1]
        tags = () if raised == "0" else ("sub",) if raised == "-" else ("sup",)
        return Markup(tags) if style.get("strike", "noStrike") == "noStrike" else None
    if name == "p":
        return _paragraph(element)
    if name == "Fallback" or (name == "sp" and _placeholder(element) in _RUNNING):
        return None
    return Markup(_MARKUP.get(name, ()))


def _translate_plainly(element: Any, name: str) -> Markup | None:
    """Without bullets."""
    return Markup(("p",)) if name == "p" else _translate(element, name)


def _paragraph(element: Any) -> Markup:
    placeholder = _placeholder(element.getparent().getparent())
    own = {archive.local_name(child.tag) for child in element.iterfind("{*}pPr/*")}
    is_item = own & {"buChar", "buAutoNum"} or (placeholder == "body" and "buNone" not in own)
    return Markup(("li",) if is_item else ("p",))


def _placeholder(shape: Any) -> str | None:
    found = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return None if found is None else found.get("type", "body")
