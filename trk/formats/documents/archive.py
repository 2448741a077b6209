"""What the formats that are zipped XML share: a safe way in, and a way to their paragraphs.

The libraries' own plain text keeps deleted words or loses inserted ones, and gives 106 for 10⁶.
So each reader says which HTML tag an element amounts to, and the HTML reader does the rest.
"""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lxml import etree

from trk.errors import TrkError
from trk.formats import sources
from trk.formats.documents.html.blocks import paragraphs_of
from trk.formats.documents.html.walker import find_blocks
from trk.formats.documents.prose import Paragraph, is_prose, join_paragraphs
from trk.text.documents import Text

ENCRYPTED = "the file is encrypted; save a copy without the password"
# Microsoft's older container, in which it also keeps an encrypted DOCX or PPTX.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Markup(NamedTuple):
    """What an element is in HTML: the tags around its content, and any text that it stands for."""

    tags: tuple[str, ...] = ()
    text: str = ""


# Gives None for an element that is left out with all that it holds.
Translation = Callable[[Any, str], Markup | None]


def open_archive(data: bytes) -> ZipFile:
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise TrkError(ENCRYPTED)
        raise TrkError("this is the old .doc or .ppt format; save it as .docx or .pptx")
    archive = ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise TrkError(ENCRYPTED)
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise TrkError("packed in a way that the format does not allow; save it again")
    # Pictures and films do not grow when unpacked, so they do not count.
    if sum(part.file_size for part in parts) - len(data) > sources.MAX_BYTES:
        raise TrkError(f"unpacks to over the limit of {sources.MAX_BYTES >> 20} MiB; split it")
    return archive


def parse_xml(data: bytes) -> Any:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def local_name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def attributes_of(element: Any) -> dict[str, str]:
    """By their local names. None has none."""
    return {} if element is None else {local_name(k): v for k, v in element.items()}


def xml_paragraphs(root: Any, translate: Translation, loose_text: bool = False) -> list[Paragraph]:
    """With `loose_text`, all text is content. Without, only what `translate` returns is."""
    parts: list[str] = []

    def write(element: Any) -> None:
        name = local_name(element.tag) if isinstance(element.tag, str) else ""
        if name and (markup := translate(element, name)):
            parts.extend([f"<{tag}>" for tag in markup.tags])
            parts.append(escape(markup.text + ((loose_text and element.text) or ""), quote=False))
            for child in element:
                write(child)
            parts.extend([f"</{tag}>" for tag in markup.tags[::-1] if tag != "br"])
        if loose_text and element.tail:
            parts.append(escape(element.tail, quote=False))

    write(root)
    blocks = find_blocks("".join(parts).replace("</pre><pre>", "\n"))
    return list(paragraphs_of(block for block in blocks if not block.is_data))


def move_after_paragraph(floats: Iterable[Any]) -> None:
    """A text box is anchored within a paragraph, perhaps in mid-sentence."""
    for element in reversed(list(floats)):
        if paragraphs := list(element.iterancestors("{*}p", "{*}h")):
            stub = element.makeelement("stub")
            stub.tail, element.tail = element.tail, None
            element.getparent().replace(element, stub)
            paragraphs[-1].addnext(element)


def only_prose(notes: Iterable[Paragraph]) -> Iterator[Paragraph]:
    return (note for note in notes if is_prose(note.text))


def document_of(paragraphs: Iterable[Paragraph]) -> Text:
    text = join_paragraphs(paragraphs)
    if not text.text:
        raise TrkError("the file has no text; if it holds pictures of text, run OCR on them first")
    return text
