"""Records, streams, signals and terminals."""

import gzip
import json
import os
import pty
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from documents import TEXT, json_lines, news, records_of

import trk

RECORDS = ["summarize", "--from", "jsonl", "--to", "jsonl"]
PIPE = subprocess.PIPE


@contextmanager
def started(*arguments, **streams):
    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams
    with subprocess.Popen(
        [sys.executable, "-m", "trk", *map(str, arguments)],
        bufsize=0,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **streams,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def next_line(stream):
    assert select.select([stream], [], [], 60)[0], "nothing came out"
    return stream.readline()


def answer(process, record):
    process.stdin.write(json_lines([record]).encode())
    return json.loads(next_line(process.stdout))


def test_a_record_keeps_its_fields_and_offsets_fit_its_text(run):
    text = "Café shut.\r\n\r\nZoë left."
    given = {"id": 2**70, "body": text, "text": [1], "summary": "old", "half": "\ud800"}
    [record] = records_of(run(*RECORDS, "--field", "body", "-r1", stdin=json_lines([given])))
    sentences = record.pop("sentences")
    assert record == {
        "id": 2**70,
        "text": [1],
        "summary": "Café shut.\nZoë left.",
        "input_summary": "old",
        "half": "\ud800",
    }
    assert [text[s["start"] : s["end"]] for s in sentences] == ["Café shut.", "Zoë left."]
    assert list(sentences[0]) == ["index", "rank", "score", "start", "end", "text"]
    assert [s["index"] for s in sentences] == [0, 1]
    assert sorted(s["rank"] for s in sentences) == [1, 2]


def test_each_record_is_ranked_as_if_alone(run):
    chess = (
        "Pawns move first. Knights jump over pawns. Bishops never jump. Kings hide behind pawns."
    )
    texts = [TEXT, "", chess]
    records = records_of(run(*RECORDS, stdin=json_lines({"text": text} for text in texts)))
    for record, text in zip(records, texts, strict=True):
        alone = trk.summarize(text)
        assert record["summary"] == alone.text
        assert [s["score"] for s in record["sentences"]] == [s.score for s in alone.sentences]


def test_bad_records_are_named_and_the_rest_come_out(run):
    good = json_lines(news(400)).encode()  # several batches, so that line numbers must carry over
    bad = b'{"text": "cut\n\n[1]\n{"body": "x"}\n{"text": 5}\n{"text": "\xff"}\n'
    done = run(*RECORDS, stdin=gzip.compress(good + bad + b'{"id": "last", "text": "Hi."}'))
    assert [record["id"] for record in records_of(done)] == [*range(400), "last"]
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [
        f"stdin:{number}" for number in (401, 403, 404, 405, 406)
    ]
    assert "--field with one of its own: body" in done.stderr
    assert done.returncode == 1


def test_a_document_too_long_for_a_similarity_is_one_bad_record(run):
    records = [*news(2), {"id": "long", "text": "Go. " * 20_000}, *news(1)]
    done = run(*RECORDS, "-s", "lcs", stdin=json_lines(records))
    assert ([record["id"] for record in records_of(done)], done.returncode) == ([0, 1, 0], 1)
    assert done.stderr.startswith("trk: stdin:3: ")


def test_records_before_a_cut_in_a_gzip_file_are_not_lost(run, tmp_path):
    whole = gzip.compress(json_lines(news(20)).encode())
    (tmp_path / "cut.jsonl.gz").write_bytes(whole + whole[:12])
    done = run("summarize", "--to", "jsonl", tmp_path / "cut.jsonl.gz")
    assert (len(records_of(done)), done.returncode) == (20, 1)
    assert "cut short" in done.stderr


def test_several_files_get_headers_and_a_missing_one_stops_nothing(run, tmp_path):
    (tmp_path / "a").write_text("Tides rise.")
    (tmp_path / "b.jsonl").write_text(json_lines([{"id": "\x1b[2Jx", "text": "Go \x1b[2Jon."}]))
    done = run("summarize", "a", "gone\x1b", "-", "b.jsonl", stdin="Eels swim.", cwd=tmp_path)
    assert done.stdout == (
        "==> a <==\nTides rise.\n\n==> - <==\nEels swim.\n\n==> [2Jx <==\nGo on.\n"
    )
    assert done.stderr.splitlines() == [
        "trk: gone\\x1b: cannot read it: No such file or directory",
    ]
    assert done.returncode == 1


def test_lines_are_units(run):
    assert (
        run("summarize", "--from", "lines", stdin="Stop. Look around.").stdout
        == "Stop. Look around.\n"
    )


def test_merging_says_a_shared_sentence_once_and_names_each_source(run, tmp_path):
    shared = "The harbour floods in winter storms."
    texts = {"a": f"{shared} Pumps clear the harbour.", "b": f"Storms break the pier. {shared}"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    [record] = records_of(run("summarize", "--merge", "-n3", "--to=jsonl", "a", "b", cwd=tmp_path))
    assert record["summary"].count(shared) == 1
    assert {s["source"] for s in record["sentences"]} == {"a", "b"}
    assert all(texts[s["source"]][s["start"] : s["end"]] == s["text"] for s in record["sentences"])


def test_notes_go_to_stderr(run):
    done = run("summarize", "-w2", stdin="The tide rose all night.")
    assert (done.returncode, done.stdout) == (0, "The tide rose all night.\n")
    assert done.stderr.startswith("trk: stdin: no sentence fits")


def test_options_reach_the_summarizer(run, tmp_path):
    (tmp_path / "stop").write_text("barrier\ngates council\n")
    flags = ["-n4", "-sbm25", "--diversity=0.9", "--damping=0.5", "-lDE", "--stop-words"]
    [record] = records_of(run("summarize", "--to=jsonl", *flags, tmp_path / "stop", stdin=TEXT))
    options = {
        "similarity": "bm25",
        "diversity": 0.9,
        "damping": 0.5,
        "stop_words": ["barrier", "gates", "council"],
    }
    for language in ("German", "de-AT"):
        expected = trk.summarize(TEXT, sentences=4, language=language, **options).sentences
        assert [(s["rank"], s["score"]) for s in record["sentences"]] == [
            (s.rank, s.score) for s in expected
        ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_records_come_out_while_input_is_awaited_and_ctrl_c_is_quiet(jobs):
    with started(*RECORDS, "-j", jobs) as process:
        assert [answer(process, record)["id"] for record in news(3)] == [0, 1, 2]
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (-signal.SIGINT, b"")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_is_quiet(jobs):
    with started(*RECORDS, "-j", jobs) as process:
        answer(process, {"text": "Tides rise."})
        process.stdout.close()
        process.stdin.write(json_lines(news(1)).encode())
        assert (process.wait(60), process.stderr.read()) == (-signal.SIGPIPE, b"")


def test_workers_do_not_outlive_a_killed_parent():
    with started(*RECORDS, "-j2") as process:
        answer(process, {"text": "Tides rise."})
        process.kill()
        assert next_line(process.stdout) == b""  # a living worker would hold the pipe open


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full, started("summarize", stdout=full) as process:
        message = process.communicate(b"Tides rise.", 60)[1]
    assert (process.returncode, message.count(b"\n"), b"No space" in message) == (1, 1, True)


def test_a_terminal_is_told_that_input_is_awaited():
    keyboard, terminal = pty.openpty()
    with started("summarize", stdin=terminal) as process:
        assert b"Ctrl-D" in next_line(process.stderr)
        os.write(keyboard, b"Tides rise.\n\x04")
        assert next_line(process.stdout) == b"Tides rise.\n"
    with started("summarize", stdin=terminal) as process:
        os.write(keyboard, b"\x04")
        assert process.wait(60) == 0


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals_that_want_it(no_color, coloured):
    screen, terminal = pty.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    with started("summarize", "--explain", stdout=terminal, env=env) as process:
        process.communicate(b"Tides rise.", 60)
    shown = os.read(screen, 9999)
    assert b"Tides rise." in shown
    assert (b"\x1b[" in shown) == coloured
