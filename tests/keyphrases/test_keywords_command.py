import networkx as nx
import pytest
from documents import MARKDOWN, TEXT, json_lines, records_of

import trk


def test_phrases_are_printed_best_first(run):
    expected = [keyword.text for keyword in trk.keywords(TEXT, top=4, query="eels")]
    assert run("keywords", "-n4", "--query", "eels", stdin=TEXT).stdout.splitlines() == expected
    assert len(expected) == 4


def test_records_keep_their_fields(run):
    records = json_lines([{"id": "a", "year": 1, "text": "Volcano"}, {"id": "b", "text": ""}])
    first, second = records_of(run("keywords", "--from=jsonl", "--to=jsonl", stdin=records))
    assert first["keywords"][0].pop("score") > 0
    assert first == {"id": "a", "year": 1, "keywords": [{"text": "Volcano", "spans": [[0, 7]]}]}
    assert second == {"id": "b", "keywords": []}


def test_spans_point_into_the_markdown_source(run):
    [record] = records_of(run("keywords", "-n50", "--from=markdown", "--to=jsonl", stdin=MARKDOWN))
    [spans] = [keyword["spans"] for keyword in record["keywords"] if keyword["text"] == "council"]
    assert [MARKDOWN[start:end] for start, end in spans] == ["council", "council"]


def test_the_graph_is_exported_with_its_labels(run, tmp_path):
    run("keywords", "--graph", tmp_path / "words.graphml", stdin=TEXT)
    graph = nx.read_graphml(tmp_path / "words.graphml")
    assert "harbour" in dict(graph.nodes(data="text")).values()
    assert sum(score for _, score in graph.nodes(data="score")) == pytest.approx(1, abs=1e-4)
    assert graph.number_of_edges() > 0


def test_the_tagger_must_be_a_model(run, tmp_path):
    (tmp_path / "notes").write_text("Not a model.")
    done = run("keywords", "--tagger", "notes", stdin=TEXT, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("trk: notes: ")
