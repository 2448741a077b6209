"""One article in every format, and the means to make and read such files."""

import json
import os
import shutil
import subprocess
import tempfile
import textwrap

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
    + "\n\n| gate | width |\n|---|---|\n| The north gate is wide. | 12 |\n"
)
BODY = f"<h1>{TITLE}</h1>" + "".join(f"<p>{p}</p>" for p in PARAGRAPHS)
HTML = f"""<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Harbour</title>
<script>var harbour = "The barrier is a script.";</script></head><body>
<nav><ul><li><a href="/">Home</a></li><li><a href="/tides">Tides and floods</a></li></ul></nav>
<article>{BODY.replace("council", "<b>coun</b>cil")}<pre>flood = tide + storm</pre>
<table><tr><th>gate</th></tr><tr><td>The north gate is wide.</td></tr></table></article>
<footer>All rights reserved. Subscribe to our letter.</footer></body></html>"""
FONTS = {"roman": "Helvetica", "bold": "Helvetica-Bold", "code": "Courier"}


def make_pdf(pages, trailer=""):
    """Each page is a list of lines: (x, y, size, font, text)."""
    encoding = "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>"
    fonts = "".join(
        f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{base}{encoding}>>"
        for name, base in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        content = "".join(
            f"BT /{font} {size} Tf {x} {y} Td <{text.replace('fi', chr(1)).encode('cp1252').hex()}>"
            " Tj ET\n"
            for x, y, size, font, text in lines
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(content)}>>\nstream\n{content}endstream",
        ]
    pdf, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(pdf):010} 00000 n \n"
        pdf += f"{number} 0 obj\n{body}\nendobj\n"
    ending = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(pdf)}"
    return f"{pdf}{table}{ending}\n%%EOF\n".encode()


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
