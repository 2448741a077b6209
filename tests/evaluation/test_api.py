"""trk.evaluate and trk.load_corpus, and the ways in which a score could mislead."""

import csv
import json
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pytest

import trk

STORY = "Rain fell all day. Roads shut at noon. The river rose. Parking was free."
RECORDS = [
    {"id": "hit", "text": STORY, "references": ["Rain fell all day."]},
    {"id": "miss", "text": "Cats purr. Dogs bark.", "references": ["Owls hoot."]},
]


def randomly_tagged(count, seed=0):
    random = Random(seed)
    words = [[f"w{random.randrange(10**6)}" for _ in range(5)] for _ in range(count)]
    return [(own, [random.choice("ABC") for _ in own]) for own in words]


def by_system(report, field="score"):
    return {row["system"]: row[field] for row in report.rows}


def test_the_command_prints_what_python_returns(run, tmp_path):
    report = trk.evaluate("sample", system="lead", similarity="bm25")
    arguments = ["evaluate", "--corpus", "sample", "--system", "lead", "-s", "bm25", "--to"]
    done = run(*arguments, "json", "--items", tmp_path / "items.jsonl")
    assert json.loads(done.stdout) == report.to_dict()
    assert [*map(json.loads, (tmp_path / "items.jsonl").read_text().splitlines())] == report.items()
    assert run(*arguments, "markdown", "--items", tmp_path / "items.jsonl").stdout == f"{report}\n"


def test_items_do_not_overwrite_other_data(run, tmp_path):
    (corpus := tmp_path / "c.jsonl").write_text(json.dumps(RECORDS[0]))
    assert run("evaluate", "--corpus", corpus, "--items", corpus).returncode == 2
    assert json.loads(corpus.read_text()) == RECORDS[0]


def test_items_and_the_worst_of_them():
    report = trk.evaluate(RECORDS, system="lead", sentences=1)
    assert [(row["id"], row["output"], row["score"]) for row in report.worst("lead")] == [
        ("miss", "Cats purr.", 0),
        ("hit", "Rain fell all day.", 100),
    ]
    assert by_system(report) == {"lead": 50}
    assert "sentences:1" in report.signature


def test_a_report_in_a_notebook_and_in_pandas():
    report = trk.evaluate(RECORDS, predictions={"<b>": ["Rain fell all day.", "Owls hoot."]})
    assert "<td>&lt;b&gt;</td><td>100.00</td>" in report._repr_html_()
    frame = pytest.importorskip("pandas").DataFrame(RECORDS)
    assert trk.evaluate(frame, system="lead", sentences=1).to_pandas().loc["lead", "score"] == 50


def test_sweeps_by_name_and_by_object():
    def shared(a, b, *, power=1):
        return len(set(a.terms) & set(b.terms)) ** power

    objects = [trk.pairwise(partial(shared, power=power)) for power in (1, 2)]
    report = trk.evaluate(RECORDS, similarity=["bm25:k1=1|2,b=0|1", *objects, objects[0]])
    assert [*by_system(report)] == [
        *(f"bm25:k1={k1},b={b}" for k1 in (1, 2) for b in (0, 1)),
        *("shared:power=1", "shared:power=2", "shared:power=1 #2"),
    ]


def test_the_best_reference_agrees_with_rouge_score():
    scorer = pytest.importorskip("rouge_score.rouge_scorer").RougeScorer(["rouge1", "rouge2"])
    references, summary = (
        ["the cat sat", "a dog ran to the big red cat"],
        "the big cat sat on a dog",
    )
    records = [{"text": STORY, "references": references}]
    report = trk.evaluate(records, predictions={"p": [summary]}, rouge="best")
    for name, score in scorer.score_multi(references, summary).items():
        assert report.rows[0][f"{name}_f1"] == pytest.approx(100 * score.fmeasure)
    assert "references:best" in report.signature


@pytest.mark.parametrize("recorded", [True, False])
def test_folds_refuse_a_model_that_learned_from_the_corpus(recorded):
    sentences = randomly_tagged(30)
    model = trk.train(sentences, weighting="hmm")
    if not recorded:
        del model.about["seen"]
    with pytest.raises(trk.UsageError, match="cannot be cross-validated"):
        trk.evaluate(sentences, folds=3, model=model)
    assert "seen the answers" in trk.evaluate(sentences, model=model).rows[0]["leak"]


