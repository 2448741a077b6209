import gzip

import pytest
from documents import (
    BODY,
    HTML,
    MARKDOWN,
    PARAGRAPHS,
    TEXT,
    TITLE,
    article_pdf,
    chromium,
    make_pdf,
    read,
    records_of,
)
from hypothesis import example, given
from hypothesis import strategies as st

from trk.errors import TrkError

ARTICLE = {
    "a.txt": TEXT.encode(),
    "a.md": MARKDOWN.encode(),
    "a.html": HTML.encode(),
    "a.pdf": article_pdf(),
    "A.MD.GZ": gzip.compress(MARKDOWN.replace("\n", "\r\n").encode()),
    "mac.markdown": MARKDOWN.replace("\n", "\r").encode(),
    "page": HTML.encode("utf-16"),
    "download": gzip.compress(article_pdf()),
}


def paragraphs(data, kind):
    return read(data, kind).text.text.split("\n\n")


@pytest.mark.parametrize(
    ("name", "kind"), [("a.md", "markdown"), ("a.html", "html"), ("a.pdf", "pdf")]
)
def test_a_reader_finds_the_article_and_its_heading(name, kind):
    text = read(ARTICLE[name], kind).text
    assert (text.text, text.headings) == (TEXT, (0,))


def test_every_format_gives_the_same_summary(run, tmp_path):
    for name, data in ARTICLE.items():
        (tmp_path / name).write_bytes(data)
    done = run("summarize", "--to", "jsonl", *ARTICLE, cwd=tmp_path)
    records = records_of(done)
    assert [record["id"] for record in records] == list(ARTICLE)
    assert len({record["summary"] for record in records}) == 1
    assert len(records[0]["sentences"]) == 3
    assert done.stderr == ""


@pytest.mark.parametrize("name", ["a.html", "a.pdf"])
def test_stdin_is_known_by_its_signature(run, name):
    done = run("summarize", "-r", "1", "-s", "bm25", stdin=ARTICLE[name])
    assert " ".join(PARAGRAPHS) in " ".join(done.stdout.splitlines())


def test_a_pdf_printed_by_a_browser(tmp_path):
    style = """@page { size: 130mm 65mm; margin: 15mm;
        @top-center { content: "Gazette"; font-size: 8pt }
        @bottom-right { content: counter(page) } }
        div { columns: 2; column-fill: auto; font: 10pt serif; text-align: justify }
        h1 { font-size: 13pt }"""
    body = BODY.replace("barrier ", "bar&shy;ri&shy;er ").replace("gineers", "gi&shy;neers")
    page = tmp_path / "page.html"
    page.write_text(f'<meta charset="utf-8"><style>{style}</style><div>{body}</div>', "utf-8")
    chromium(f"--print-to-pdf={tmp_path / 'page.pdf'}", "--no-pdf-header-footer", page.as_uri())
    found = paragraphs((tmp_path / "page.pdf").read_bytes(), "pdf")
    assert found[0] == TITLE
    assert " ".join(found[1:]) == " ".join(PARAGRAPHS)


def test_pdf_footnotes_code_lists_and_contents():
    first = [
        (50, 700, 10, "roman", "Tides . . . . . . . . . . . . 4"),
        (50, 670, 10, "roman", "• Gates shut"),
        (50, 658, 10, "roman", "• Pumps start"),
        (50, 630, 10, "code", "flood = tide + storm"),
        (50, 600, 10, "roman", "The gates are made of steel, and the well-"),
        (50, 588, 10, "roman", "oiled hinges turn when the water is at its"),
        (50, 100, 7, "roman", "1 Steel rusts."),
    ]
    second = [(50, 700, 10, "roman", "highest. They need well-oiled pumps too.")]
    assert paragraphs(make_pdf([first, second]), "pdf") == [
        "• Gates shut",
        "• Pumps start",
        "The gates are made of steel, and the well-oiled hinges turn when the water is at its "
        "highest. They need well-oiled pumps too.",
        "1 Steel rusts.",
    ]


