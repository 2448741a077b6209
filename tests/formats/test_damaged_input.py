"""Whatever the bytes, a reader gives a result or a one-line error; and limits are kept."""

import gzip
import io
import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from documents import HTML, MARKDOWN, TEXT, article_pdf, json_lines, make_pdf, news, read
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.cli.commands.summarize import SummaryRenderer, view_for
from trk.cli.pipeline import Handler
from trk.errors import TrkError
from trk.formats import model, sources
from trk.formats.chunks import Chunk, InputOptions, read_batches
from trk.formats.documents.pdf import reader as pdf
from trk.parallel import Job


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), out := io.BytesIO())
    return out.getvalue()


SAMPLES = {
    "text": TEXT.encode(),
    "lines": TEXT.encode("utf-16"),
    "markdown": MARKDOWN.encode(),
    "html": HTML.encode(),
    "pdf": article_pdf(),
    "jsonl": json_lines(news(3)).encode(),
    "json": json.dumps(news(3), indent=1).encode(),
    "csv": b'Title\n\nid;text\n1;"Gates; ""shut""."\n2;Eels swim.\n',
    "rtf": rb"{\rtf1\ansi{\fonttbl{\f0\fcharset0 A;}}Caf\'e9s {\b shut}.\par \u233?.}",
    "parquet": parquet(news(3)),
    "subtitles": b"WEBVTT\n\n" + b"00:01.000 --> 00:02.000\n<v Al>- Gates [x] shut.\n\n" * 3,
    "mail": b"From a Mon May 3 10:02:00 2021\nSubject: =?utf-8?q?Fwd=3A?=\n"
    b"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html; charset=utf-8\n"
    b"Content-Transfer-Encoding: base64\n\nPHA+R2F0ZXMgc2h1dC48L3A+\n--b\n\nHi.\n> So?\n--b--\n",
}
ANY_TEXT = st.text(st.characters() | st.sampled_from('\n\n  ..!"<>&*[]()`#-Aa'))
edits = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 60), st.binary(max_size=6)),
    min_size=1,
    max_size=4,
)


def damaged(data, changes):
    for place, length, inserted in changes:
        place %= len(data) + 1
        data = data[:place] + inserted + data[place + min(length, len(inserted)) :]
        data = data[:place] if length == 60 else data
    return data


def check(data, kind):
    """Through to the output, so that offsets and views meet the odd text too."""
    for to in ("jsonl", "html"):
        view, _ = view_for(to, explain=False, merge=False)
        job = Job(SummaryRenderer, {"view": view, "merge": False, "graphs": False})
        done = Handler(job, "text", False, False, False)([Chunk("sample", kind, data)])
        assert done.output or done.failed or kind in ("jsonl", "json", "csv", "parquet")
        assert all(message.startswith("sample") for message in done.messages)
        if to == "jsonl":
            for line in done.output.splitlines():
                assert all(0 <= s["start"] < s["end"] for s in json.loads(line)["sentences"])


@pytest.mark.parametrize("kind", SAMPLES)
@given(changes=edits)
def test_damaged_files(kind, changes):
    check(damaged(SAMPLES[kind], changes), kind)


@pytest.mark.parametrize("kind", SAMPLES)
@given(text=ANY_TEXT)
def test_arbitrary_unicode(kind, text):
    data = text.encode(errors="surrogatepass")
    if kind == "jsonl":
        data = json.dumps({"id": text, "text": text}).encode()
    elif kind in ("csv", "mail", "subtitles"):
        data = {"csv": b"text\n", "mail": b"Subject: a\n\n"}.get(kind, b"0:01 --> 0:02\n") + data
    elif kind == "html":
        data = b"<p>" + data
    elif kind == "pdf":
        lines = text.encode("cp1252", "ignore").decode("cp1252").split("\n")
        data = make_pdf([[(50, 700 - 12 * i, 10, "roman", line) for i, line in enumerate(lines)]])
    check(data, kind)


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("jsonl", "[" * 50_000),
        ("jsonl", "9" * 50_000),
        ("markdown", "> " * 5000 + "[" * 5000),
        ("html", "<ul><li>a" * 5000),
    ],
    ids=["json depth", "json number", "markdown", "html"],
)
def test_deep_nesting(kind, data):
    check(data.encode(), kind)


@given(changes=edits)
def test_damaged_gzip_is_an_error_or_the_true_text(tmp_path_factory, changes):
    path = tmp_path_factory.getbasetemp() / "damaged.txt.gz"
    packed = gzip.compress(TEXT.encode(), mtime=0)
    path.write_bytes(packed[:10] + damaged(packed[10:], changes))
    [[piece]] = read_batches([str(path)], InputOptions())
    assert isinstance(piece, TrkError) or piece.data == TEXT.encode()


@given(changes=edits)
def test_a_damaged_model_is_an_error_or_holds_true_arrays(tmp_path_factory, changes):
    path = tmp_path_factory.getbasetemp() / "damaged.trk"
    model.Model("tag", "hmm", "trk", {}, {"weights": np.arange(9.0)}).save(path)
    path.write_bytes(damaged(path.read_bytes(), changes))
    try:
        outcome = [array.tolist() for array in model.Model.load(path).arrays.values()]
    except TrkError as error:
        outcome = str(error).startswith(str(path)) and "\n" not in str(error)
    assert outcome in (True, [list(range(9))])


@pytest.mark.parametrize("name", ["bomb.txt.gz", "bomb.jsonl.gz"])
def test_a_gzip_bomb_is_refused_at_the_limit(run, tmp_path, name):
    (tmp_path / name).write_bytes(gzip.compress(b"a" * (1 << 24), 1) * 64)
    done = run("summarize", name, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"{name}: over the limit of 256 MiB" in done.stderr


def test_a_stream_may_be_longer_than_the_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(sources, "MAX_BYTES", 200_000)
    data = json_lines(news(1000)).encode()
    (tmp_path / "long.jsonl").write_bytes(data)
    batches = list(read_batches([str(tmp_path / "long.jsonl")], InputOptions()))
    assert len(batches) > 3
    assert b"".join(piece.data for batch in batches for piece in batch) == data


def test_limits_of_formats_and_models(monkeypatch, tmp_path):
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    monkeypatch.setattr(model, "MAX_MODEL_BYTES", 100)
    with pytest.raises(TrkError, match="over the limit"):
        read(SAMPLES["pdf"], "pdf")
    for name in ("long.html", "long.md", "long.srt"):
        (tmp_path / name).write_bytes(b"a\n" * (17 << 20))
        with pytest.raises(TrkError, match="over the limit of 32 MiB"):
            trk.read(tmp_path / name)
    model.Model("tag", "hmm", "trk", {}, {"weights": np.zeros(99)}).save(tmp_path / "model")
    with pytest.raises(TrkError, match="over the limit"):
        model.Model.load(tmp_path / "model")
