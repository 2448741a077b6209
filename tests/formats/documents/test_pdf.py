import random
import textwrap

import pytest
from documents import BODY, PARAGRAPHS, TITLE, article_pdf, chromium, make_pdf, paragraphs, read

from trk.errors import TrkError


def column(text, x=50, y=700, width=40):
    """The lines of a paragraph, of which the first is indented."""
    lines = enumerate(textwrap.wrap(text, width, break_on_hyphens=False))
    return [(x + 12 * (not i), y - 12 * i, 10, "roman", line) for i, line in lines]


def printed(html, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(f'<meta charset="utf-8">{html}', "utf-8")
    chromium(f"--print-to-pdf={tmp_path / 'page.pdf'}", "--no-pdf-header-footer", page.as_uri())
    return paragraphs((tmp_path / "page.pdf").read_bytes(), "pdf")


def test_columns_printed_by_a_browser(tmp_path):
    style = """@page { size: 130mm 65mm; margin: 15mm;
        @top-center { content: "Gazette"; font-size: 8pt }
        @bottom-right { content: counter(page) } }
        div { columns: 2; column-fill: auto; font: 10pt serif; text-align: justify }
        h1 { font-size: 13pt }"""
    body = BODY.replace("barrier ", "bar&shy;ri&shy;er ").replace("gineers", "gi&shy;neers")
    found = printed(f"<style>{style}</style><div>{body}</div>", tmp_path)
    assert found[0] == f"# {TITLE}"
    assert " ".join(found[1:]) == " ".join(PARAGRAPHS)


@pytest.mark.parametrize("drawn", ["by rows", "backwards", "right first", "shuffled"])
@pytest.mark.parametrize("drop", [0, 5], ids=["level", "staggered"])
def test_columns_are_read_in_order_however_they_are_drawn(drawn, drop):
    first, second, third, fourth, fifth = PARAGRAPHS
    left = [*column(first), *column(second, y=600)]
    right = [*column(third, 320, 700 - drop), *column(fourth, 320, 600 - drop)]
    lines = [(150, 740, 16, "bold", TITLE), *left, *right, *column(fifth, y=480, width=95)]
    keys = {
        "by rows": lambda line: -line[1],
        "backwards": lambda line: -lines.index(line),
        "right first": lambda line: line not in right,
        "shuffled": lambda line: random.Random(line[4]).random(),
    }
    found = paragraphs(make_pdf([sorted(lines, key=keys[drawn])]), "pdf")
    assert found == [f"# {TITLE}", *PARAGRAPHS]


def test_three_columns_of_two_lines():
    sentences = [paragraph[:55].rpartition(" ")[0] + "." for paragraph in PARAGRAPHS[:3]]
    lines = [line for i, text in enumerate(sentences) for line in column(text, 190 * i, width=30)]
    found = paragraphs(make_pdf([sorted(lines, key=lambda line: -line[1])]), "pdf")
    assert " ".join(found) == " ".join(sentences)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "matrix", ["1 0 0 1 0 0", "0 1 -1 0 750 0", "-1 0 0 -1 600 800", "0 -1 1 0 -200 800"]
)
def test_turned_pages_and_turned_text(rotation, matrix):
    lines = [*column(PARAGRAPHS[0]), *column(PARAGRAPHS[1], y=600)]
    stamp = "/roman 9 Tf 0 1 -1 0 20 500 Tm (Draft 4) Tj"
    watermark = "/roman 30 Tf .7 .7 -.7 .7 99 600 Tm (Secret) Tj"
    pdf = make_pdf([[*lines, stamp, watermark]], page_keys=f"/Rotate {rotation}", matrix=matrix)
    assert paragraphs(pdf, "pdf") == PARAGRAPHS[:2]


def test_right_to_left_lines_with_numbers_brackets_and_latin_words():
    """The file has each line as it is seen, from the left, and the lines end level on the right."""
    letters = "אבגדהוזחטיךכלםמןנסעףפץצקרשת"
    codes = {ord(letter): 0xC0 + number for number, letter in enumerate(letters)}
    names = " 192" + "".join(f"/uni{ord(letter):04X}" for letter in letters)
    seen = ["ןולחב Blue Gate תרבח ,2030 תנשב", "לש (ךרעב) 4.5-ב רעש התנב", ".רטמ"]
    lines = [
        (400 - 6 * len(line), 700 - 12 * i, 10, "code", line.translate(codes))
        for i, line in enumerate(seen)
    ]
    pdf = make_pdf([lines], glyphs=names).replace(
        b"/Courier", b"/Courier/FirstChar 0/Widths[" + b"600 " * 256 + b"]"
    )
    assert paragraphs(pdf, "pdf") == [
        "בשנת 2030, חברת Blue Gate בחלון בנתה שער ב-4.5 (בערך) של מטר."
    ]