def test_a_pdf_that_breaks_no_words_keeps_its_compounds():
    lines = ["The evidence calls for an evidence-", "based plan for the gates and the hin-", "ges."]
    page = [(50, 700 - 12 * i, 10, "roman", line) for i, line in enumerate(lines)]
    assert paragraphs(make_pdf([page]), "pdf") == [
        "The evidence calls for an evidence-based plan for the gates and the hinges."
    ]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<01><01>]"


@pytest.mark.parametrize(
    ("data", "kind", "message"),
    [
        (make_pdf([[]]), "pdf", "OCR"),
        (make_pdf([[(50, 700, 10, "roman", "Secret.")]], LOCK), "pdf", "encrypted"),
        (b"%PDF-1.4\nnothing", "pdf", "damaged"),
        (b"<html><body><script>fill()</script></body></html>", "html", "no article"),
    ],
    ids=["scanned", "encrypted", "damaged", "scripted"],
)
def test_a_file_without_readable_text_says_why(data, kind, message):
    with pytest.raises(TrkError, match=f"sample: .*{message}"):
        read(data, kind)


def test_html_lists_inline_code_notes_and_layout_tables():
    page = f"""<html><body><table><tr><td><h2>Gates<a href="#gates">¶</a></h2>
    <p>{PARAGRAPHS[0]}<sup><a href="#note">[1]</a></sup></p><p>Run <code>gate shut</code> at<br>
    high tide &amp; wait.</p><ul><li>North <i>gate</i></li><li><p>South gate</p></li></ul>
    <p>{PARAGRAPHS[1]}</p></td><td><a href="/">Home</a><br><a href="/t">Tides</a></td></tr>
    </table></body></html>"""
    assert paragraphs(page, "html") == [
        "Gates",
        PARAGRAPHS[0],
        "Run gate shut at high tide & wait.",
        "• North gate",
        "• South gate",
        PARAGRAPHS[1],
    ]


def test_markdown_keeps_only_prose():
    source = (
        "Gates\n=====\n\n![badge](b.svg)\n\n- [x] North *gate*\n  - Its `hinge`\n1. South<br>gate"
        "\n\n"
        "> Tides[^1] rise &amp;\n> ~~fall~~ \\*twice\\*.\n\n    code()\n\n<!-- A comment. -->\n\n"
        "## Pumps ##\n\n[gate]: gate.html\n"
    )
    text = read(source, "markdown").text
    assert text.text.split("\n\n") == [
        "Gates",
        "• North gate",
        "• Its hinge",
        "• South gate",
        "Tides rise & fall *twice*.",
        "Pumps",
    ]
    assert text.headings == (0, text.text.index("Pumps"))


def test_markdown_offsets_point_into_the_source(run):
    source = "> Zoë *left* for [the pier](a.b/c.d). Tides\r\n> rise &amp; fall&#33;\r\n\r\n"
    source += "- Go `now`\r\n"
    done = run("summarize", "--from", "markdown", "--to", "jsonl", "-r1", "-sbm25", stdin=source)
    assert [
        (s["text"], source[s["start"] : s["end"]]) for s in records_of(done)[0]["sentences"]
    ] == [
        ("Zoë left for the pier.", "Zoë *left* for [the pier](a.b/c.d)."),
        ("Tides rise & fall!", "Tides\r\n> rise &amp; fall&#33;"),
        ("Go now", "Go `now"),
    ]


MARKUP = [
    "*",
    "**",
    "_",
    "`",
    "[",
    "]",
    "](",
    ")",
    "![",
    "<",
    ">",
    "\\",
    "#",
    "- ",
    "1. ",
    "|",
    "=",
]


@given(st.lists(st.sampled_from([*MARKUP, *"\n\r\t  ", "\n\n", "x", "yz", "é"]), max_size=40))
@example(["`", "\n", "x", "`"])
def test_each_letter_of_markdown_prose_is_located_in_the_source(parts):
    source = "".join(parts)
    record = read(source, "markdown")
    places = [record.locate(i, i + 1) for i, c in enumerate(record.text.text) if c.isalpha()]
    assert [source[start:end] for start, end in places] == [*filter(str.isalpha, record.text.text)]
    assert places == sorted(set(places))
