import json
import textwrap
import unicodedata

import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.text.detection import detect_language
from trk.text.documents import Batch, Text
from trk.text.languages import NAMES, language_code, stop_words
from trk.text.sentences import MAX_UNIT_CHARACTERS

PIECES = [
    *'aB7 .!?"“”()[-*,\n\t\xa0。雨é\u200b\ud800',
    "\r\n",
    "\n\n",
    "Dr. ",
    "Word ",
    "- ",
    "1. ",
]
tricky_texts = st.one_of(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.text())


def sentences(text, **options):
    return [sentence for document in Batch([text], **options).documents() for sentence in document]


def units(text):
    return [sentence.text for sentence in sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["The ferry leaves\nat noon.", "It is slow."],
        ["We met\nJohn at noon.", "He was late."],
        ["Lind et al. [2011] tried metals, e.g. zinc.", "All rusted."],
        ['The pipe is 6" wide.', "It leaks.", "Nobody came.", 'We bought a 4" one.', "It fits."],
        ['She said "Stop. Look around."', "We did."],
        ["“It never closes.", "We waited.", "Nobody came."],
        ["It makes the graph.", "build_graph checks it."],
        ["In the '90s it rained.", "We hid.", "The boys' dog ran."],
        ["We use .NET daily.", "It works."],
        ["Hola a todos.", "¿Qué tal?", "¡Muy bien!"],
        ["Il a vu M. Dupont dans la rue.", "Il ne lui a pas parlé."],
        ["「これは重要だ。」と彼は言った。", "私もそう思う。"],
        ["Dr. Lind paid $3.50 at 5 p.m. on the dot.", "Nobody else did."],
    ],
)
def test_sentences(expected):
    assert units(" ".join(expected)) == expected


def test_headlines_and_list_items_are_units_of_their_own():
    text = "Docks\n\nThe ferry is back.\nBring:\n- warm boots\n- a flask of\n  hot tea\nIt is cold."
    assert units(text) == [
        "Docks",
        "The ferry is back.",
        "Bring:",
        "warm boots",
        "a flask of\n  hot tea",
        "It is cold.",
    ]
    assert units("1. Boil water\n2. Add tea") == ["1. Boil water", "2. Add tea"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann: is the deploy done", "Bo: not yet, it failed on", "Ann: which one"],
        ["[10:01] ann: it failed", "[10:02] bo: on staging"],
        ["Shopping list", "Milk", "Brown bread", "Olive oil"],
        ["Ann wrote:", "> the rent is due\n> on the first", "Thanks"],
    ],
)
def test_lines_that_are_no_wraps(lines):
    assert [s.text for s in sentences("\n".join(lines), verbatim=True)] == lines


def test_curly_and_straight_quotes_split_alike():
    mixed = "He said: ‘It's a great ride. I'm glad. We won't stop.’ Then he left."
    forms = [mixed, mixed.replace("'", "’"), mixed.replace("‘", "'").replace("’", "'")]
    assert len({tuple(map(len, units(form))) for form in forms}) == 1


def test_a_quotation_never_spans_paragraphs():
    assert len(units('He said "stop. Valves rust. Pumps leak.\n\nThe pipe is 6" wide.')) == 4


def test_decomposed_kana_give_the_same_terms():
    text = "データの分析が必要です。"
    assert sentences(unicodedata.normalize("NFD", text))[0].terms == sentences(text)[0].terms


def test_too_many_sentences_are_refused():
    with pytest.raises(trk.TrkError, match="limit of 500,000 sentences"):
        trk.summarize("a\n\n" * 500_001)


def test_a_headline_needs_no_blank_line_above_a_long_one():
    body = "The harbour ferry returned to service on the northern route this morning."
    assert units(f"Ferry returns\n{body}") == ["Ferry returns", body]


def test_each_line_is_one_unit_if_so_told():
    assert units(Text("Stop. Look around.\r\n\r\nthen go\nnow", lines=True)) == [
        "Stop. Look around.",
        "then go",
        "now",
    ]


@pytest.mark.parametrize("text", ["word " * 3000, "x" * 9000, "雨" * 9000, "a, b; " * 2000])
def test_an_overlong_unit_is_cut_and_nothing_is_lost(text):
    for given_text in (text, Text(text, lines=True)):
        found = units(given_text)
        assert max(map(len, found)) <= MAX_UNIT_CHARACTERS
        assert "".join("".join(found).split()) == "".join(text.split())


@given(st.lists(tricky_texts, max_size=4))
def test_a_text_is_split_alike_in_any_batch_and_keeps_its_words(texts):
    batch = Batch(texts)
    together = {document.number: list(document) for document in batch.documents()}
    for number, text in enumerate(texts):
        alone = sentences(text)
        assert together.get(number, []) == alone
        assert [c for s in alone for c in s.text if c.isalnum()] == [c for c in text if c.isalnum()]


