"""--graph"""

import json

import networkx as nx
import pytest
from documents import TEXT, json_lines, news

from trk.summaries.summarizer import Summarizer

BM25 = ["summarize", "-n3", "-s", "bm25"]
READERS = {
    "graphml": nx.read_graphml,
    "gexf": nx.read_gexf,
    "gml": nx.read_gml,
    "json": lambda path: nx.node_link_graph(json.loads(path.read_text()), edges="edges"),
}


@pytest.fixture(scope="module")
def ranking():
    return next(Summarizer(sentences=3, similarity="bm25").rankings([TEXT]))


@pytest.mark.parametrize("extension", READERS)
def test_the_exported_graph_gives_the_scores_in_networkx(run, ranking, tmp_path, extension):
    path = tmp_path / f"graph.{extension}"
    assert run(*BM25, "--graph", path, stdin=TEXT).stdout == ranking.summary().text + "\n"
    graph = READERS[extension](path)
    assert list(nx.pagerank(graph, tol=1e-12, max_iter=999).values()) == pytest.approx(
        ranking.scores, abs=1e-6
    )
    assert [(node["text"], node["rank"], node["score"]) for node in graph.nodes.values()] == [
        (sentence.text, sentence.rank, sentence.score) for sentence in ranking.every_sentence()
    ]


def test_documents_are_unconnected_parts_of_the_graph(run, tmp_path):
    records = json_lines([*news(2), {"id": "\0odd", "text": "Go \uffff\x01 on."}])
    run(*BM25, "--from=jsonl", "-j2", "--graph", tmp_path / "g.graphml", stdin=records)
    graph = nx.read_graphml(tmp_path / "g.graphml")
    documents = dict(graph.nodes(data="document"))
    assert set(documents.values()) == {"0", "1", "odd"}
    assert {(documents[a], documents[b]) for a, b in graph.edges} == {("0", "0"), ("1", "1")}


def test_the_graph_never_replaces_an_input(run, tmp_path):
    path, records = tmp_path / "news.json", json_lines(news(1))
    path.write_text(records)
    (tmp_path / "link.json").symlink_to(path)
    done = run("summarize", "--graph", tmp_path / "link.json", path)
    assert (done.returncode, path.read_text()) == (2, records)