def test_only_rows_that_saw_the_test_text_are_marked():
    train, test = randomly_tagged(3000), randomly_tagged(300, seed=1)
    corpus = trk.load_corpus({"train": train, "test": test})
    model = trk.train(train, weighting="hmm")
    options = {"system": "baseline", "model": model}
    assert set(by_system(trk.evaluate(corpus, **options), "leak").values()) == {None}
    leaks = by_system(trk.evaluate(corpus, split="train", **options), "leak")
    assert all("100%" in leak for leak in leaks.values())
    assert (
        "about 50%"
        in trk.evaluate({"train": train, "test": train[:300] + test}, system="baseline").rows[0][
            "leak"
        ]
    )


def test_a_system_that_takes_the_references_is_marked():
    cheat = trk.System("summarize", lambda texts, references: [own[0] for own in references])
    report = trk.evaluate(RECORDS, system=["lead", "oracle", cheat])
    assert [bool(row["leak"]) for row in report.rows] == [False, True, True]
    assert "100.00†" in str(report)
    assert "† lambda is given the answers." in str(report)


def test_the_bundled_model_is_marked_on_its_own_training_data(data):
    rows = {s: trk.evaluate("scitldr", split=s, system="trk").rows[0] for s in ("train", "test")}
    assert "has seen the answers" in rows["train"]["leak"]
    assert rows["test"]["leak"] is None


def test_a_retrained_row_beside_the_bundled_model():
    report = trk.evaluate("sample", task="tag", system="trk", model="bundled")
    assert by_system(report, "retrained") == {"learned (retrained)": True, "bundled": False}
    scores = by_system(report)
    assert scores["bundled"] > scores["learned (retrained)"]


