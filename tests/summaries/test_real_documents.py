"""Summaries of real files, which lie beside TRK_DATA."""

import re
import runpy
from pathlib import Path

import pytest

import trk


@pytest.fixture
def shared(data):
    def find(name):
        if not (data.parent / name).exists():
            pytest.skip(f"needs {name} beside TRK_DATA")
        return data.parent / name

    return find


def test_a_paper_keeps_its_meaning_in_a_short_gist(shared):
    paper = trk.read(shared("documents/raft.pdf"))
    assert 200 < len(trk.summarize(paper).text.split()) < 350
    for count in (6, 40):
        lines = trk.summarize(paper, sentences=count).lines
        for before, line in zip(["", *lines], lines, strict=False):
            assert "its architecture is unsuitable" not in line or "Paxos is quite" in before


def test_a_novel_is_covered_without_its_licence(shared):
    (novel,) = trk.read(shared("documents/pride.txt"))
    start, end = novel.text.index("Chapter 1"), novel.text.index("End of the Project")
    ten = trk.summarize(novel, sentences=10).sentences
    assert {5 * (sentence.start - start) // (end - start) for sentence in ten} == {*range(5)}
    gist = trk.summarize(novel)
    assert 300 < len(gist.text.split()) < 700
    assert {4 * (each.start - start) // (end - start) for each in gist.sentences} == {*range(4)}


def test_a_paper_in_plain_text_has_no_byline_address_or_caption(shared):
    summary = trk.summarize(shared("papers/similarity-variations.txt"), ratio=0.5)
    assert summary.text.startswith("This article presents")
    assert not re.search(r"Universidad|Barrios|@|^(Table|Fig\.) \d+[.:]", summary.text, re.M)


def test_an_annual_report_has_none_of_its_form(shared):
    summary = trk.summarize(shared("documents/10k.html"), sentences=60)
    assert not re.search("check ?mark|forward-looking|☐", summary.text)


def test_reviews_give_distinct_opinions(shared):
    reviews = trk.read(shared("documents/alexa.tsv"), field="verified_reviews")
    lines = trk.summarize(reviews, sentences=6).text.lower().split("\n")
    assert sum("love" in line for line in lines) <= 2
    assert sum(topic in " ".join(lines) for topic in ("sound", "easy", "music", "works")) >= 3


@pytest.mark.parametrize("corpus", ["cnn", "scisumm", "squality"])
def test_few_short_summaries_have_a_sentence_without_the_one_before(sets, corpus):
    script = Path(__file__).parents[2] / "scripts/count_leaning.py"
    share = runpy.run_path(str(script))["leaning_share"]
    path = sets / f"summaries/{corpus}.dev.jsonl"
    assert share(path) <= 0.04 < share(path, similarity="bm25")
