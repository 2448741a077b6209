"""One article in every format."""

import gzip

import pytest
from documents import HTML, MARKDOWN, PARAGRAPHS, TITLE, article_as, paragraphs, records_of

MARKED = ["markdown", "html", "pdf", "docx", "odt", "epub", "pptx"]


@pytest.mark.parametrize("kind", MARKED)
def test_a_reader_finds_the_article_and_its_heading(kind):
    assert paragraphs(article_as(kind), kind) == [f"# {TITLE}", *PARAGRAPHS]


def test_every_format_gives_the_same_summary(run, tmp_path):
    files = {
        "a.txt": article_as("text"),
        **{f"a.{kind}": article_as(kind) for kind in MARKED},
        "A.MD.GZ": gzip.compress(MARKDOWN.replace("\n", "\r\n").encode()),
        "mac.md": MARKDOWN.replace("\n", "\r").encode(),
        "page": HTML.encode("utf-16"),
        "download": gzip.compress(article_as("pdf")),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = run("summarize", "-n3", "--to", "jsonl", *files, cwd=tmp_path)
    records = records_of(done)
    assert [record["id"] for record in records] == list(files)
    assert len({record["summary"] for record in records}) == 1
    assert len(records[0]["sentences"]) == 3
    assert done.stderr == ""


@pytest.mark.parametrize("kind", ["html", "pdf", "docx", "odt", "epub"])
def test_stdin_is_known_by_its_signature(run, kind):
    assert run("read", stdin=article_as(kind)).stdout.strip().split("\n\n") == [TITLE, *PARAGRAPHS]
