import json

import pytest

from trk.evaluation.experiment import assign_folds
from trk.formats.corpora.datasets import Dataset
from trk.formats.corpora.tagged import TaggedSentence

STORY = "Rain fell all day. Roads shut at noon. The river rose. Parking was free."


@pytest.fixture
def evaluate(run, tmp_path):
    """Writes `files` (a list is JSON Lines), runs there, and gives the report or the failure."""

    def evaluate(arguments, files=None, before=()):
        for name, content in (files or {}).items():
            text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
            (tmp_path / name).write_text(text, "utf-8")
        done = run(*before, "evaluate", "--to", "json", *arguments.split(), cwd=tmp_path)
        return done if done.returncode or "--to" in arguments else json.loads(done.stdout)

    return evaluate


def scores(report, name, field="score"):
    return {row["system"]: row["scores"][name][field] for row in report["rows"]}


def test_swapped_lines_and_russian_score_in_full(evaluate):
    russian = "Дождь шёл весь день."
    files = {
        "c.jsonl": [
            {"id": 1, "text": STORY, "references": ["Rain fell.\nRoads shut."]},
            {"id": 2, "text": russian, "references": [russian]},
        ],
        "p.jsonl": [
            {"id": 2, "summary": russian},
            {"id": "1", "summary": "Roads shut.\nRain fell."},
        ],
    }
    report = evaluate("--corpus c.jsonl --predictions p.jsonl", files)
    assert scores(report, "rougeLsum_f1") == {"p.jsonl": 100}
    assert scores(report, "rouge2_f1")["p.jsonl"] == pytest.approx(100 * (2 / 3 + 1) / 2)
    assert "ROUGE-Lsum" in evaluate("--corpus c.jsonl --predictions p.jsonl --to table").stdout


def test_budgets_lead_and_oracle(evaluate):
    files = {"c.jsonl": [{"text": STORY, "references": ["Roads shut at noon."]}]}
    report = evaluate("--corpus c.jsonl -w 6 --system lead --system oracle", files)
    assert scores(report, "rouge1_recall")["lead"] == 50
    assert "words:6" in report["signature"]
    report = evaluate("--corpus c.jsonl -r 0.25 --system lead --system oracle")
    assert scores(report, "mean") == {"lead": 0, "oracle": 100}


def test_the_default_rows_are_the_papers_and_the_report_is_repeatable(evaluate):
    report = evaluate("--corpus sample")
    names = [*scores(report, "mean")]
    assert (len(names), names[0], names[-1]) == (13, "overlap", "learned (default)")
    assert report == evaluate("--corpus sample -j 2")


def test_tagging_by_hand(evaluate):
    files = {"c.train.txt": "a/X a/X a/Y b/Y c/X", "c.test.txt": "a/X a/Y\nb/Y new/X old/Y"}
    report = evaluate("--corpus c", files)
    assert [*scores(report, "accuracy")][:3] == ["baseline", "hmm forward", "hmm inverse"]
    found = [scores(report, name)["baseline"] for name in ("accuracy", "known", "unknown")]
    assert found == pytest.approx([60, 200 / 3, 50])
    assert report["rows"][0]["confusions"] == [{"gold": "Y", "predicted": "X", "count": 2}]


def test_predicted_spans(evaluate):
    files = {"c.txt": "a/B-X b/I-X\nc/B-Y d/O", "p.tsv": "a\tB-X\nb\tO\nc\tB-Y\nd\tO\n"}
    assert scores(evaluate("--corpus c.txt --predictions p.tsv", files), "span_f1") == {"p.tsv": 50}


@pytest.mark.parametrize("layout", ["jsonl", "conllu"])
def test_what_trk_tag_writes_scores_as_trk_does(evaluate, run, layout):
    tagged = run("tag", "--from", "tokens", "--to", layout, stdin="Dogs bark .\nIt rained").stdout
    files = {"c.txt": "Dogs/NOUN bark/X ./PUNCT\nIt/PRON rained/VERB", "p": tagged}
    found = scores(evaluate("--corpus c.txt --system trk --predictions p", files), "accuracy")
    assert found == {"learned (default)": 80, "p": 80}


