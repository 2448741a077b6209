"""The lines of a PDF, with their places and type sizes, as PDFium reads them."""

from __future__ import annotations

import ctypes
import math
import re
from collections.abc import Iterator

import pypdfium2
import pypdfium2.raw as pdfium

from trk.errors import TrkError
from trk.formats.documents.pdf.layout import Line, find_paragraphs
from trk.formats.documents.prose import join_paragraphs
from trk.text.documents import Text

MAX_PAGES = 10_000
# PDFium joins the lines of a hyphenated word, and puts one of these marks for the hyphen.
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_SPELLED_OUT = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys(map(chr, range(32)), " ")  # glyphs with no Unicode, as in formulas
    | {"\x02": "-", "\ufffe": "-"}
)
_BOLD = re.compile(rb"Bold|CMBX|SFBX|-Medi$")
_MONOSPACED = re.compile(rb"Mono(?!type)|Courier|Consolas|Menlo|CMTT|SFTT|NimbusMon")


def read_pdf(data: bytes, name: str) -> Text:
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise TrkError(f"{name}: over the limit of {MAX_PAGES:,} pages; split it")
            pages = [_page_lines(page) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise TrkError(
                f"{name}: the PDF is encrypted; decrypt it first, as with `qpdf --decrypt`"
            ) from error
        raise TrkError(f"{name}: damaged or not a PDF; copy it again ({error})") from error
    text = join_paragraphs(find_paragraphs(pages))
    if not text.text:
        raise TrkError(f"{name}: the PDF has no text; if it is scanned, run OCR on it first")
    return text


def _page_lines(page: pypdfium2.PdfPage) -> list[Line]:
    try:
        return list(_lines(page.get_textpage()))
    finally:
        page.close()


def _lines(page: pypdfium2.PdfTextPage) -> Iterator[Line]:
    text = page.get_text_range(errors="replace")
    units = done = 0  # PDFium counts in UTF-16 units
    for found in _LINE.finditer(text):
        line = found[0].strip()
        spelled = " ".join(line.translate(_SPELLED_OUT).split())
        if not spelled:
            continue
        start = found.start() + found[0].index(line[0])
        units += _utf16_length(text[done:start])
        done = start
        first, *inner, last = (
            max(pdfium.FPDFText_GetCharIndexFromTextIndex(page, units + place), 0)
            for place in _samples(line)
        )
        fonts = [_font(page, index) for index in (first, *inner, last)]
        # The ends may be a drop capital or a footnote mark, and any word may be smaller code.
        size, typical = max((_size(page, index), index) for index in inner)
        yield Line(
            spelled,
            left=_origin(page, first)[0],
            right=page.get_charbox(last)[2],
            baseline=_origin(page, typical)[1],
            size=size,
            is_bold=all(map(_BOLD.search, fonts)),
            is_code=all(map(_MONOSPACED.search, fonts)),
        )


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _samples(line: str) -> list[int]:
    """Five places from end to end of the line. None is a space, which may have no font."""
    ends = [(len(line) - 1) * quarter // 4 + 1 for quarter in range(5)]
    return [_utf16_length(line[:end].rstrip()) - 1 for end in ends]


def _origin(page: pypdfium2.PdfTextPage, index: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(page, index, x, y)
    return x.value, y.value


def _size(page: pypdfium2.PdfTextPage, index: int) -> float:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(page, index, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
    return max(1.0, round(size, 1))


def _font(page: pypdfium2.PdfTextPage, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(page, index, name, len(name), None)
    return name.value