def test_intervals_resample_documents():
    def interval(documents):
        records = [{"tokens": ["a"], "tags": ["A"], "document": n // documents} for n in range(200)]
        [row] = trk.evaluate(records, predictions={"p": [["A"]] * 100 + [["B"]] * 100}).rows
        return row["high"] - row["low"]

    # A share of a half has a standard error of 0.5 / sqrt(n), for n independent draws.
    assert interval(1) == pytest.approx(2 * 196 * 0.5 / 200**0.5, rel=0.15)
    assert interval(20) == pytest.approx(2 * 196 * 0.5 / 10**0.5, rel=0.15)


def test_each_type_of_span_has_its_own_f1():
    gold = [(["a", "b", "c", "d"], ["B-X", "B-X", "B-Y", "O"])]
    [row] = trk.evaluate(gold, predictions={"p": [["B-X", "O", "B-Y", "B-Z"]]}).rows
    assert (row["span_f1:X"], row["span_f1:Y"]) == pytest.approx((200 / 3, 100))


def test_evidence_kept_by_hand():
    questions = [
        {"query": "When did the roads shut?", "evidence": [[19, 38]]},
        {"query": "Did rain fall?", "evidence": [[0, 4], [14, 18], [55, 63]]},
    ]
    records = [{"text": STORY, "questions": questions}]
    overrun = trk.System("summarize", lambda texts: texts)
    report = trk.evaluate(records, words=4, system=["lead", "trk", overrun])
    assert [*by_system(report).values()] == [25, 75, 0]
    assert [row["id"] for row in report.items("lead")] == ["1-1", "1-2"]


@pytest.mark.parametrize(("delimiter", "title"), [(",", []), (";", [["Export of May"], []])])
def test_tables_with_the_users_own_fields(tmp_path, delimiter, title):
    with open(tmp_path / "c.csv", "w", newline="", encoding="utf-8-sig") as file:
        rows = [
            ["Body", "Gist", "Terms"],
            [STORY, "Rain fell.", "roads; river"],
            ["A b.", "A", "['b']"],
        ]
        csv.writer(file, delimiter=delimiter).writerows(title + rows)
    load = partial(trk.load_corpus, tmp_path / "c.csv", field="body")
    assert [item.answers for item in load(answer_field="gist").items()] == [["Rain fell."], ["A"]]
    phrases = load(answer_field="terms", task="keywords").items()
    assert [item.answers for item in phrases] == [["roads", "river"], ["b"]]
    with pytest.raises(trk.UsageError, match="give --task"):
        load(answer_field="terms").items()


def test_tokens_with_tags_in_parquet_and_json(tmp_path, run):
    import pyarrow.parquet

    records = [{"tokens": ["Dogs", "bark"], "pos_tags": [7, 3], "ner_tags": ["O", "O"]}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), tmp_path / "c.parquet")
    (tmp_path / "c.jsonl").write_text(json.dumps(records[0]))
    (tmp_path / "c.json").write_text(json.dumps(records, indent=1))
    for path in tmp_path.glob("c.*"):
        [sentence] = trk.load_corpus(path, answer_field="pos_tags").items()
        assert (sentence.words, sentence.tags) == (["Dogs", "bark"], ["7", "3"])
        with pytest.raises(trk.UsageError, match="choose among ner_tags, pos_tags"):
            trk.load_corpus(path).items()
    training = ["train", tmp_path / "c.parquet", "--answer-field", "pos_tags", "--weighting", "hmm"]
    assert run(*training, "-o", tmp_path / "m.trk").returncode == 0


@pytest.mark.parametrize(
    ("name", "task", "copy"),
    [
        ("xquad", None, "questions/xquad-en"),
        ("xquad-ar", None, "questions/xquad-ar"),
        ("qmsum", None, "questions/qmsum"),
        ("qmsum", "summarize", "summaries/qmsum"),
    ],
)
def test_named_corpora_equal_their_plain_copies(sets, name, task, copy):
    named = trk.load_corpus(name, task=task).items()
    plain = trk.load_corpus(sets / f"{copy}.test.jsonl").items()
    # The copy of the meetings' summaries lacks one reference.
    compared = slice(1, 2 if task else None)
    assert sorted(item[compared] for item in named) == sorted(item[compared] for item in plain)


@pytest.mark.parametrize("through_csv", [False, True])
def test_data_frames_whose_cells_are_arrays(tmp_path, through_csv):
    pandas = pytest.importorskip("pandas")
    tables = {
        "texts": {
            "Text": [STORY],
            "References": [np.array(["It's wet.", "Roads shut."])],
            "Query": ["rain"],
        },
        "tags": {"tokens": [np.array(["Dogs", "bark"])], "tags": [np.array([7, 3])]},
    }
    found = []
    for name, columns in tables.items():
        (frame := pandas.DataFrame(columns)).to_csv(path := tmp_path / f"{name}.csv", index=False)
        found += trk.load_corpus(path if through_csv else frame).items()
    assert (found[0].answers, found[0].query) == (["It's wet.", "Roads shut."], "rain")
    assert found[1][:2] == (["Dogs", "bark"], ["7", "3"])


def test_a_folder_of_shards_keeps_its_splits(tmp_path):
    for name, count in {
        "train-00000-of-00001": 3,
        "validation": 2,
        "test-00000-of-00001": 1,
    }.items():
        (tmp_path / f"{name}.jsonl").write_text(f"{json.dumps(RECORDS[0])}\n" * count)
    corpus = trk.load_corpus(tmp_path)
    assert [len(corpus.items(split)) for split in ("train", "dev", "test")] == [3, 2, 1]


def test_sentences_on_one_line_do_not_beat_the_length():
    report = trk.evaluate(RECORDS[:1], sentences=1, system="lead", predictions={"all": [STORY]})
    assert by_system(report) == {"lead": 100, "all": 100}
    assert [row["words"] for row in report.to_dict()["rows"]] == [4, 14]


def test_the_bundled_model_under_a_similarity_is_the_learned_weighting():
    options = [{"model": "bundled"}, {"weighting": "learned"}, {}]
    bundled, learned, plain = (
        trk.evaluate("sample", similarity="bm25", **o).rows[0]["score"] for o in options
    )
    assert bundled == learned != plain


@pytest.mark.parametrize(
    "options",
    [{"task": "keywords"}, {"sentences": [1, 2]}, {"seed": -1}, {"folds": 1}, {"sytem": "lead"}],
)
def test_options_that_cannot_apply_are_refused(options):
    with pytest.raises(trk.UsageError):
        trk.evaluate(trk.load_corpus(RECORDS), **options)


def test_every_bundled_model_records_what_it_learned_from():
    models = (Path(trk.__file__).parent / "models").glob("*.trk")
    assert [path.name for path in models if not trk.Model.load(path).about.get("seen")] == []
