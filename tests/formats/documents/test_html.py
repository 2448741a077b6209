import re

import pytest
from documents import BODY, PARAGRAPHS, TITLE, paragraphs, read
from hypothesis import given, settings
from hypothesis import strategies as st

from trk.errors import TrkError
from trk.formats.documents.html.elements import MAX_DEPTH
from trk.formats.documents.html.walker import find_blocks

SENTENCES = re.findall(r"\S.*?\.", " ".join(PARAGRAPHS))
A, B, C = PARAGRAPHS[:3]
MENU = '<ul><li><a href="/">Home</a></li><li><a href="/t">Tides and floods</a></li></ul>'
NOTICE = "This sentence is long enough to pass for prose, but it belongs to the site."
BOILERPLATE = [
    MENU,
    f"<nav>{NOTICE}</nav>",
    f"<footer><p>{NOTICE}</p></footer>",
    f"<aside><h3>More</h3><p>{NOTICE}</p></aside>",
    f'<div class="cookieBanner"><p>{NOTICE}</p><button>Accept</button></div>',
    f'<div id="comments"><h2>Comments</h2><p>{NOTICE}</p></div>',
    f'<div role="dialog">{NOTICE}</div>',
    '<p class="post-author">By Ann Lee, 6 June</p>',
    '<p><a href="/eels">Where do the eels go in winter?</a></p>',
    f"<p hidden>{NOTICE}</p>",
    f'<p style="DISPLAY: none">{NOTICE}</p>',
    f"<script>{NOTICE}</script><noscript>{NOTICE}</noscript><!-- {NOTICE} -->",
    f"<figure><figcaption>{NOTICE}</figcaption></figure>",
    "<pre>if tide > quay:\n    gate.shut()</pre>",
    "<table><tr><th>Gate</th><th>Width</th></tr><tr><td>North</td><td>12 m</td></tr></table>",
]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('We vote on <time datetime="2030">6 June</time>.', "We vote on 6 June."),
        ('Then <span class="author byline">Ann Lee</span> spoke.', "Then Ann Lee spoke."),
        ("Press <button>Save</button> or <label>Quit</label>.", "Press Save or Quit."),
        ("It is <del>£9</del> <s>£8</s> <ins>£4</ins> now.", "It is £4 now."),
        ("It is 10<sup>6</sup> m<sup>3</sup> of CO<sub>2</sub>.", "It is 10⁶ m³ of CO2."),
        ("On the 3<sup>rd</sup>, 2<sup>k</sup> came.<sup>4</sup>", "On the 3rd, 2^k came."),
        ('<style>.c1{vertical-align: super}</style>10<span class="c1">6</span> m', "10⁶ m"),
        ('Eels swim<sup><a href="#n">1</a></sup> in <a href="#x">#4</a>.', "Eels swim in #4."),
        (
            "Let <math><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></math> grow.",
            "Let x² grow.",
        ),
        ("<ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>に行く。", "港に行く。"),
        (
            "Yesterday we met<br>Ann Lee at the bar&shy;rier.",
            "Yesterday we met Ann Lee at the barrier.",
        ),
    ],
)
def test_a_sentence_keeps_its_visible_words(markup, expected):
    assert paragraphs(f"<article>{BODY}<p>{markup}</p></article>", "html")[-1] == expected


