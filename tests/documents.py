"""One article in every format, and the means to make and read such files."""

import io
import json
import os
import shutil
import subprocess
import tempfile
import textwrap
import zipfile

import pytest

from trk.errors import TrkError
from trk.formats.chunks import Chunk
from trk.formats.records import parse

TITLE = "The harbour gets a tidal barrier"
PARAGRAPHS = [
    "The council approved a tidal barrier for the harbour on Monday, after three winters of "
    "floods. Engineers say the barrier will protect four hundred homes near the fish market. "
    "Work on the foundations begins in spring.",
    "The barrier has two steel gates, which close when a storm pushes the tide above the quay. "
    "Fishing boats can pass the open gates at any other time. A low-lying street behind the "
    "café will get new pumps as well.",
    "Some residents doubt the official figures. They remember that the last sea wall cost twice "
    "its budget, and that the floods came anyway. The council answers that an independent office "
    "has checked the cost of the barrier.",
    "Biologists asked for a channel through which eels can reach the river. The engineers added "
    "one beside the northern gate. It stays open during all but the highest tides, and cameras "
    "will count the eels that use it.",
    "The harbour master expects the gates to close about twelve times a year. Each closing will "
    "be announced a day ahead. If the work keeps to its plan, the low-lying streets will have "
    "seen their last flood within three years.",
]
TEXT = "\n\n".join([TITLE, *PARAGRAPHS])
MARKDOWN = (
    f"---\ntitle: Harbour\n---\n# {TITLE}\n\n"
    + "\n\n```\nflood = tide + storm\n```\n\n".join(textwrap.fill(p, 70) for p in PARAGRAPHS)
    .replace("council", "**council**")
    .replace("barrier", "[barrier](barrier.html)")
    + "\n\n| gate | width |\n|---|---|\n| North gate | 12 |\n"
)
BODY = f"<h1>{TITLE}</h1>" + "".join(f"<p>{p}</p>" for p in PARAGRAPHS)
HTML = f"""<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Harbour</title>
<script>var harbour = "The barrier is a script.";</script></head><body>
<nav><ul><li><a href="/">Home</a></li><li><a href="/tides">Tides and floods</a></li></ul></nav>
<article>{BODY.replace("council", "<b>coun</b>cil")}<pre>flood = tide + storm</pre>
<table><tr><th>gate</th></tr><tr><td>North gate</td></tr></table></article>
<footer>All rights reserved. Subscribe to our letter.</footer></body></html>"""
FONTS = {"roman": "Helvetica", "bold": "Helvetica-Bold", "code": "Courier"}


def make_pdf(pages, trailer="", page_keys="", matrix="1 0 0 1 0 0", glyphs=""):
    """Each page is a list of lines: (x, y, size, font, text), or operators as they are written.

    `glyphs` names the glyphs of the codes from 2 on.
    """
    encoding = f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi{glyphs}]>>"
    fonts = "".join(
        f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{base}{encoding}>>"
        for name, base in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        content = f"{matrix} cm\n" + "".join(f"BT {_operators(line)} ET\n" for line in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"{page_keys}/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(content)}>>\nstream\n{content}endstream",
        ]
    pdf, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(pdf):010} 00000 n \n"
        pdf += f"{number} 0 obj\n{body}\nendobj\n"
    ending = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(pdf)}"
    return f"{pdf}{table}{ending}\n%%EOF\n".encode()


def _operators(line):
    if isinstance(line, str):
        return line
    x, y, size, font, text = line
    return f"/{font} {size} Tf {x} {y} Td <{text.replace('fi', chr(1)).encode('cp1252').hex()}> Tj"


def article_pdf():
    """Two columns a page, indents, ligatures, broken words, a running header and page numbers."""
    rows = []
    for paragraph in PARAGRAPHS:
        breakable = paragraph.replace("barrier", "bar-rier").replace("gineers", "gin-eers")
        for number, line in enumerate(textwrap.wrap(breakable, 38)):
            whole = line.replace("bar-rier", "barrier").replace("gin-eers", "gineers")
            rows.append((0 if number else 12, whole))
    pages = []
    for first in range(0, len(rows), 14):
        page = [(50, 770, 8, "roman", "The Harbour Gazette")]
        page += [] if pages else [(50, 730, 16, "bold", TITLE)]
        for place, (indent, line) in enumerate(rows[first : first + 14]):
            page.append(
                (50 + 250 * (place // 7) + indent, 700 - 12 * (place % 7), 10, "roman", line)
            )
        pages.append([*page, (290, 40, 10, "roman", str(len(pages) + 1))])
    return make_pdf(pages)


def make_zip(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def unzip(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    """The bytes of a python-docx or python-pptx document."""
    document.save(packed := io.BytesIO())
    return packed.getvalue()


def make_odt(body, styles="", **parts):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style", "table", "drawing")
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.text"
    return make_zip({"mimetype": kind, "content.xml": content, **parts})


def make_epub(chapters, **parts):
    """The chapters are stored and listed backwards, so that only the spine gives their order."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="text/part%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in reversed(numbers)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    page = (
        '<?xml version="1.0" encoding="utf-8"?><html xmlns="http://www.w3.org/1999/xhtml">'
        "<head><title/></head><body>{}</body></html>"
    )
    return make_zip(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/all.opf"/></container>',
            "book/all.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"book/text/part {n}.xhtml": page.format(chapters[n]) for n in reversed(numbers)},
            **parts,
        }
    )


def article_as(kind):
    if kind == "odt":
        body = "".join(f"<text:p>{paragraph}</text:p>" for paragraph in PARAGRAPHS)
        return make_odt(f"<text:h>{TITLE}</text:h>{body}")
    if kind == "epub":
        first, rest = BODY.split("</p>", 1)
        return make_epub([first + "</p>", rest])
    if kind == "docx":
        import docx

        document = docx.Document()
        document.add_heading(TITLE)
        for paragraph in PARAGRAPHS:
            document.add_paragraph(paragraph)
        return saved(document)
    if kind == "pptx":
        import pptx

        show = pptx.Presentation()
        slide = show.slides.add_slide(show.slide_layouts[5])
        slide.shapes.title.text = TITLE
        slide.shapes.add_textbox(0, 0, 9, 9).text = "\n".join(PARAGRAPHS)
        return saved(show)
    others = {"text": TEXT, "markdown": MARKDOWN, "html": HTML}
    return article_pdf() if kind == "pdf" else others[kind].encode()


def paragraphs(data, kind):
    """What is read from a file, with `# ` before each heading."""
    text = read(data, kind).text
    marked = text.text
    for start in reversed(text.headings):
        marked = f"{marked[:start]}# {marked[start:]}"
    return marked.split("\n\n")


def read(data, kind, encoding=None):
    """The one record of a file. Raises its error."""
    (record,) = parse(
        Chunk("sample", kind, data.encode() if isinstance(data, str) else data, encoding)
    )
    if isinstance(record, TrkError):
        raise record
    return record


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def records_of(done):
    return [json.loads(line) for line in done.stdout.split("\n")[:-1]]


def news(count):
    """Records that all differ."""
    return [
        {
            "id": i,
            "text": f"Report {i} is out. " + " ".join(PARAGRAPHS[i % 5 :] + PARAGRAPHS[: i % 3]),
        }
        for i in range(count)
    ]


def chromium(*arguments):
    program = shutil.which("chromium") or pytest.skip("needs chromium")
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync" + " --no-sandbox" * (os.geteuid() == 0)
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, *flags.split(), f"--user-data-dir={profile}", *arguments]
        return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
