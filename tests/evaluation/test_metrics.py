import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from trk.evaluation.significance import Tallies, estimates
from trk.formats.corpora.tagged import TaggedSentence
from trk.metrics.rouge import Rouge, cut
from trk.metrics.tallies import tally_keyphrases, tally_tags
from trk.text.span_tags import spans_of


def test_rouge_by_hand():
    scores = Rouge(["a b c d", "a x"])("a b d")
    assert scores["rouge1"][:2] == (4 / 6, 4 / 6)
    assert scores["rouge2"][:2] == (1 / 4, 1 / 4)
    # ab ad bd and the unigrams a, b in the first reference; a in the second.
    assert scores["rougeSU4"][:2] == (6 / 10, 6 / 11)


def test_only_words_of_over_three_letters_are_stemmed():
    assert Rouge(["running cats has"])("runs cat ha")["rouge1"].recall == 2 / 3
    assert Rouge(["casas bonitas"], "pt")("casa bonita")["rouge2"].f1 == 1


@pytest.mark.parametrize(
    "text", ["Дождь шёл весь день.", "今天下了一整天的雨。", "सारा दिन बारिश हुई"]
)
def test_any_script_is_scored(text):
    assert {score.f1 for score in Rouge([text])(text).values()} == {1}
    assert 0 < Rouge([text])(text[: len(text) // 2])["rouge1"].recall < 1


@pytest.mark.parametrize("stem", [False, True])
def test_rouge_matches_the_perl_program(sets, stem):
    records = map(json.loads, (sets / "rouge-1.5.5.jsonl").read_text("utf-8").splitlines())
    gaps = np.array(
        [
            [
                np.subtract(score, [*record["stemmed" if stem else "plain"][name].values()])
                for name, score in Rouge(record["references"], stem=stem)(record["summary"]).items()
            ]
            for record in records
        ]
    )
    assert abs(gaps.mean(axis=0)).max() < 0.005 if stem else abs(gaps).max() < 0.0001


@given(*[st.lists(st.sampled_from("abcd"), min_size=1, max_size=80)] * 2)
def test_lsum_of_one_sentence_is_the_textbook_lcs(first, second):
    table = np.zeros((len(first) + 1, len(second) + 1))
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            table[i + 1, j + 1] = max(table[i, j] + (a == b), table[i, j + 1], table[i + 1, j])
    recall = Rouge([" ".join(first)])(" ".join(second))["rougeLsum"].recall
    assert recall == table[-1, -1] / len(first)


def test_cut_keeps_lines_and_counts_unspaced_words():
    assert cut("a b\nc d e\nf", 4) == "a b\nc d"
    assert cut("今天下雨", 1) == "今天"


def test_keyphrase_f1_stems_and_pays_a_repeat_once():
    gold = ["Solar panels", "wind", "tidal power", "solar panel"]
    found = ["solar panel", "solar panels", "power", "a", "b", "Winds"]
    tally = tally_keyphrases(gold, found, "en")
    assert [part for part, _ in tally.values()] == [2 / 8, 4 / 13, 4 / 18]


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-A I-A B-A O", {(0, 2, "A"), (2, 3, "A")}),
        ("O I-A I-B I-B", {(1, 2, "A"), (2, 4, "B")}),
        ("S-A B-A E-A I-A", {(0, 1, "A"), (1, 3, "A"), (3, 4, "A")}),
        ("B I O B", {(0, 2, ""), (3, 4, "")}),
    ],
)
def test_spans_follow_conlleval(tags, spans):
    assert spans_of(tags.split()) == spans


def test_tagging_scores_by_hand():
    gold = TaggedSentence(["a", "b", "c", "d"], ["B-X", "I-X", "O", "B-Y"])
    tally = tally_tags(gold, ["B-X", "B-X", "O", "B-Y"], {"a", "b", "c"}, spans=True)
    assert tally == {
        "accuracy": (3, 4),
        "known": (2, 3),
        "unknown": (1, 1),
        "span_precision": (1, 3),
        "span_recall": (1, 2),
        "span_f1": (2, 5),
    }


def means(values):
    return Tallies.of([{"x": (value, 1)} for value in values])


def test_interval_and_paired_test_agree_with_scipy():
    random = np.random.default_rng(0)
    first = random.random(200)
    second = first + random.normal(0.005, 0.1, 200)
    found = estimates(means(second), means(first))["x"]
    interval = stats.t.interval(0.95, 199, second.mean(), stats.sem(second))
    assert (found.low, found.high) == pytest.approx(100 * np.array(interval), abs=0.4)
    assert found.p == pytest.approx(stats.ttest_rel(first, second).pvalue, abs=0.04)


def test_no_difference_and_too_few_items_are_not_significant():
    assert estimates(means([0.1, 0.7]), means([0.1, 0.7]))["x"].p == 1
    assert estimates(means([1, 1]), means([0, 0]))["x"].p == pytest.approx(0.5, abs=0.05)
    assert estimates(means([1] * 30), means([0] * 30))["x"].p < 0.002