@pytest.mark.parametrize(
    "page",
    [
        f"<p>{A}</p><table><tr><td>{B}</td></tr><tr><td>{C}</td></tr></table>",
        f"<table><tr><td>{MENU}</td><td>{A}<br><br>{B}<br>{C}</td></tr></table>",
        f"<table><tr><th>Day</th><th>News</th><tr><td>1<td>{A}<tr><td>2<td>{B}<p>{C}</table>",
        f"<main><article><p>{A}</p><p>{B}</p></article><article><p>{C}</p></article></main>",
        f'<div id="intro">{A}</div><div class="post-content"><p>{B}</p></div><div>{C}</div>',
        f"{MENU}<pre>{A.replace(' the ', ' the' + chr(10))}\n\n{B}</pre><pre>{C}</pre>",
        f"<html><body><p>{A}</p></body></html><p>{B}</p><html><p>{C}",
        f"<p>{A}</p>{'<div><font>' * 1500}<p>{B}</p><p>{C}</p>",
        f'<form><div class="layout-sidebar"><main><p>{A}</p><p>{B}</p><p>{C}</p></main>',
        "".join(f'<p class="paywall">{text}</p>' for text in (A, B, C)),
        f"<nav>{MENU}<main><p>{A}</p><p>{B}</p><p>{C}</p>",
        f'<p>{A}</p><aside class="note"><p>{B}</p></aside><details><p>{C}</p></details>',
        f"<p>{A}</p><p>{B[:84]}</p><p>7</p><hr><p>{B[84:]}</p><p>{C}</p>",
    ],
    ids=range(13),
)
def test_the_whole_body_is_read(page):
    assert paragraphs(page, "html") == [A, B, C]


@pytest.mark.parametrize("extra", BOILERPLATE, ids=range(len(BOILERPLATE)))
def test_boilerplate_stays_out(extra):
    page = f"{extra}<div>{BODY}{extra}</div>{extra}"
    assert paragraphs(page, "html") == [f"# {TITLE}", *PARAGRAPHS]


def test_a_header_without_links_belongs_to_the_article():
    page = f"<header><h1>Tides</h1><p>{A}</p></header><p>{B}</p><p>{C}</p>"
    assert paragraphs(page, "html") == ["# Tides", A, B, C]


def test_unnamed_teasers_and_replies_beside_the_article_stay_out():
    page = f"""<article>{BODY}</article><div><h3>More</h3><a href="/e"><h4>Eels</h4></a>
    <p>{NOTICE}</p></div><section><b>Bo</b><p>{NOTICE}</p><a href="/r">Reply</a></section>
    <div>© 2030 The Gazette. All rights are reserved.</div>"""
    assert paragraphs(page, "html") == [f"# {TITLE}", *PARAGRAPHS]


def test_headings_and_lists():
    page = f"""<header><h1>Tides</h1>{MENU}</header><article>
    <h2>Gates<a href="#gates">¶</a></h2><p>{A}</p><p><b>Mind the gap.</b></p>
    <p><span style="font-weight: 700">Item 2. Pumps</span></p>
    <ul><li>North <i>pump</i></li><li><p>South pump</p></li></ul>
    <section id="related-work"><h2>Related work</h2><p>{B}</p></section>
    <h2>See also</h2>{MENU}</article>"""
    assert paragraphs(page, "html") == [
        "# Tides",
        "# Gates",
        A,
        "Mind the gap.",
        "# Item 2. Pumps",
        "• North pump",
        "• South pump",
        "# Related work",
        B,
    ]


@pytest.mark.parametrize(
    ("declaration", "encoding", "sentence"),
    [
        ('<meta charset="iso-8859-1">', "cp1252", "She said “it’s fine” – for €5."),
        ("<meta charset=US-ASCII>", "cp1252", "It is a café."),
        ('<meta content="text/html; charset=gb2312">', "gb18030", "朱镕基来了。"),
        ('<meta charset="x-sjis">', "cp932", "①の港に行く。"),
        ('<meta charset="iso-2022-jp">', "iso2022_jp", "港に行く。"),
        ('<!-- <meta charset="latin1"> --><meta charset="koi8-r">', "koi8-r", "Он тут."),
        (f"<style>{' ' * 5000}</style><meta charset='latin2'>", "iso8859-2", "Łódź śpi."),
        ('<?xml version="1.0" encoding="windows-1253"?>', "cp1253", "Είναι εδώ."),
        ('<meta charset="iso-8859-1">', "utf-8", "It is a café."),
        ('<meta charset="iso-8859-1">', "utf-16", "It is a café."),
    ],
    ids=range(10),
)
def test_a_declared_charset_is_read_as_browsers_do(declaration, encoding, sentence):
    assert paragraphs(f"{declaration}<p>{sentence}".encode(encoding), "html") == [sentence]


