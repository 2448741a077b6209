"""--to html, --explain and --graph."""

import json
import re

import lxml.html
import networkx as nx
import numpy as np
import pytest
from documents import MARKDOWN, TEXT, TITLE, chromium, json_lines, news

from trk.summaries.summarizer import Summarizer

BM25 = ["summarize", "-n3", "-s", "bm25"]
MARKUP = '</span></script><script>document.title="x"</script><img src=x> & the harbour.'
READERS = {
    "graphml": nx.read_graphml,
    "gexf": nx.read_gexf,
    "gml": nx.read_gml,
    "json": lambda path: nx.node_link_graph(json.loads(path.read_text()), edges="edges"),
}


@pytest.fixture(scope="module")
def ranking():
    return next(Summarizer(sentences=3, similarity="bm25").rankings([TEXT]))


def heaviest(ranking, node, count):
    weights = ranking.graph.edges.matrix()[node].round(9)
    return [int(i) for i in np.argsort(-weights, kind="stable")[:count] if weights[i] > 0]


def test_the_page_holds_every_sentence_with_its_rank_and_links(run, ranking):
    page = lxml.html.fromstring(run(*BM25, "--from=markdown", "--to=html", stdin=MARKDOWN).stdout)
    spans = page.xpath("//article//span")
    assert [(span.text, int(span.get("data-rank", 0))) for span in spans] == [
        (sentence.text, sentence.rank) for sentence in ranking.every_sentence()
    ]
    assert [int(link) for link in re.findall(r"(\d+):", spans[1].get("data-links"))] == heaviest(
        ranking, 1, 5
    )
    assert page.xpath("//article/h3/span/text()") == [TITLE]
    assert len(page.xpath("//article/p")) == 5
    assert not page.xpath("//*[@src or @href]")


def test_text_and_ids_stay_text_in_one_page_for_all_records(run):
    records = json_lines([{"id": MARKUP, "text": MARKUP}, {"text": ""}])
    page = lxml.html.fromstring(run(*BM25, "--from=jsonl", "--to=html", stdin=records).stdout)
    assert [len(page.xpath(f"//{tag}")) for tag in ("script", "img", "section")] == [1, 0, 2]
    assert page.xpath("//h1/text()") == [MARKUP, "stdin:2"]
    assert "".join(page.xpath("//article//text()")).strip() == MARKUP


def test_pointing_at_a_sentence_shows_its_links_in_a_browser(run, ranking, tmp_path):
    (tmp_path / "page.html").write_text(run(*BM25, "--to=html", stdin=TEXT).stdout, "utf-8")
    (tmp_path / "user.html").write_text("""<iframe src="page.html" onload="
        const page = this.contentDocument, span = page.querySelectorAll('article span')[1];
        span.dispatchEvent(new MouseEvent('mouseover', {bubbles: true}));
        document.body.replaceChildren(page.querySelector('section'))"></iframe>""")
    shown = lxml.html.fromstring(
        chromium("--allow-file-access-from-files", "--dump-dom", (tmp_path / "user.html").as_uri())
    )
    texts, strongest = [s.text for s in ranking.every_sentence()], heaviest(ranking, 1, 5)
    assert len(shown.xpath("//*[@class='overview']/circle")) == len(texts)
    assert len(shown.xpath("//*[@class='detail']/path")) == len(strongest)
    assert shown.xpath("//span[@class='linked']/text()") == [texts[i] for i in sorted(strongest)]
    assert shown.xpath("//aside//li/text()") == [texts[i] for i in strongest]


def test_a_long_text_has_links_for_its_best_sentences_only(run):
    text = "\n\n".join(record["text"] for record in news(300))
    page = lxml.html.fromstring(run(*BM25, "--to=html", stdin=text).stdout)
    assert 100 <= len(page.xpath("//span[@data-links]")) < len(page.xpath("//article//span")) / 2
    assert page.xpath("//span[@data-rank='1']/@data-links")


def test_explain_gives_a_plain_row_a_sentence_to_a_pipe(run, ranking):
    header, *rows = run(*BM25, "--explain", stdin=TEXT).stdout.splitlines()
    for node, (row, sentence) in enumerate(zip(rows, ranking.every_sentence(), strict=True)):
        cells = re.sub("[█-▏]", "", row[: header.index("sentence")]).split()
        links = [str(target + 1) for target in heaviest(ranking, node, 3)]
        rank = [str(sentence.rank)] if sentence.rank else []
        assert cells == [str(node + 1), *rank, f"{sentence.score:.4f}", *links]
        assert row.endswith(sentence.text)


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