def test_wraps_line_ends_and_accents_change_nothing(sets):
    def seen(text):
        return [sentence.terms for sentence in sentences(text)]

    for line in (sets / "summaries/cnn.dev.jsonl").read_text("utf-8").split("\n")[:30]:
        text = json.loads(line)["text"]
        wrapped = textwrap.fill(text, 72, break_on_hyphens=False, break_long_words=False)
        assert seen(unicodedata.normalize("NFD", text)) == seen(text)
        assert seen(text.replace(" ", "\xa0")) == seen(text)
        assert seen(wrapped.replace("\n", "\r\n")) == seen(wrapped)
        assert len(seen(wrapped)) == len(seen(text))


def test_golden_rules(sets):
    rules = map(
        json.loads, (sets / "sentences/golden-rules.en.jsonl").read_text("utf-8").splitlines()
    )
    assert sum(units(rule["text"]) == rule["sentences"] for rule in rules) >= 45


def test_words_and_terms():
    assert sentences("The dogs weren't RUNNING to cafe\u0301s.")[0][1:] == (
        ("The", "dogs", "weren", "t", "RUNNING", "to", "cafe\u0301s"),
        ("dog", "run", "café"),
    )
    assert sentences("我们在北京学习。")[0].terms == ("北京", "学习")
    assert sentences("ISPARTA ılık", language="tr")[0].terms[0].startswith("ısp")
    assert sentences("ሰላም ለዓለም።")[0].terms == ("ሰላም", "ለዓለም")
    assert sentences("Ferries sail.", stop_words=("Ferry",))[0].terms == ("sail",)


def test_term_numbers_are_equal_just_where_terms_are(sets):
    text = (sets / "summaries/temario.test.jsonl").read_text("utf-8")
    batch = Batch([text])
    terms = batch.lexicons[0].terms(batch.words.spellings())
    pairs = {pair for pair in zip(terms, batch.terms.tolist(), strict=True) if pair[0]}
    assert len(pairs) == len(dict(pairs)) == len({number for _, number in pairs}) > 5000


@pytest.mark.parametrize("name", ["German", "DE", "de-AT", "de_DE.UTF-8"])
def test_names_of_a_language(name):
    assert language_code(name) == "de"


def test_a_mistyped_language_gets_a_suggestion():
    with pytest.raises(trk.UsageError, match="Did you mean 'german'"):
        trk.summarize("Text.", language="germna")


def test_every_snowball_language_has_a_name_and_stop_words():
    codes = {name: code for code, name in NAMES.items()}
    for name in set(Stemmer.algorithms()) - {"porter", "dutch_porter"}:
        assert len(stop_words(codes[name])) > 20


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Red fox, grey wolf, brown bear."),
        ("en", "Cats die. Dogs die in war."),
        ("de", "Die Fähre ist heute nicht gefahren, weil der Wind zu stark war."),
        ("fr", "Le bateau ne part pas ce matin, car le vent est trop fort."),
        ("es", "El barco no sale esta mañana porque el viento es muy fuerte y hay olas."),
        ("pt", "O barco não sai hoje porque o vento é muito forte e as ondas são altas."),
        ("it", "Il traghetto non parte oggi perché il vento è troppo forte."),
        ("nl", "De veerboot vaart vandaag niet, omdat het te hard waait."),
        ("sv", "Färjan går inte i dag, eftersom det blåser och är för kallt."),
        ("ru", "Паром сегодня не ходит, потому что ветер очень сильный."),
        ("el", "Το πλοίο δεν φεύγει σήμερα γιατί ο άνεμος είναι πολύ δυνατός."),
        ("zh", "因为风太大了，所以今天的渡轮不会开，我们只能在家里等。"),
        ("ja", "風が強いので、今日はフェリーが出ません。私たちは家で待ちます。"),
    ],
)
def test_detection(code, text):
    assert detect_language(text) == code


@pytest.mark.parametrize(
    ("code", "name"),
    [("pt", "summaries/temario"), ("fr", "keyphrases/wikinews-fr"), ("en", "keyphrases/inspec")],
)
def test_detection_on_real_texts(sets, code, name):
    with open(sets / f"{name}.test.jsonl", encoding="utf-8") as lines:
        assert {detect_language(json.loads(line)["text"]) for line in lines} == {code}


def test_a_word_has_one_term_throughout_a_long_batch_of_two_languages():
    english, german = "The ferries sail with the tide. ", "Die Fähren fahren nicht mit der Flut. "
    short, long = Batch([english, german]), Batch([english * 6000, german * 6000])
    first, second = short.terms[:6].tolist(), short.terms[6:].tolist()
    assert long.terms.tolist() == first * 6000 + second * 6000
    terms, bounds = short.content
    assert terms.tolist() == [term for term in first + second if term > 0]
    assert bounds.tolist() == [0, 3, 6]
