"""The input formats. A format's module, with its library, is imported when a file needs it."""

import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Any

from trk.plugins.hooks import hookimpl
from trk.plugins.readers import Reader
from trk.text.documents import Text

# These parsers are slow, and a refusal must be quick.
MAX_MARKUP_BYTES = 32 << 20
# These files hold many documents, or mostly pictures.
MAX_LARGE_BYTES = 1 << 30

_START = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*+"
_HTML = rb"(?is)(?:<(?:\?xml|!--.*?--)[^>]*+>\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]"
_SUBTITLES = (
    rb"WEBVTT\s|(?:\d+\s+|\[)[\d:]+[,.]\d+ +--> |(?:0?0:[0-5]\d\r?\n.++\s++){2}\d?\d:\d\d\r?\n"
)
_HEADER = rb"[\w-]++:.*+\n(?:[ \t].*+\n)*+"
# Headers that a program wrote. A letter may well be typed under `From:` and `Subject:`.
_MAIL = rb"(?i)(?:From .*+\n)?(?:%s)*?(?:Message-ID|Received|MIME-Version):" % _HEADER
_COLUMN = rb'"?[A-Za-z_][\w .()/-]{0,29}+(?<![. ])"?'
_COLUMN_NAMES = rb"(?:%s)?(?:([,;\t])%s)+\r?\n" % (_COLUMN, _COLUMN)
_KEY = rb'\s*+"(?:[^"\\\n]|\\.)*+"\s*+:'


def read_text(source: str) -> str:
    """Plain text."""
    return source


def read_lines(source: str) -> Text:
    """Plain text in which each line is one unit."""
    return Text(source, lines=True)


def _lazily(module: str, function: str, description: str) -> Callable[..., Any]:
    def read(*given: Any) -> Any:
        return getattr(import_module(f"trk.formats.documents.{module}"), function)(*given)

    read.__doc__ = description
    return read


def _text_matching(pattern: bytes) -> Callable[[bytes], Any]:
    """A signature that holds in UTF-16 too."""

    def matches(head: bytes) -> object:
        head = head.replace(b"\0", b"")
        return re.match(pattern, re.sub(b"^" + _START, b"", head, count=1))

    return matches


def _is_table(head: bytes) -> bool:
    """Short names with no space after the delimiter, over rows of as many cells."""
    header = _text_matching(_COLUMN_NAMES)(head)
    if not header or head.startswith(b"\t"):  # an indented text
        return False
    import csv

    lines = head.replace(b"\0", b"").decode("latin-1").strip().split("\n")
    try:
        rows = list(islice(csv.reader(lines, delimiter=header[1].decode()), 6))
    except csv.Error:
        return False
    return len(rows) > 2 and len(rows[0]) > 1 and {len(row) for row in rows} == {len(rows[0])}


def _starting(magic: bytes, holding: bytes = b"") -> Callable[[bytes], bool]:
    return lambda head: head.startswith(magic) and holding in head


@hookimpl
def trk_readers() -> dict[str, Reader]:
    markup = partial(Reader, max_bytes=MAX_MARKUP_BYTES)
    binary = partial(Reader, binary=True, max_bytes=MAX_LARGE_BYTES)
    records = partial(Reader, records=True, max_bytes=MAX_LARGE_BYTES)
    zip_with = partial(_starting, b"PK\3\4")
    return {
        "text": Reader(read_text, (".txt", ".text")),
        "lines": Reader(read_lines),
        "markdown": markup(
            _lazily("markdown.reader", "read_markdown", "The prose of a Markdown file."),
            (".md", ".markdown", ".mdx", ".qmd", ".rmd"),
        ),
        "html": markup(
            _lazily("html.reader", "read_html", "The article of a web page."),
            (".html", ".htm", ".xhtml"),
            _text_matching(_HTML),
            declared=_lazily("html.charset", "declared_encoding", "The page's own encoding."),
        ),
        "pdf": binary(
            _lazily("pdf.reader", "read_pdf", "The text layer of a PDF."),
            (".pdf",),
            _starting(b"%PDF-"),
        ),
        "epub": binary(
            _lazily("epub", "read_epub", "An e-book."), (".epub",), zip_with(b"epub+zip")
        ),
        "odt": binary(
            _lazily("odt", "read_odt", "An OpenDocument text."),
            (".odt",),
            zip_with(b"opendocument.text"),
        ),
        "pptx": binary(
            _lazily("pptx", "read_pptx", "PowerPoint slides."),
            (".pptx", ".pptm"),
            zip_with(b"ppt/slide"),
        ),
        "docx": binary(
            _lazily("docx", "read_docx", "A Word document."), (".docx", ".docm"), zip_with(b"word/")
        ),
        "rtf": Reader(_lazily("rtf", "read_rtf", "Rich Text."), (".rtf",), _starting(b"{\\rtf")),
        "subtitles": markup(
            _lazily(
                "subtitles", "read_subtitles", "What is said in subtitles or a timed transcript."
            ),
            (".srt", ".vtt", ".sbv"),
            _text_matching(_SUBTITLES),
        ),
        "mail": binary(
            _lazily("mail", "read_mail", "The body of each message in an EML or mbox file."),
            (".eml", ".mbox"),
            _text_matching(_MAIL),
        ),
        "csv": records(
            _lazily("tables", "read_csv", "The rows of a table, whatever separates its cells."),
            (".csv", ".tsv", ".tab"),
            _is_table,
        ),
        "tsv": records(
            _lazily("tables", "read_csv", "The same, as tab-separated files are called."),
        ),
        "parquet": records(
            _lazily("parquet", "read_parquet", "The rows of a Parquet file."),
            (".parquet",),
            _starting(b"PAR1"),
            binary=True,
        ),
        "jsonl": Reader(
            _lazily("json", "read_json_line", "JSON Lines: one object a line."),
            (".jsonl", ".ndjson"),
            _text_matching(rb"\{%s.*\}[ \t\r]*+\n\s*+\{" % _KEY),
            records=True,
            by_line=True,
        ),
        "json": Reader(
            _lazily("json", "read_json", "A JSON object, or an array of them."),
            (".json",),
            _text_matching(rb"\[?\s*+\{%s" % _KEY),
            records=True,
        ),
    }