def test_predicted_keyphrases(evaluate):
    files = {
        "c.jsonl": [{"id": "a", "text": STORY, "keyphrases": ["roads", "flood"]}],
        "p.jsonl": [{"id": "a", "keywords": [{"text": "Road"}, {"text": "noon"}]}],
    }
    report = evaluate("--corpus c.jsonl --predictions p.jsonl --weighting plain", files)
    assert scores(report, "f1@10")["p.jsonl"] == pytest.approx(100 * 2 / 12)


def test_folds_never_train_on_what_they_score(evaluate):
    files = {"c.txt": "".join(f"the/D w{n}/T{n}\n" for n in range(6))}
    report = evaluate("--corpus c.txt --folds 3 --system baseline", files)
    assert (scores(report, "known"), scores(report, "unknown")) == (
        {"baseline": 100},
        {"baseline": 0},
    )


def test_folds_keep_documents_whole():
    items = [TaggedSentence(["a"], ["A"], str(n % 7)) for n in range(30)]
    folds = assign_folds(Dataset("x", "tag", items), 3, seed=1)
    assert set(folds) == {0, 1, 2}
    assert folds[7:] == folds[:-7]


def test_queries_dampings_and_diversities_are_rows(evaluate):
    files = {"c.jsonl": [{"text": STORY, "references": ["Parking was free."], "query": "parking"}]}
    report = evaluate("--corpus c.jsonl -w 3 --weighting position", files)
    assert scores(report, "mean") == {"position": 0, "position +query": 100}
    central = "Cats meet dogs and crows."
    files = {"c.jsonl": [{"text": f"Cats purr. Dogs bark. {central}", "references": [central]}]}
    varied = "--damping 0 --damping default --diversity 0"
    report = evaluate(f"--corpus c.jsonl -r 0.3 -s overlap {varied}", files)
    assert scores(report, "rouge2_f1") == {
        "overlap damping=0 diversity=0": 0,
        "overlap diversity=0": 100,
    }


def test_a_faulty_system_is_named_and_the_others_are_scored(evaluate):
    plugin = (
        "import trk\n@trk.hookimpl\ndef trk_systems():\n"
        "    return {'short': trk.System('tag', lambda sentences: [['X']] * len(sentences))}"
    )
    arguments = "--corpus sample --system short --system baseline"
    done = evaluate(arguments, {"p.py": plugin}, before=["--plugin", "p.py"])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "short: 1 tags for 8 words" in done.stderr
    assert [*scores(json.loads(done.stdout), "accuracy")] == ["baseline"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--corpus empty.txt", 1, "empty.txt: it holds no"),
        ("--corpus susane", 2, "Did you mean 'susanne'?"),
        ("--corpus c.txt --weighting hmm", 2, "needs a train split, or else --folds"),
        ("--corpus c.txt --predictions p.txt", 1, "word 2 is 'c', but 'b'"),
        ("--corpus sample --predictions p.jsonl", 1, "no record for 4 of the 4 ids"),
        ("--corpus sample --task tag -s bm25", 2, "is for the task summarize"),
    ],
)
def test_bad_input_gets_one_line(evaluate, arguments, status, message):
    files = {"empty.txt": "", "c.txt": "a/A b/B", "p.txt": "a/A c/B", "p.jsonl": [{"summary": "x"}]}
    done = evaluate(arguments, files)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr


def test_tables_show_names_as_they_are_and_no_colour(evaluate, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    files = {"c.txt": "a/[red] b/x|y", "p.txt": "a/x|y b/[red]"}
    table = evaluate("--corpus c.txt --predictions p.txt --to table", files).stdout
    assert "[red]>x|y 1" in table
    assert "\x1b" not in table
    assert r"[red]>x\|y 1" in evaluate("--corpus c.txt --predictions p.txt --to markdown").stdout


def test_the_papers_tagger_on_susanne(evaluate, data):
    report = evaluate("--corpus susanne --weighting hmm")
    assert scores(report, "accuracy")["hmm"] >= report["published"]["accuracy"]["hmm combined"]