def test_a_paragraph_of_six_megabytes():
    page = "<p>" + "The <b>gates</b> shut at <a href='/noon'>noon</a> each day. " * 100_000
    assert paragraphs(page, "html") == [("The gates shut at noon each day. " * 100_000).strip()]


def test_a_page_that_scripts_fill_in_is_refused():
    with pytest.raises(TrkError, match="sample: no article"):
        read(f"<body><nav>{MENU}</nav><noscript>Turn scripts on.</noscript><script>go()", "html")


INLINES = ["b", "em", "span", "code", "time", "mark", "cite", "ins", "small", "label", "font", "q"]
INLINES += ["x-word", "a href='/x'", "span class='date'", "span class='share'"]
PARAGRAPH_SHAPES = ["<p>{}</p>", "<p>{} ", "<div>{}</div>", "{}<br><br>", "<pre>{}</pre>"]
BLOCKS = [
    *(
        f"<{tag}>{{}}</{tag}>"
        for tag in ("div", "section", "article", "main", "blockquote", "font")
    ),
    *(f"<div class='{name}'>{{}}</div>" for name in ("content", "entry-content", "col-8", "meta")),
    "<ul><li>{}</li></ul>",
    "<dl><dd>{}</dd></dl>",
    "<details>{}</details>",
    "<table><tr><td>{}</td><td></td></tr></table>",
]


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_known_sentences_in_random_structure_lose_no_word(random):
    def inline(word):
        tag = random.choice(INLINES)
        return f"<{tag}>{word}</{tag.split()[0]}>" if random.random() < 0.3 else word

    def wrapped(sentences):
        if len(sentences) > 1:
            cut = random.randrange(1, len(sentences))
            extra = random.choice(BOILERPLATE) * (random.random() < 0.3)
            markup = wrapped(sentences[:cut]) + extra + wrapped(sentences[cut:])
        else:
            markup = random.choice(PARAGRAPH_SHAPES).format(
                " ".join(map(inline, sentences[0].split()))
            )
        return random.choice(BLOCKS).format(markup) if random.random() < 0.6 else markup

    sentences = random.sample(SENTENCES, random.randint(1, 12))
    found = read(wrapped(sentences), "html").text.text
    assert found.replace("•", "").split() == " ".join(sentences).split()


@pytest.mark.parametrize(
    "layout",
    [
        '<head><title/><script src="a.js"/></head><body>{}',
        '<body style="display: none">{}',
        '<x-story><template shadowrootmode="open">{}</template></x-story>',
    ],
)
def test_a_body_that_a_browser_would_show(layout):
    assert paragraphs(layout.format(f"<p>{A}</p><p>{B}</p>"), "html") == [A, B]


@pytest.mark.parametrize("opening", ["<div>", "<UL><li>", "<blockquote><font>"])
def test_unclosed_tags_nest_no_deeper_than_a_limit(opening):
    sentences = [f"Gate {number} is shut." for number in range(2500)]
    source = "".join(opening + sentence for sentence in sentences)
    blocks = find_blocks(source)
    assert [block.text for block in blocks] == sentences
    assert len(blocks[-1].box.lineage(known=())) <= 2 * MAX_DEPTH + 2


def test_a_clause_in_a_table_is_read_unless_it_labels_figures():
    table = f"<p>{A}</p><table><tr><th>Item<th>Note<tr><td>{{}}<td>{{}}<tr><td>Pier<td>{{}}</table>"
    clause = "Needs a new cable before the winter"
    assert paragraphs(table.format("Crane", clause, "Sound"), "html") == [A, clause]
    assert paragraphs(table.format("Net cash used by the harbour", 12, 9), "html") == [A]
