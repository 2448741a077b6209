"""--jobs and --scheduler give what one process gives."""

import subprocess
import sys
from contextlib import ExitStack

import pytest
from documents import json_lines, news, records_of

import trk
from trk.errors import TrkError
from trk.parallel import QUEUE_DEPTH, Job, run_batches

RECORDS = ["summarize", "--from", "jsonl", "--to", "jsonl"]
# The first process to meet the word `fatal` leaves a mark and dies without warning.
PLUGIN = """
import os, pathlib, signal, numpy, trk

def lengths(sentences):
    mark = pathlib.Path(__file__).with_name("killed")
    if "fatal" in sentences[0].words and not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    counts = numpy.array([len(sentence.words) for sentence in sentences])
    return 1 / (1 + abs(counts - counts[:, None]))

@trk.hookimpl
def trk_similarities():
    return {"lengths": trk.matrix(lengths)}
"""


@pytest.fixture
def with_plugin(tmp_path):
    (tmp_path / "lengths.py").write_text(PLUGIN)
    return ["--plugin", tmp_path / "lengths.py", *RECORDS, "-s", "lengths"]


@pytest.fixture
def scheduler():
    """A scheduler and two worker processes on loopback. Nothing restarts a dead worker."""
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        cluster = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                silence_logs=50,
            )
        )
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=2", "--no-nanny", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0"]
        for _ in range(2):
            worker = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(worker.kill)
        cluster.wait_for_workers(2, timeout=120)
        yield cluster


def same(a, b):
    return (a.returncode, a.stdout, a.stderr) == (b.returncode, b.stdout, b.stderr)


@pytest.mark.parametrize("command", ["summarize", "keywords"])
def test_jobs_change_no_byte(run, tmp_path, command):
    (tmp_path / "news.jsonl").write_text(json_lines([*news(300), {"id": "bad"}, *news(300)]))
    one, three = (run(command, "--to=jsonl", "-j", j, tmp_path / "news.jsonl") for j in (1, 3))
    assert same(one, three)
    assert [record["id"] for record in records_of(three)] == [*range(300), *range(300)]


def test_the_api_takes_jobs():
    texts = [record["text"] for record in news(400)]
    assert trk.summarize_many(texts, jobs=2) == trk.summarize_many(texts)


def test_workers_that_are_not_forked_get_plugin_files(run, with_plugin):
    start = "import multiprocessing as m, trk.cli.main as t; m.set_start_method('spawn'); t.main()"
    records = json_lines(news(5))
    command = [sys.executable, "-c", start, *with_plugin, "-j2"]
    spawned = subprocess.run(command, input=records, capture_output=True, encoding="utf-8")
    assert same(spawned, run(*with_plugin, stdin=records))
    assert len(records_of(spawned)) == 5


def test_a_dead_worker_process_is_one_line(run, with_plugin):
    done = run(*with_plugin, "-j2", stdin=json_lines([{"text": "A fatal day. It ended."}]))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "worker process died" in done.stderr


def negation():
    return int.__neg__


def test_input_is_read_only_a_little_ahead_of_output():
    taken = []
    batches = (taken.append(number) or number for number in range(500))
    for number, result in enumerate(run_batches(Job(negation, {}), batches, jobs=2)):
        assert result == -number
        assert len(taken) <= number + 2 * QUEUE_DEPTH + 2
    assert number == 499


def test_no_record_is_lost_or_doubled_when_a_cluster_worker_is_killed(
    run, with_plugin, scheduler, tmp_path
):
    records = news(1500)
    records[750]["text"] = "A fatal day. It ended."
    address = scheduler.scheduler_address
    done = run(*with_plugin, "--scheduler", address, stdin=json_lines(records))
    assert (tmp_path / "killed").exists()
    assert len(scheduler.scheduler.workers) == 1
    assert [record["id"] for record in records_of(done)] == list(range(1500))
    assert same(done, run(*with_plugin, stdin=json_lines(records)))
    assert trk.summarize_many(["Tides rise."], scheduler=address)[0].text == "Tides rise."


def test_a_bad_scheduler_address_is_a_clean_error():
    pytest.importorskip("distributed")
    with pytest.raises(TrkError, match="no Dask scheduler at"):
        trk.summarize_many(["Tides rise."], scheduler="nonsense://127.0.0.1")
