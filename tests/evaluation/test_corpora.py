import hashlib
import json
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from trk import TrkError, UsageError
from trk.evaluation.corpus import open_corpus
from trk.evaluation.manifests import manifests

TAGGED = b"Rain/N fell/V\nRoads/N shut/V\n"


@pytest.fixture
def server(tmp_path):
    (tmp_path / "tiny.txt").write_bytes(TAGGED)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running.server_port
        running.shutdown()


@pytest.fixture
def declare(tmp_path, monkeypatch):
    """Writes the manifest of a corpus on a loopback port, and gives its path."""
    monkeypatch.setenv("TRK_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def declare(port, content=TAGGED):
        (path := tmp_path / "tiny.toml").write_text(
            'tasks = ["tag"]\nsplits.test.file = "tiny/tiny.txt"\n[files."tiny/tiny.txt"]\n'
            f'url = "http://127.0.0.1:{port}/tiny.txt"\n'
            f'sha256 = "{hashlib.sha256(content).hexdigest()}"\n'
        )
        return str(path)

    return declare


def test_a_corpus_is_fetched_once_and_checked_on_every_use(server, declare, tmp_path):
    manifest, steps = declare(server), []
    corpus = open_corpus(manifest, progress=lambda *step: steps.append(step))
    assert corpus.read("test").items[1].words == ["Roads", "shut"]
    assert steps[-1] == (len(TAGGED), len(TAGGED))
    (tmp_path / "tiny.txt").unlink()
    assert len(open_corpus(manifest).read("test").items) == 2
    (tmp_path / "cache/tiny/tiny.txt").write_bytes(TAGGED.lower())
    with pytest.raises(TrkError, match="wrong checksum; delete it"):
        open_corpus(manifest).read("test")


def test_a_download_with_the_wrong_checksum_is_not_kept(server, declare, tmp_path):
    with pytest.raises(TrkError, match="wrong checksum"):
        open_corpus(declare(server, b"other")).read("test")
    assert not [*(tmp_path / "cache/tiny").iterdir()]


def test_offline_the_error_gives_the_address_and_the_place(run, declare, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        done = run("corpora", "fetch", declare(port))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"http://127.0.0.1:{port}/tiny.txt" in done.stderr
    assert str(tmp_path / "cache/tiny/tiny.txt") in done.stderr


@pytest.mark.parametrize("text", ["tasks = [", 'tasks = ["tag"]', 'tasks = "x"\npaths.tag = "a"'])
def test_a_bad_manifest_is_refused(tmp_path, text):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(TrkError, match="not a corpus manifest"):
        open_corpus(str(tmp_path / "bad.toml"))


def test_the_list_tells_what_is_cached(run, tmp_path):
    listed = json.loads(run("corpora", "--to", "json", env={"TRK_DATA": str(tmp_path)}).stdout)
    assert [corpus["name"] for corpus in listed if corpus["cached"]] == ["sample"]
    assert all(corpus["credit"] and corpus["terms"] and corpus["size"] for corpus in listed)


@pytest.mark.parametrize("name", sorted(set(manifests()) - {"sample"}))
def test_each_test_split_has_its_stated_size(data, name):
    dataset = open_corpus(name).read("test")
    size = sum(len(item.words) if dataset.task == "tag" else 1 for item in dataset.items)
    assert f"test {size:,} " in manifests()[name].size


@pytest.mark.parametrize("name", ["news-writers", "scitldr", "squality"])
def test_released_layouts_give_the_same_records_as_plain_copies(sets, name):
    def records(spec):
        items = open_corpus(spec).read("test").items
        return {x.id: (x.text, [answer.split() for answer in x.answers]) for x in items}

    assert records(name) == records(str(sets / "summaries" / name))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def first_words(path):
    corpus = open_corpus(str(path))
    return {split: [item.words[0] for item in corpus.read(split).items] for split in corpus.splits}


@pytest.mark.parametrize("given", ["x", "x.txt", "x.train.txt", "x.test.txt"])
def test_siblings_are_one_corpus(tmp_path, given):
    write(tmp_path, {"x.train.txt": "a/A", "x.test.txt": "b/B", "xy.test.txt": "c/C"})
    assert first_words(tmp_path / given) == {"train": ["a"], "test": ["b"]}
    assert first_words(tmp_path / "xy.test.txt") == {"test": ["c"]}


def test_naming_the_dev_file_scores_it(tmp_path):
    write(tmp_path, {"x.dev.txt": "a/A", "x.test.txt": "b/B"})
    assert open_corpus(str(tmp_path / "x.dev.txt")).default_split == "dev"
    with pytest.raises(UsageError, match="no train split, only dev, test"):
        open_corpus(str(tmp_path / "x.dev.txt")).read("train")


def test_a_ud_folder(tmp_path):
    row = "1\t{}\t_\tX" + "\t_" * 6
    write(tmp_path, {f"xx_a-ud-{split}.conllu": row.format(split) for split in ("train", "test")})
    write(tmp_path, {"xx_a-ud-train.txt": "Raw text.", "LICENSE.txt": "Free."})
    assert first_words(tmp_path) == {"train": ["train"], "test": ["test"]}


def test_a_full_penn_treebank_is_split_by_section(tmp_path):
    sections = ("00", "18", "19", "22", "24")
    write(tmp_path, {f"parsed/mrg/wsj/{n}/WSJ_{n}01.MRG": f"( (S (CD {n})) )" for n in sections})
    write(
        tmp_path, {"parsed/mrg/brown/ca01.mrg": "( (S (X y)) )", "tagged/wsj_0001.pos": "[ a/B ]"}
    )
    assert first_words(tmp_path) == {"train": ["00", "18"], "dev": ["19"], "test": ["22", "24"]}


def test_a_duc_folder(tmp_path):
    def summary(name, text):
        return f'<SUM\nDOCSET="d1"\nDOCREF=" {name} "\nSUMMARIZER="A">\n{text}\n</SUM>\n'

    ap = "<HEAD>No</HEAD><TEXT>\n   AT&amp;T\nrose.\n   It fell.\n</TEXT><TEXT>End.</TEXT>"
    files = {
        "docs/d1a/AP1": ap,
        "docs/d2b/AP1": ap,
        "docs/d1a/LA1": "<TEXT><P>\nOne\n</P><P>Two</P></TEXT>",
        "docs/d1a/WSJ1": "<LP>Lead.</LP>\n<TEXT>Rest.</TEXT>",
        "docs/d1a/SJMN1": "<LEADPARA>Lead; more.;</LEADPARA><TEXT>One.;    Two.</TEXT>",
        "docs/d1a/FBIS1": "<TEXT><F P=105>Radio</F> said so.</TEXT>",
        "docs/d1a/AP2": "<TEXT>Never summarized.</TEXT>",
        "d1aa/perdocs": "".join(summary(n, "A") for n in ("AP1", "LA1", "WSJ1", "SJMN1", "FBIS1")),
        "summaries/d2bc/perdocs": summary("AP1", "B\nC"),
        "d1ab/200": "Another task.",
    }
    write(tmp_path, files)
    assert [item[:3] for item in open_corpus(str(tmp_path)).read("test").items] == [
        ("AP1", "AT&T rose.\n\nIt fell.\n\nEnd.", ["A", "B C"]),
        ("FBIS1", "Radio said so.", ["A"]),
        ("LA1", "One\n\nTwo", ["A"]),
        ("SJMN1", "Lead; more.\n\nOne.\n\nTwo.", ["A"]),
        ("WSJ1", "Lead.\n\nRest.", ["A"]),
    ]
    write(tmp_path, {"d1ac/perdocs": summary("GONE", "A")})
    with pytest.raises(TrkError, match="summarizes GONE"):
        open_corpus(str(tmp_path))
