"""DOCX, ODT, PPTX and EPUB."""

import random
from functools import cache

import docx
import pptx
import pytest
from documents import article_as, make_epub, make_odt, make_zip, paragraphs, read, saved, unzip
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st

from trk.errors import TrkError
from trk.formats import sources

KINDS = ["docx", "odt", "pptx", "epub"]
sample = cache(article_as)
WORD = (
    'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
)


def run_of(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>".replace("<t>", '<t xml:space="preserve">')


def test_docx_changes_fields_boxes_and_raised_type():
    box = f"<txbxContent><p>{run_of('A box floats here.')}</p></txbxContent>"
    content = [
        run_of("The gate "),
        f"<r><Choice>{box}</Choice><Fallback>{box}</Fallback></r>",
        "<del><r><delText>fails </delText></r></del>",
        f"<ins>{run_of('holds ')}</ins><moveFrom>{run_of('soon ')}</moveFrom>",
        run_of("never ", "<strike/>") + run_of("secretly ", "<vanish/>"),
        "<r><instrText>REF volume</instrText></r>",
        f"<sdt><sdtContent>{run_of('10', '<strike w:val=' + repr('0') + '/>')}</sdtContent></sdt>",
        run_of("6", '<vertAlign w:val="superscript"/>'),
        "<hyperlink><r><tab/><t>sea</t><noBreakHyphen/>",
        "<t>tons &amp; &lt;more&gt;.</t></r></hyperlink>",
    ]
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<p {WORD}>{''.join(content)}</p>"))
    assert paragraphs(saved(document), "docx") == [
        "The gate holds 10⁶ sea-tons & <more>.",
        "A box floats here.",
    ]


def test_docx_styles_tables_and_notes():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "The header is on every page."
    document.styles.add_style("Kapitel", 1).base_style = document.styles["Heading 2"]
    document.styles.add_style("toc 1", 1)
    for text, style in [
        ("Harbour", "Title"),
        ("Gates 2", "toc 1"),
        ("Gates", "Kapitel"),
        ("North gate", "List Bullet"),
        ("Figure 1: The gate is open.", "Caption"),
    ]:
        document.add_paragraph(text, style)
    document.add_paragraph().add_run("Pumps").bold = True
    table = document.add_table(2, 2)
    for place, text in enumerate(["Pump", "Use", "P1", "It drains the street."]):
        table.cell(*divmod(place, 2)).text = text
    notes = f"<footnotes {WORD}><p>{run_of('Steel rusts in salt.')}</p></footnotes>"
    name = docx.opc.packuri.PackURI("/word/footnotes.xml")
    part = docx.opc.part.Part(name, "application/xml", notes.encode())
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    assert paragraphs(saved(document), "docx") == [
        "# Harbour",
        "# Gates",
        "• North gate",
        "# Pumps",
        "It drains the street.",
        "Steel rusts in salt.",
    ]


def test_odt():
    styles = """<style:style style:name="P1" style:parent-style-name="Title"/>
    <style:style style:name="T1">
    <style:text-properties style:text-position="super 58%"/></style:style>
    <style:style style:name="T2">
    <style:text-properties style:text-line-through-style="solid"/></style:style>"""
    body = """<text:tracked-changes><text:p>This was deleted.</text:p></text:tracked-changes>
    <text:p text:style-name="P1">Harbour</text:p>
    <text:table-of-content><text:p>Gates 2</text:p></text:table-of-content><text:h>Gates</text:h>
    <text:p>The<text:s/>gate <drawing:frame><drawing:text-box><text:p>A box floats here.</text:p>
    </drawing:text-box></drawing:frame>holds <text:span text:style-name="T2">no </text:span>
    <office:annotation><text:p>Check this.</text:p></office:annotation>10<text:span
    text:style-name="T1">6</text:span> <drawing:object href="./Object 1"/><text:note>
    <text:note-citation>1</text:note-citation><text:note-body><text:p>Steel rusts in salt.</text:p>
    </text:note-body></text:note>.</text:p>
    <text:list><text:list-item><text:p>North gate</text:p></text:list-item></text:list>"""
    formula = {"Object 1/content.xml": "<math><msup><mi>m</mi><mn>3</mn></msup></math>"}
    assert paragraphs(make_odt(body, styles, **formula), "odt") == [
        "# Harbour",
        "# Gates",
        "The gate holds 10⁶ m³.",
        "A box floats here.",
        "• North gate",
        "Steel rusts in salt.",
    ]


def test_pptx_slides_are_pages_under_their_titles():
    show = pptx.Presentation()
    first, hidden, last = (show.slides.add_slide(show.slide_layouts[n]) for n in (1, 1, 6))
    first.shapes.title.text = "Gates\nand pumps"
    first.placeholders[1].text = "North gate\nSouth gate"
    first.notes_slide.notes_text_frame.text = "Both are made of steel."
    hidden.shapes.title.text = "Spare"
    hidden.element.set("show", "0")
    last.shapes.add_group_shape().shapes.add_textbox(0, 900, 9, 9).text = "Eels pass the gate."
    last.shapes.add_textbox(0, 500, 9, 9).text = "Cameras count them."
    last.shapes.add_textbox(0, 0, 9, 9).text = "Eels"
    assert paragraphs(saved(show), "pptx") == [
        "# Gates and pumps",
        "• North gate",
        "• South gate",
        "Both are made of steel.",
        "# Eels",
        "Eels pass the gate.",
        "Cameras count them.",
    ]
    text = read(saved(show), "pptx").text
    assert text.where(text.text.index("Both")) == {"page": 1, "section": "Gates and pumps"}
    assert text.where(text.text.index("Cameras")) == {"page": 3, "section": "Eels"}


def test_epub():
    chapters = [
        '<nav><p>The contents are here.</p></nav><p><a href="1.xhtml">Gates</a></p>',
        '<header><h1>Gates</h1></header><p><a id="p1"/>It holds 10<span class="up">6</span> tons.'
        '<a class="x" epub:type="noteref" href="#n">1</a></p>',
        "<p class='strong'>Pumps</p><p>They drain the&nbsp;street.</p>",
    ]
    sheet = {
        "book/a.css": "/* a */ span.up { vertical-align: super } .strong { font-weight: bold }"
    }
    assert paragraphs(make_epub(chapters, **sheet), "epub") == [
        "# Gates",
        "It holds 10⁶ tons.",
        "# Pumps",
        "They drain the street.",
    ]


def locking(name):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{name}"/></encryption>'}


def test_a_book_whose_fonts_alone_are_locked_is_read():
    assert paragraphs(make_epub(["It ebbs."], **locking("book/a.otf")), "epub") == ["It ebbs."]


COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
REFUSED = [
    ("docx", COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ("pptx", COMPOUND_FILE, "old .doc or .ppt"),
    ("odt", make_odt("", **{"META-INF/manifest.xml": "<encryption-data/>"}), "encrypted"),
    ("epub", make_epub(["?"], **locking("book/text/part%200.xhtml")), "encrypted"),
    ("odt", make_odt("<text:p/>"), "no text"),
    *((kind, b"Plain text.", "damaged") for kind in KINDS),
    *((kind, make_zip({"a.txt": "Plain text."}), "damaged") for kind in KINDS),
]


@pytest.mark.parametrize(("kind", "data", "message"), REFUSED, ids=range(len(REFUSED)))
def test_an_unreadable_file_says_why(kind, data, message):
    with pytest.raises(TrkError, match=f"sample: .*{message}"):
        read(data, kind)


def test_a_damaged_file_gets_one_line_and_the_others_come_out(run, tmp_path):
    (tmp_path / "cut.docx").write_bytes(sample("docx")[:9000])
    (tmp_path / "whole.odt").write_bytes(sample("odt"))
    done = run("summarize", "cut.docx", "whole.odt", cwd=tmp_path)
    assert done.returncode == 1
    assert [line for line in done.stderr.splitlines() if "cut.docx" in line] == [
        done.stderr.strip()
    ]
    assert "barrier" in done.stdout


@pytest.mark.parametrize("kind", KINDS)
def test_the_limit_is_on_what_unpacking_adds(kind, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 1 << 20)
    with pytest.raises(TrkError, match="unpacks to over the limit of 1 MiB"):
        read(make_zip(unzip(sample(kind)) | {"more.xml": bytes(2 << 20)}), kind)
    film = random.Random(0).randbytes(2 << 20)
    assert "barrier" in read(make_zip(unzip(sample(kind)) | {"film.mp4": film}), kind).text.text


def test_an_entity_does_not_read_another_file(tmp_path):
    (secret := tmp_path / "secret").write_text("The code is 1234.")
    parts = unzip(make_odt("<text:p>It ebbs. &x;</text:p>"))
    entity = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'.encode()
    data = make_zip(parts | {"content.xml": entity + parts["content.xml"]})
    assert paragraphs(data, "odt") == ["It ebbs."]


@pytest.mark.parametrize("kind", KINDS)
@given(chance=st.randoms(use_true_random=True))
def test_damage_to_the_archive_or_to_its_text_gives_text_or_one_line(kind, chance):
    def damaged(data):
        start = chance.randrange(len(data))
        return (
            data[:start]
            + chance.randbytes(chance.randint(0, 2))
            + data[start + chance.choice([1, 9, 9999]) :]
        )

    parts = unzip(sample(kind))
    name = chance.choice(
        [name for name, part in parts.items() if b"barrier" in part or b"rootfile" in part]
    )
    inside = make_zip(parts | {name: damaged(parts[name])})
    try:
        outcome = bool(read(chance.choice([inside, damaged(sample(kind))]) or b"?", kind).text.text)
    except TrkError as error:
        outcome = str(error).startswith("sample: ") and "\n" not in str(error)
    assert outcome


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"wordprocessingml.document.main", b"ms-word.document.macroEnabled.main"),
        (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
        (b'Target="fontTable.xml"', b'Target="../NULL"'),
        (b'Target="word/document.xml"', b'Target="/word/document.xml"'),
    ],
    ids=["macros", "strict", "dead link", "absolute link"],
)
def test_other_packages_that_word_opens(old, new):
    document = docx.Document()
    document.add_heading("Gates")
    document.add_paragraph("They shut at noon.")
    parts = unzip(saved(document))
    assert any(old in part for part in parts.values())
    changed = make_zip({name: part.replace(old, new) for name, part in parts.items()})
    assert paragraphs(changed, "docx") == ["# Gates", "They shut at noon."]
