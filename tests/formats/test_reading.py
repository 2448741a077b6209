"""Folders, options, reader plugins and the way in from Python."""

import gzip
import os
import subprocess
import sys

import pytest
from documents import TEXT, records_of

import trk
from trk.formats.reading import as_texts, each_text
from trk.formats.records import Record

PLUGIN = '''
import trk

def read_cards(source):
    """Index cards."""
    for card in source.removeprefix("CARDS\\n").split("==\\n"):
        yield trk.Text(card, fields={"share": 1 / len(card)})

@trk.hookimpl
def trk_readers():
    return {"cards": trk.Reader(read_cards, (".cards",), lambda head: head.startswith(b"CARDS"))}
'''


@pytest.fixture
def folder(tmp_path):
    files = {"b.TXT": b"Bee.", "a/z.md": b"*Zed.*", "a-b.txt.gz": gzip.compress(b"Packed.")}
    files |= {"c.docx": b"PK\3\4 cut", "d.txt": b"Dee.", "e.png": b"\0", "a/f.png": b"\0"}
    files |= {".git/g.txt": b"Hidden.", "~$c.docx": b"\0"}
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(content)
    (tmp_path / "in" / "loop").symlink_to(tmp_path / "in")
    os.mkfifo(tmp_path / "in" / "pipe.txt")
    return tmp_path / "in"


def test_a_folder_is_read_in_order_and_a_damaged_file_stops_nothing(run, folder):
    done = run("read", "--to=jsonl", "in", cwd=folder.parent)
    assert [(record["id"], record["text"]) for record in records_of(done)] == [
        ("in/a/z.md", "Zed."),
        ("in/a-b.txt.gz", "Packed."),
        ("in/b.TXT", "Bee."),
        ("in/d.txt", "Dee."),
    ]
    skipped, damaged = done.stderr.splitlines()
    assert skipped == "trk: skipped 2 files of unknown kind (.png)"
    assert (damaged.startswith("trk: in/c.docx: "), done.returncode) == (True, 1)


def test_the_output_file_is_not_read_back(tmp_path):
    (tmp_path / "a.txt").write_text("Tides rise.")
    with open(tmp_path / "out.jsonl", "w") as out:
        out.write('{"text": "Earlier."}\n')
        out.flush()
        subprocess.run([sys.executable, "-m", "trk", "read", tmp_path], stdout=out, check=True)
    assert (tmp_path / "out.jsonl").read_text().count("Earlier") == 1


def test_a_folder_with_nothing_to_read_is_an_error(tmp_path):
    (tmp_path / "notes").write_text("Tides rise.")
    with pytest.raises(trk.TrkError, match="no file of a known kind"):
        trk.read(tmp_path)
    assert [text.text for text in trk.read(tmp_path, format="text")] == ["Tides rise."]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.txt", {"field": "body"}),
        ("a", {"field": "body"}),
        ("a.pdf", {"encoding": "cp1252"}),
        ("a.txt", {"format": "cvs"}),
    ],
)
def test_an_option_that_cannot_apply_is_bad_usage(read_file, name, options):
    with pytest.raises(trk.UsageError):
        read_file(name, "Tides rise.", **options)


def test_an_option_need_not_apply_to_every_file(run, tmp_path):
    (tmp_path / "b.csv").write_text("body\nEels swim.\n")
    done = run("read", "--field=body", "--to=jsonl", "-", tmp_path / "b.csv", stdin="Tides rise.")
    assert [record["text"] for record in records_of(done)] == ["Tides rise.", "Eels swim."]


def test_a_reader_plugin(run, tmp_path):
    (tmp_path / "cards.py").write_text(PLUGIN)
    (tmp_path / "a.cards").write_text("One.\n==\n")
    arguments = ["--plugin", "cards.py", "read", "--to=jsonl", "a.cards", "-"]
    done = run(*arguments, stdin="CARDS\nTwo.", cwd=tmp_path)
    assert records_of(done) == [
        {"id": "a.cards:1", "share": 0.2, "text": "One.\n"},
        {"id": "-", "share": 0.25, "text": "Two."},
    ]
    assert "reader 'cards' (plugin cards.py) failed: ZeroDivisionError" in done.stderr
    assert "Index cards." in run("--plugin", tmp_path / "cards.py", "plugins").stdout


def test_plain_text_loads_no_other_reader_and_no_installed_plugin():
    code = "import sys, trk; trk.read('-'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input=b"Hi.", capture_output=True)
    loaded = done.stdout.decode().split()
    assert "trk.builtin.readers" in loaded
    assert not [name for name in loaded if name.startswith(("trk.formats.documents", "trk_"))]


def test_a_str_is_text_and_a_path_is_read(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("text\nOne.\nTwo.\n")
    texts = as_texts([str(path), path, trk.read(path)[0], trk.read(path)])
    assert [text.text for text in texts] == [str(path), "One.", "Two.", "One.", "One.", "Two."]
    with pytest.raises(trk.UsageError, match="one column"):
        list(each_text({"text": ["One."]}))


def test_an_offset_knows_its_page_section_and_time():
    text = trk.Text("Top.\n\nGates\n\nThey shut.", headings=(6,), pages=(0, 6, 6))
    assert [text.where(at) for at in (0, 13)] == [{"page": 1}, {"page": 3, "section": "Gates"}]
    texts = [text, text._replace(pages=()), trk.Text("Hi.", times=((0, 3725.9),))]
    assert [Record(text, "a", {}).citation(13) for text in texts] == [
        "a, page 3",
        "a, Gates",
        "a, 1:02:05",
    ]


def test_a_stream_has_one_encoding(run):
    done = run("tag", stdin=f"{TEXT}\n\nIt cost £5.".encode("cp1252"))
    assert (done.returncode, "£" in done.stdout) == (0, True)


def test_read_keeps_offsets_and_cannot_drive_a_terminal(run):
    assert run("read", stdin=f"{TEXT}\x07\r\nEnd.").stdout == f"{TEXT} \r\nEnd.\n"
