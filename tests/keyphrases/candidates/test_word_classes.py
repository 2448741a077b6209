import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import trk
from trk.keyphrases.candidates import classifier, word_classes
from trk.keyphrases.candidates.tokens import Tokens
from trk.text.documents import Text

SCRIPTS = Path(__file__).parents[3] / "scripts"


@pytest.mark.parametrize(
    ("text", "nouns", "others"),
    [
        (
            "市は新しい病院を建てました。病院では医師を募集しています。",
            {"病院", "医師"},
            "ましたています",
        ),
        ("사과는 가을의 대표 과일이다. 농부는 사과를 키운다.", {"사과", "농부"}, "는를의다"),
        ("政府建设了铁路。铁路连接两个城市。", {"政府", "铁路", "城市"}, "了的"),
    ],
)
def test_particles_and_endings_are_no_part_of_a_phrase(text, nouns, others):
    found = {keyword.text for keyword in trk.keywords(text)}
    assert nouns <= found
    assert not any(phrase[-1] in others for phrase in found)


def test_a_korean_noun_is_one_phrase_whatever_its_particle():
    text = "사과는 맛있다. 농부는 사과를 키운다."
    best = trk.keywords(text, query="사과를")[0]
    assert (best.text, best.spans) == ("사과", [(0, 2), (13, 15)])


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "La tempête tropicale a fermé le port.", {"tempête tropicale", "port"}),
        ("es", "El gobierno aprobó una reforma fiscal.", {"gobierno", "reforma fiscal"}),
        ("pt", "O governo aprovou uma reforma fiscal.", {"governo", "reforma fiscal"}),
        ("de", "Die Stadt baut eine elektrische Fähre.", {"Stadt", "elektrische Fähre"}),
        ("ru", "Правительство построило железную дорогу.", {"Правительство", "железную дорогу"}),
    ],
)
def test_other_languages_get_noun_phrases(language, text, expected):
    assert {k.text for k in trk.keywords(text, language=language, weighting="plain")} == expected


def test_a_repeated_romance_compound_keeps_its_preposition():
    text = "El mercado de trabajo creció. El empleo juvenil mejora el mercado de trabajo."
    assert trk.keywords(text, language="es")[0].text == "mercado de trabajo"


def test_a_model_is_loaded_only_for_its_language():
    classifier.classifier_for.cache_clear()
    trk.keywords("Die Stadt baut eine Fähre.", language="de")
    assert classifier.classifier_for.cache_info().currsize == 1


def test_scores_do_not_depend_on_what_the_cache_holds(monkeypatch):
    def tokens(first):
        text = " ".join(f"the pump{n} leaks" for n in range(first, first + 40))
        return Tokens([trk.Text(text)], "en", ())

    with np.load(classifier.MODELS / "en.npz") as stored:
        arrays = dict(stored)
    expected = [classifier.Classifier(**arrays).scores(tokens(first)) for first in (0, 30, 0)]
    monkeypatch.setattr(classifier, "CACHE_BITS", 4)
    tiny = classifier.Classifier(**arrays)
    for first, scores in zip((0, 30, 0), expected, strict=True):
        assert (tiny.scores(tokens(first)) == scores).all()


@pytest.mark.parametrize(
    ("language", "treebank", "least"),
    [("fr", "French-Sequoia/fr_sequoia", 94), ("zh", "Chinese-GSD/zh_gsd", 80)],
)
def test_the_share_of_noun_phrases_in_unseen_sentences(sets, language, treebank, least):
    path = sets / f"tagging/UD_{treebank}-ud-train.conllu"
    command = [sys.executable, SCRIPTS / "noun_phrase_share.py", language, path, "--last", "0.1"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(printed.split("%")[0]) >= least


def test_quick_labels_are_nearly_those_of_the_full_scores():
    text = (SCRIPTS.parent / "docs/keyphrases.md").read_text("utf-8")
    tokens, english = Tokens([Text(text)], "en", ()), classifier.classifier_for("en")
    assert np.mean(english.quick_labels(tokens) == english.scores(tokens).argmax(axis=1)) > 0.99


def test_the_english_model_has_its_verb_where_the_code_expects():
    assert classifier.classifier_for("en").classes[word_classes.ENGLISH_VERB] == word_classes.VERB
