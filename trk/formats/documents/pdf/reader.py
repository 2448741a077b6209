"""The lines of a PDF, with their places and type sizes, from the glyphs that PDFium reads."""

from __future__ import annotations

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from trk.arrays import Floats
from trk.errors import TrkError
from trk.formats.documents.pdf.glyphs import Glyphs
from trk.formats.documents.pdf.layout import find_paragraphs
from trk.formats.documents.pdf.lines import Line, body_lines, with_drop_capitals
from trk.formats.documents.pdf.order import in_reading_order
from trk.formats.documents.prose import join_paragraphs
from trk.text.characters import code_points
from trk.text.documents import Text

MAX_PAGES = 10_000
# Text in a direction that has less of the page than this is a stamp or a figure's label.
MIN_DIRECTION_SHARE = 0.15
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_CHINESE_OR_JAPANESE = re.compile("[\u3000-\u9fff]")
_BOLD = re.compile(rb"Bold|Black|Heavy|Demi|CMBX|SFBX|-Medi(?:Ital)?$", re.IGNORECASE)
_MONOSPACED = re.compile(rb"Mono(?!type)|Courier|Consolas|Menlo|CMTT|SFTT|NimbusMon")
# Called for every glyph, so it takes plain addresses, writes into an array and keeps the GIL.
_loose_box = ctypes.cast(
    pdfium.FPDFText_GetLooseCharBox,
    ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p),
)


def read_pdf(data: bytes) -> Text:
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise TrkError(f"over the limit of {MAX_PAGES:,} pages; split it")
            pages = [_page_lines(page, number) for number, page in enumerate(document, 1)]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise TrkError(
                "the PDF is encrypted; decrypt it first, as with `qpdf --decrypt`"
            ) from error
        raise TrkError(f"damaged or not a PDF; copy it again ({error})") from error
    text = join_paragraphs(find_paragraphs(body_lines(pages)))
    if not text.text:
        raise TrkError("the PDF has no text; if it is scanned, run OCR on it first")
    return text


def _page_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    try:
        text, lines = page.get_textpage(), []
        count = text.count_chars()
        sampled = Counter(_turns(text, index) for index in range(0, count, count // 50 + 1))
        del sampled[None]
        for turns, times in sampled.most_common():
            if turns is not None and times >= MIN_DIRECTION_SHARE * sampled.total():
                if page.get_rotation() != (rotation := -90 * turns % 360):
                    page.set_rotation(rotation)  # PDFium orders the glyphs as they would be shown
                    text = page.get_textpage()
                lines += in_reading_order(with_drop_capitals(list(_lines(text, turns, number))))
        return lines
    finally:
        page.close()


def _turns(page: pypdfium2.PdfTextPage, index: int) -> int | None:
    """The quarter turns, clockwise, of a glyph's baseline. None for a space or a slanted one."""
    if pdfium.FPDFText_GetUnicode(page, index) in (10, 13, 32):
        return None
    matrix = _matrix(page, index)
    turns = -math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    return round(turns) % 4 if abs(math.remainder(turns, 1)) < 0.2 else None


def _lines(page: pypdfium2.PdfTextPage, glyph_turns: int, number: int) -> Iterator[Line]:
    """The lines whose glyphs are so turned, placed as if the page were held to read them."""
    characters = _characters(page)
    boxes = _boxes(page, characters)
    turns = 1 if glyph_turns == 0 and _is_vertical(characters, boxes) else glyph_turns
    glyphs = Glyphs(characters, _upright(boxes, turns))
    left, bottom, right, top = page.page.get_bbox()
    page_left, _, page_right, _ = _upright(np.array([[left, top, right, bottom]]), turns)[0]

    def is_raised(base: int, glyph: int) -> bool:
        size, rise = _size(page, base), _baseline(page, glyph, turns) - _baseline(page, base, turns)
        return _size(page, glyph) < 0.9 * size and 0.2 * size < rise < 0.7 * size

    for text, left, right, samples in glyphs.lines(is_raised):
        if not text.isascii():
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = " ".join(text.split())
        # A page cut from a spread still holds the text of the other.
        is_shown = text and page_left <= right and left <= page_right
        middle = int(glyphs.index[samples[2]])
        if is_shown and _turns(page, middle) in (glyph_turns, turns):
            # The ends may be a drop capital or a footnote mark, and any word may be smaller code.
            # Glyphs of one height have one size, so PDFium is asked once for each height.
            unlike = {glyphs.ink[glyph]: int(glyphs.index[glyph]) for glyph in samples[1:-1]}
            size, typical = max((_size(page, index), index) for index in unlike.values())
            is_bold, is_code = _font_style(page, middle)
            if is_bold or is_code:
                styles = [_font_style(page, index) for index in glyphs.index[samples].tolist()]
                is_bold, is_code = map(all, zip(*styles, strict=True))
            baseline = _baseline(page, typical, turns)
            yield Line(text, left, right, baseline, size, number, is_bold, is_code)


def _is_vertical(characters: str, boxes: Floats) -> bool:
    """Whether most glyphs are Chinese or Japanese, and right under the one before."""
    places = [found.start() for found in _CHINESE_OR_JAPANESE.finditer(characters)]
    across, down = np.diff(boxes[places, :2], axis=0).T
    return bool((abs(across) < -down).sum() > len("".join(characters.split())) / 2)


def _characters(page: pypdfium2.PdfTextPage) -> str:
    """One character for each glyph."""
    count, text = page.count_chars(), page.get_text_range(errors="replace")
    if len(text) == count and len(text.encode("utf-16-le")) == 2 * count:
        return text
    codes = map(pdfium.FPDFText_GetUnicode, repeat(page), range(count))
    return "".join([chr(min(code, 0x10FFFF)) for code in codes])


def _boxes(page: pypdfium2.PdfTextPage, characters: str) -> Floats:
    """(characters, 4): left, top, right and bottom, by the font's measures and not the ink.

    Those of spaces and line ends are not needed, and stay 0.
    """
    boxes = np.zeros((len(characters), 4), np.float32)
    codes = code_points(characters)
    places = ((codes != 32) & (codes != 10) & (codes != 13)).nonzero()[0]
    handle = ctypes.cast(page.raw, ctypes.c_void_p).value
    addresses = boxes.ctypes.data + places * boxes.strides[0]
    list(map(_loose_box, repeat(handle), places.tolist(), addresses.tolist()))
    return np.nan_to_num(boxes, posinf=0, neginf=0).astype(float)


def _upright(boxes: Floats, turns: int) -> Floats:
    for _ in range(turns):  # (x, y) becomes (-y, x)
        boxes = boxes[:, [1, 2, 3, 0]] * [-1, 1, -1, 1]
    return boxes


def _baseline(page: pypdfium2.PdfTextPage, index: int, turns: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(page, index, x, y)
    return (y.value, x.value, -y.value, -x.value)[turns]


def _matrix(page: pypdfium2.PdfTextPage, index: int) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(page, index, matrix)
    return matrix


def _size(page: pypdfium2.PdfTextPage, index: int) -> float:
    matrix = _matrix(page, index)
    size = abs(pdfium.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
    return max(1.0, round(size, 1))


def _font_style(page: pypdfium2.PdfTextPage, index: int) -> tuple[bool, bool]:
    """Whether a glyph is bold, and whether it is monospaced."""
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(page, index, name, len(name), None)
    return _named_style(name.value)


@lru_cache
def _named_style(font: bytes) -> tuple[bool, bool]:
    return bool(_BOLD.search(font)), bool(_MONOSPACED.search(font))
