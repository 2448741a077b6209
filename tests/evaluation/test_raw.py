"""evaluate --raw, against hand-worked values and the scorer of Universal Dependencies."""

import io
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.formats.corpora.tagged import parse_tagged
from trk.tasks.annotate import raw_text

UD_NAMES = {"tokens": "Tokens", "words": "Words", "sentences": "Sentences", "upos": "UPOS"}
UD_NAMES |= {"xpos": "XPOS", "feats": "UFeats", "lemma": "Lemmas"}


def random_treebank(text, random):
    """Cuts the text into tokens and sentences at random, with a chain for a tree."""
    lines, place, start = [], 0, 0
    while start < len(text):
        token = text[start : start + random.choice([1, 1, 2, 3])]
        start += len(token)
        forms = random.choices("abA", k=random.choice([2, 3])) if random.random() < 0.3 else [token]
        if len(forms) > 1:
            lines.append(f"{place + 1}-{place + len(forms)}\t{token}" + "\t_" * 8)
        for form in forms:
            feats = random.choice(["_", "Case=Nom", "Case=Nom|Typo=Yes", "Case=Acc"])
            layers = [
                random.choice("xy_" if place else "xy"),
                *random.choices(["NOUN", "X"], k=2),
                feats,
            ]
            lines.append("\t".join([str(place + 1), form, *layers, str(place), "dep", "_", "_"]))
            place += 1
        if random.random() < 0.3 or start == len(text):
            lines.append("")
            place = 0
    return "\n".join(lines) + "\n"


def official_scores(gold, found):
    udeval = pytest.importorskip("udtools.udeval")
    scores = udeval.evaluate(*(udeval.load_conllu(io.StringIO(x), "", {}) for x in (gold, found)))
    return {ours: 100 * scores[theirs].f1 for ours, theirs in UD_NAMES.items()}


@given(st.text("ab", min_size=20, max_size=60), st.integers(0, 9999))
def test_the_scores_equal_those_of_udtools(text, seed):
    gold, found = (random_treebank(text, Random(2 * seed + side)) for side in (0, 1))
    corpus = parse_tagged(gold, "gold.conllu")
    [row] = trk.evaluate(corpus, raw=True, predictions={"p": found}, language="en").rows
    assert {name: row[name] for name in UD_NAMES} == pytest.approx(official_scores(gold, found))


def test_columns_are_printed_with_the_usual_spacing():
    sentences = parse_tagged('He/X said/X "/X no/X "/X (/X twice/X )/X ./X\nWhy/X ?/X', "c.txt")
    assert raw_text(sentences) == 'He said "no" (twice). Why?'


def test_spans_from_raw_text_by_hand():
    gold = [(["New", "York", "and", "Rio"], ["B-LOC", "I-LOC", "O", "B-LOC"])]
    rows = [("NewYork", "B-LOC"), ("and", "B-PER"), ("Rio", "O")]
    found = "".join(f"{n}\t{w}\t_\t_\t{t}" + "\t_" * 5 + "\n" for n, (w, t) in enumerate(rows, 1))
    [row] = trk.evaluate(gold, raw=True, predictions={"p": found}).rows
    assert (row["words"], row["span_f1"], row["span_f1:LOC"]) == pytest.approx(
        (400 / 7, 50, 200 / 3)
    )
    with pytest.raises(trk.TrkError, match="'oma' where the corpus has 'io'"):
        trk.evaluate(gold, raw=True, predictions={"p": found.replace("Rio", "Roma")})


def test_the_command_trains_every_layer_and_names_a_system_that_cannot(run, tmp_path):
    arguments = ["--corpus", "sample", "--raw", "--system", "trk", "--system", "baseline"]
    done = run("evaluate", *arguments, "--to", "json", "--items", tmp_path / "items.jsonl")
    [row] = json.loads(done.stdout)["rows"]
    assert row["scores"]["words"]["score"] > 90
    assert "baseline: it tags only words that are given" in done.stderr
    assert "input:raw" in done.stdout
