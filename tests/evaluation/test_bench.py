import json

import pytest

PLUGIN = """
import os, sys, time, trk

def echo(texts):
    print("noise")
    with open("calls.txt", "a") as log:
        print(os.getpid(), len(texts), file=log)
    return texts

@trk.hookimpl
def trk_systems():
    return {
        "echo": trk.System("summarize", echo, command=lambda path: [sys.executable, "-V"]),
        "stuck": trk.System("summarize", lambda texts: time.sleep(60)),
    }
"""


@pytest.fixture
def bench(run, tmp_path):
    (tmp_path / "p.py").write_text(PLUGIN)

    def bench(arguments):
        start = ["--plugin", "p.py", "bench", "--to", "json", "--repeats", "2"]
        return run(*start, *arguments.split(), cwd=tmp_path)

    return bench


def test_each_row_has_a_fresh_process_and_the_quality_that_evaluate_gives(bench, run, tmp_path):
    done = bench("-s bm25 --system echo --measure batch --measure single --plot p.svg")
    echo, bm25, *_ = json.loads(done.stdout)["rows"]
    scored = json.loads(run("evaluate", "--corpus", "sample", "-s", "bm25", "--to", "json").stdout)
    assert bm25["quality"] == pytest.approx(scored["rows"][0]["scores"]["mean"]["score"])
    assert bm25["faster_than"]["echo"]["warm"] == echo["warm"] / bm25["warm"]
    calls = {}
    for process, size in map(str.split, (tmp_path / "calls.txt").read_text().splitlines()):
        calls.setdefault(process, []).append(int(size))
    # A warm-up, three passes, and for the batch one more call to score.
    assert [*calls.values()] == [[1, 4, 4, 4, 4], [1] * 13]
    assert "bm25" in (tmp_path / "p.svg").read_text()


def test_growth_stops_where_a_quadratic_method_refuses(bench):
    done = bench("-s lcs --measure growth --sentences 2100")
    assert [row["sentences"] for row in json.loads(done.stdout)["rows"]] == [21, 210]
    assert done.returncode == 1
    assert "2,100" in done.stderr


def test_a_tagger_is_trained_on_one_corpus_and_timed_on_another(bench, tmp_path):
    (tmp_path / "other.txt").write_text("a/A b/B\nc/C")
    table = bench("--system baseline --text other.txt --to markdown").stdout
    assert "2 sentences, 3 words" in table
    assert "training on 383 words" in table


def test_whole_processes(bench):
    rows = json.loads(bench("--measure start --system echo --repeats 1 --clock cpu").stdout)["rows"]
    assert [row["system"] for row in rows] == ["trk summarize", "trk tag", "trk keywords", "echo"]


def test_a_stuck_row_is_stopped(bench):
    done = bench("--system stuck --timeout 1")
    assert (done.returncode, done.stdout) == (1, "")
    assert "stopped after 1 s" in done.stderr


def test_a_further_question_counts_only_those_after_the_first(bench, tmp_path):
    questions = [{"query": query, "evidence": [[0, 4]]} for query in ("cats", "dogs", "purr")]
    (tmp_path / "q.jsonl").write_text(
        json.dumps({"text": "Cats purr. Dogs bark.", "questions": questions})
    )
    [row] = json.loads(bench("--corpus q.jsonl --system trk --measure further").stdout)["rows"]
    assert (row["system"], row["items"]) == ("question (default)", 2)


def test_whole_processes_beside_a_system_of_two_tasks(bench, tmp_path):
    two = '"echo": [trk.System("keywords", echo), trk.System('
    (tmp_path / "p.py").write_text(
        PLUGIN.replace('"echo": trk.System(', two).replace('"-V"]),', '"-V"])],')
    )
    assert bench("--measure start --system echo --repeats 1").returncode == 0
