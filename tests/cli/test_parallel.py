"""--jobs and --scheduler give what one process gives."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from documents import json_lines, news, records_of

import trk
from trk.errors import TrkError, UsageError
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


# A worker writes half of its first long result, tells who it is, and stalls.
STALLING = """
import multiprocessing.connection as c, multiprocessing as m, os, sys, time, trk.cli.main as t
send = c.Connection._send
def stall(self, data):
    if m.parent_process() and len(data) > 1000:
        send(self, data[:500])
        os.write(2, b"%d\\n" % os.getpid())
        time.sleep(600)
    send(self, data)
c.Connection._send = stall
m.set_start_method("fork")
t.main()
"""


@pytest.mark.parametrize(("whom", "status"), [("worker", 1), ("group", 130), ("parent", 130)])
def test_a_signal_in_the_middle_of_a_result_ends_every_process(tmp_path, whom, status):
    (tmp_path / "a.txt").write_text("The tide rose. " * 100)
    command = [sys.executable, "-c", STALLING, "tag", "-j2", "--to=jsonl", tmp_path / "a.txt"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        try:
            worker = int(parent.stderr.readline())
            if whom == "worker":
                os.kill(worker, signal.SIGKILL)
            else:
                (os.killpg if whom == "group" else os.kill)(parent.pid, signal.SIGINT)
            # It returns only when no process holds stderr open any more.
            _, messages = parent.communicate(timeout=60)
        finally:
            parent.kill()
    assert parent.returncode in (status, 128 - status)
    assert messages.count(b"\n") == (status == 1)


def test_a_script_without_a_main_guard_is_told_so(tmp_path):
    (tmp_path / "script.py").write_text(
        "import multiprocessing, trk\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "trk.summarize_many(['Tides rise.'], jobs=2)\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.returncode == 1
    assert 'if __name__ == "__main__":' in done.stderr.splitlines()[-1]


def test_settings_that_cannot_reach_a_worker_are_named():
    with pytest.raises(UsageError, match="top level of a module"):
        list(run_batches(Job(lambda: abs, {}), [1], jobs=2))


def test_an_error_in_a_worker_is_raised_here():
    with pytest.raises(TypeError, match="requires a 'int'"):
        list(run_batches(Job(negation, {}), [1, "two"], jobs=2))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_table_is_not_taken_for_its_column_names(jobs):
    class Frame(list):
        columns = ("id", "text")

    with pytest.raises(UsageError, match="one column"):
        trk.summarize_many(Frame(Frame.columns), jobs=jobs)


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


ONE_PROCESS_CLUSTER = """
import distributed, time
cluster = distributed.LocalCluster(
    n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None,
    scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
)
print(cluster.scheduler_address, flush=True)
time.sleep(600)
"""


@pytest.mark.parametrize("busy", [False, True])
def test_a_scheduler_that_dies_is_one_line(busy, tmp_path):
    pytest.importorskip("distributed")
    (tmp_path / "news.jsonl").write_text(json_lines(news(500)) * 40)
    with ExitStack() as stack:

        def start(*arguments):
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
            process = subprocess.Popen([sys.executable, *arguments], text=True, **pipes)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        cluster = start("-c", ONE_PROCESS_CLUSTER)
        address, source = cluster.stdout.readline().strip(), tmp_path / "news.jsonl"
        client = start("-m", "trk", *RECORDS, "--scheduler", address, source if busy else "-")
        print(json_lines(news(1)), file=client.stdin, flush=True)
        assert client.stdout.readline()
        cluster.kill()
        _, messages = client.communicate(json_lines(news(5)), timeout=120)
    assert messages == f"trk: lost the Dask scheduler at {address}; run again\n"
    assert client.returncode == 1


def test_a_bad_scheduler_address_is_a_clean_error():
    pytest.importorskip("distributed")
    with pytest.raises(TrkError, match="no Dask scheduler at"):
        trk.summarize_many(["Tides rise."], scheduler="nonsense://127.0.0.1")
