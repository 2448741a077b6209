from collections import Counter

import pytest

import trk
from trk.text.detection import detect_language
from trk.text.languages import NAMES, NO_LANGUAGE, clause_openers, stop_words

JOBS = (
    "El empleo bajó en el norte. Las lluvias llegaron tarde a la costa. "
    "El empleo en la industria es el que más preocupa, y el empleo rural no mejora."
)


def test_a_common_noun_counts_in_keyphrases_and_queries():
    assert "empleo" in trk.keywords(JOBS, top=1)[0].text.split()
    text = "Las lluvias llegaron tarde a la costa. Las lluvias no cesan. El empleo bajó."
    assert trk.summarize(text, sentences=1, query="empleo").text == "El empleo bajó."


@pytest.mark.parametrize("code", sorted(NAMES.keys() - {NO_LANGUAGE}))
def test_every_language_has_stop_words_of_which_some_open_clauses(code):
    assert frozenset() < clause_openers(code) < stop_words(code)


@pytest.mark.parametrize(
    ("code", "nouns"),
    [
        ("es", "trabajo estados estado días"),
        ("ru", "война жизнь человек год"),
        ("pt", "sistema trabalho estado"),
        ("it", "sistema lavoro stato governo"),
        ("de", "recht jahr zeit mann"),
        ("fr", "premier état personnes"),
    ],
)
def test_nouns_are_no_stop_words(code, nouns):
    assert stop_words(code).isdisjoint(nouns.split())


@pytest.mark.parametrize(
    "name", ["French-GSD", "German-GSD", "Greek-GDT", "Portuguese-Bosque", "Russian-Taiga"]
)
def test_stop_lists_agree_with_a_treebank(sets, name):
    (path,) = (sets / "tagging" / f"UD_{name}").glob("*dev.conllu")
    listed = stop_words(path.name[:2])
    rows = [line.split("\t") for line in path.read_text("utf-8").split("\n")]
    seen = Counter((row[3], row[1].lower() in listed) for row in rows if len(row) == 10)
    assert seen["NOUN", True] < 0.02 * seen["NOUN", False]
    assert seen["ADP", False] < 0.1 * seen["ADP", True]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("ko", "도서관은 월요일에 문을 닫는다."),
        ("zh", "图书馆"),
        ("ja", "コンピュータ"),
        ("el", "Καλημέρα κόσμε"),
        ("uk", "Пором сьогодні не ходить, бо вітер дуже сильний."),
        ("en", "Müller visits café"),
    ],
)
def test_letters_tell_where_stop_words_are_few(code, text):
    assert detect_language(text) == code