def test_arabic_printed_by_a_browser(tmp_path):
    text = "بنت شركة Blue Gate بوابة في الميناء عام 2030، ولا تزال البلاد تنتظر الأمطار في الشمال."
    style = "width: 15em; font-family: DejaVu Sans"
    assert printed(f'<p dir="rtl" style="{style}">{text}</p>', tmp_path) == [text]


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        (
            r"[(Un caf) -111 (\264) 444 (e ) -111 (\140) 444 (a No) -111 (\250) 444 (el.)] TJ",
            "Un café à Noël.",
        ),
        (r"[(Le gar) (c) 416 (\270) -83 (on l\264a dit.)] TJ", "Le garçon l´a dit."),
        ("[(The) -300 (work) -300 (k) -250 (is) -300 (done.)] TJ", "The work k is done."),
        ("[(The) -210 (dock) -180 (was) -210 (dry.)] TJ", "The dock was dry."),
        ("2 Tc (Wide type is whole.) Tj", "Wide type is whole."),
        ("(It is 10) Tj /roman 7 Tf 4 Ts (6) Tj /roman 10 Tf 0 Ts ( m.) Tj", "It is 10⁶ m."),
        (
            "(It rose.) Tj /roman 7 Tf 4 Ts (12) Tj /roman 10 Tf 0 Ts ( It fell.) Tj",
            "It rose. It fell.",
        ),
    ],
    ids=["accents", "cedilla", "spaces", "narrow spaces", "tracking", "power", "note"],
)
def test_accents_spaces_and_raised_type(operators, expected):
    assert paragraphs(make_pdf([[f"/roman 10 Tf 50 700 Td {operators}"]]), "pdf") == [expected]


def test_each_word_knows_its_page():
    text = read(article_pdf(), "pdf").text
    assert [
        text.where(text.text.index(word))["page"] for word in ("tidal", "eels", "last flood")
    ] == [1, 2, 3]
    text = read(make_pdf([[], column(PARAGRAPHS[0]), [], column(PARAGRAPHS[1])]), "pdf").text
    assert [text.where(text.text.index(part))["page"] for part in PARAGRAPHS[:2]] == [2, 4]


@pytest.mark.parametrize("drawn", ["apart", "with the lines"])
def test_line_numbers_in_the_margin_are_left_out(drawn):
    lines = column(" ".join(PARAGRAPHS[:2]))
    numbers = [(20, line[1], 10, "roman", str(number)) for number, line in enumerate(lines, 1)]
    page = sorted(numbers + lines, key=lambda line: -line[1] * (drawn != "apart"))
    assert paragraphs(make_pdf([page]), "pdf") == [" ".join(PARAGRAPHS[:2])]


def test_the_titles_of_slides_are_not_running_headers():
    titles = ["Gates", "Gates", "Pumps", "Eels", "Costs"]
    slides = [
        [(50, 760, 8, "roman", "Harbour"), (50, 730, 16, "bold", title), *column(text)]
        for title, text in zip(titles, PARAGRAPHS, strict=True)
    ]
    assert paragraphs(make_pdf(slides), "pdf")[::2] == [f"# {title}" for title in titles]


def test_captions_and_labels_are_no_headings():
    lines = [
        (50, 740, 10, "bold", "1 Gates"),
        *column(PARAGRAPHS[0], y=715),
        (50, 600, 10, "bold", "North gate"),
        (50, 570, 10, "bold", "Figure 1: The gates"),
        (50, 540, 10, "roman", "1.1 Hinges"),
        *column(PARAGRAPHS[1], y=515),
    ]
    found = paragraphs(make_pdf([lines]), "pdf")
    assert [line for line in found if line[0] == "#"] == ["# 1 Gates", "# 1.1 Hinges"]


def test_footnotes_code_lists_and_contents():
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
        "1 Steel rusts.",
        "The gates are made of steel, and the well-oiled hinges turn when the water is at its "
        "highest. They need well-oiled pumps too.",
    ]


def test_a_pdf_that_breaks_no_words_keeps_its_compounds():
    lines = ["The evidence calls for an evidence-", "based plan for the gates and the hin-", "ges."]
    page = [(50, 700 - 12 * i, 10, "roman", line) for i, line in enumerate(lines)]
    assert paragraphs(make_pdf([page]), "pdf") == [
        "The evidence calls for an evidence-based plan for the gates and the hinges."
    ]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<01><01>]"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (make_pdf([[]]), "OCR"),
        (make_pdf([[(50, 700, 10, "roman", "Secret.")]], LOCK), "encrypted"),
        (b"%PDF-1.4\nnothing", "damaged"),
    ],
    ids=["scanned", "encrypted", "damaged"],
)
def test_a_file_without_readable_text_says_why(data, message):
    with pytest.raises(TrkError, match=f"sample: .*{message}"):
        read(data, "pdf")


@pytest.mark.parametrize("spacing", [1.2, 3])
def test_letters_that_are_set_apart_stay_in_their_words(spacing):
    text, kern = "Spaced letters stay in their words.", f") {-100 * spacing} ("
    page = [f"/roman 10 Tf 50 700 Td [({kern.join(text)})] TJ"]
    assert paragraphs(make_pdf([page]), "pdf") == [text]


@pytest.mark.parametrize(
    ("capital", "rest", "expected"),
    [("T", "he tide", "The tide"), ("A", "fter tides", "After tides"), ("A", "tide", "A tide")],
)
def test_a_drop_capital_joins_its_word(capital, rest, expected):
    lines = [f"{rest} came over the quay on Monday and", "flooded the market, as no tide had done"]
    page = [(73, 700 - 12 * i, 10, "roman", line) for i, line in enumerate(lines)]
    page += [(50, 676, 10, "roman", "in forty years."), (50, 688, 30, "roman", capital)]
    whole = " ".join([*lines, "in forty years."]).replace(rest, expected, 1)
    assert paragraphs(make_pdf([page]), "pdf") == [whole]


def test_arabic_brackets_and_percentages(tmp_path):
    text = "أقرت الحكومة القانون (بعد نقاش طويل) بنسبة 3.5% من الأرباح."
    assert printed(f"<p dir=rtl>{text}</p>", tmp_path) == [text]
