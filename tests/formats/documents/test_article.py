"""One article in every format."""

import gzip

import pytest
from documents import (
    HTML,
    MARKDOWN,
    PARAGRAPHS,
    TITLE,
    article_as,
    make_epub,
    make_odt,
    paragraphs,
    records_of,
)

import trk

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


def test_scores_do_not_depend_on_whether_headings_are_marked(tmp_path):
    headings = [TITLE, "Two gates", "Who pays?", "3 Eels", "What comes next"]
    sections = [*zip(headings, PARAGRAPHS, strict=True)]
    body = "".join(f"<h2>{heading}</h2><p>{text}</p>" for heading, text in sections)
    odt = body.replace("h2>", "text:h>").replace("p>", "text:p>")
    files = {
        "a.txt": "\n\n".join(f"{heading}\n\n{text}" for heading, text in sections).encode(),
        "a.md": "\n\n".join(f"## {heading}\n\n{text}" for heading, text in sections).encode(),
        "a.html": f"<html><body><article>{body}</article></body></html>".encode(),
        "a.odt": make_odt(odt),
        "a.epub": make_epub([body]),
    }
    results = []
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        (text,) = trk.read(tmp_path / name)
        summary = trk.summarize(text, sentences=5)
        assert any(each.section for each in summary.sentences) == (name != "a.txt")
        results.append([(each.text, each.score) for each in summary.sentences])
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("kind", ["html", "pdf", "docx", "odt", "epub"])
def test_stdin_is_known_by_its_signature(run, kind):
    assert run("read", stdin=article_as(kind)).stdout.strip().split("\n\n") == [TITLE, *PARAGRAPHS]
