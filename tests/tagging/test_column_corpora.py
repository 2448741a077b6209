"""Models from corpora that show no spacing: columns, pairs and trees. Spans and confidences."""

import json
import random

import numpy as np
import pytest

import trk
from trk.formats.corpora.tagged import parse_tagged
from trk.tagging.annotation.rewriter import Rewriter, fit_rewriter
from trk.tagging.calibration import calibrate

ENTITIES = """\
Coca-Cola/B-ORG vende/O en/O EE.UU./B-LOC y/O en/O Perú/B-LOC ./O
Ana/B-PER Ruiz/I-PER ,/O de/O Coca-Cola/B-ORG ,/O vive/O en/O Perú/B-LOC ./O
En/O EE.UU./B-LOC ,/O Ana/B-PER Ruiz/I-PER vende/O (/O poco/O )/O ./O
"""
TREES = """\
(S (-LRB- -LRB-) (NN a) (-RRB- -RRB-) (`` ``) (NN b) ('' '') (CD 3\\/4) (. .))
(S (PRP They) (VBP do) (RB n't) (VB say) (`` ``) (NN a) ('' '') (. .))
(S (NN b) (-LRB- -LRB-) (CD 1\\/2) (-RRB- -RRB-) (. .))
"""


@pytest.fixture(scope="module")
def entities(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "entities.trk"
    trk.train(parse_tagged(ENTITIES, "corpus"), language="es").save(path)
    return path


def test_raw_text_is_cut_like_the_training_words(entities):
    text = "Ana Ruiz (de Perú) vende Coca-Cola en EE.UU., y vive en Perú."
    (sentence,) = trk.Tagger(entities).annotate(text)
    expected = "Ana Ruiz ( de Perú ) vende Coca-Cola en EE.UU. , y vive en Perú ."
    assert [token.text for token in sentence.tokens] == expected.split()
    assert sentence.spans[0][:6] == ("Ana Ruiz", "PER", 0, 8, 0, 2)


def test_spans_are_written_with_their_offsets(run, entities):
    text = "Ana\nRuiz vive en Perú."
    done = run("tag", "-m", entities, "--to", "spans", stdin=text)
    assert done.stdout == "Ana Ruiz\tPER\t0\t8\t-\nPerú\tLOC\t17\t21\t-\n"
    record = json.loads(run("tag", "-m", entities, "--to", "jsonl", stdin=text).stdout)
    spans = record["sentences"][0]["spans"]
    assert [text[span["start"] : span["end"]] for span in spans] == ["Ana\nRuiz", "Perú"]
    done = run("tag", "-m", entities, "--from", "lines", "--to", "spans", stdin="\nvive en Perú\n")
    assert done.stdout == "Perú\tLOC\t8\t12\t-:2\n"
    assert "BIO tags" in run("tag", "--to", "spans", stdin=text).stderr


def test_a_model_of_penn_trees_reads_plain_brackets_quotes_and_fractions():
    tagger = trk.Tagger(trk.train(parse_tagged(TREES, "a.mrg")))
    first, second = tagger.annotate('(a) "b" 1/2\n\nThey don\'t say "a".')
    expected = ["-LRB-", "NN", "-RRB-", "``", "NN", "''", "CD"]
    assert [token.tag for token in first.tokens] == expected
    assert [token.text for token in second.tokens] == ["They", "do", "n't", "say", *'"a".']
    assert tagger.tag([[*'(a)"b"', "1/2"]]) == [expected]


def test_an_unspaced_script_is_cut_like_the_training_words():
    # ICU's dictionary would cut these elsewhere.
    words = {"我喜": "A", "欢": "B", "北": "C", "京大学生": "D"}
    chance = random.Random(0)
    sentences = [chance.sample([*words.items()], 3) for _ in range(40)]
    (sentence,) = trk.Tagger(trk.train(sentences)).annotate("我喜欢北京大学生")
    assert [(token.text, token.tag) for token in sentence.tokens] == [*words.items()]


def test_each_emoji_is_one_token_and_control_characters_are_removed(run):
    done = run("tag", "--to", "tsv", stdin="The crew 👩🏽‍✈️ waved👍🏿👍 in 🇵🇹🇧🇷 today.")
    expected = ["The", "crew", "👩🏽‍✈️", "waved", "👍🏿", "👍", "in", "🇵🇹", "🇧🇷", "today", "."]
    assert done.stdout.split()[::2] == expected
    done = run("tag", "--from", "tokens", "--to", "tsv", stdin="\x1b[31mDogs ba\x07rk" + " on" * 99)
    assert done.stdout.split()[:4:2] == ["Dogs", "bark"]


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("ging", "V", "gehen"),
        ("Ging", "V", "gehen"),
        ("gelacht", "V", "lachen"),
        ("Katzen", "N", "Katze"),
        ("Katzen", "X", "Katzen"),
        ("Frauen", "N", "Frau"),  # the rarer edit, for its result is known
    ],
)
def test_lemmas_come_from_the_table_or_from_edits(word, tag, lemma):
    verbs = "ging:gehen gemacht:machen gesagt:sagen Sagte:sagen"
    nouns = "Blumen:Blume Dosen:Dose Hosen:Hose Uhren:Uhr Frau:Frau"
    examples = [
        (p.split(":")[0], t, p.split(":")[1])
        for t, s in [("V", verbs), ("N", nouns)]
        for p in s.split()
    ]
    assert Rewriter(fit_rewriter(examples))(word, [tag]) == lemma


def test_calibration_finds_the_true_chances():
    chance = np.random.default_rng(0)
    shares = np.append(chance.uniform(0.3, 0.999, 4000), np.ones(4000))
    true = np.where(shares < 1, 1 / (1 + ((1 - shares) / shares) ** 0.5 * np.exp(0.3)), 0.99)
    calibration = calibrate(shares, chance.random(len(true)) < true)
    assert calibration(shares) == pytest.approx(true, abs=0.03)


def test_confidences_are_calibrated_with_no_dev_data():
    """A word's tag is a coin toss, which a model that memorizes the words cannot know."""
    chance = random.Random(0)

    def sentences(count):
        words = [["".join(chance.choices("abcdefgh", k=3)) for _ in range(8)] for _ in range(count)]
        return [(own, chance.choices("XY", k=8)) for own in words]

    tagger = trk.Tagger(trk.train(sentences(300), layers=()))
    text = "\n\n".join(" ".join(words) for words, _ in sentences(100))
    confidences = [token.confidence for own in tagger.annotate(text) for token in own.tokens]
    assert np.mean(confidences) == pytest.approx(0.5, abs=0.07)
