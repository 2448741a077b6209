"""--explain and --to html. The page is tried in a real browser."""

import re
import shutil
from itertools import combinations

import lxml.html
import numpy as np
import pytest
from documents import MARKDOWN, TEXT, TITLE, json_lines, news

import trk
from trk.cli.views import account
from trk.graph.attribution import Attribution
from trk.summaries.summarizer import Summarizer

BM25 = ["summarize", "-n3", "-s", "bm25"]
MARKUP = '</span></script><script>document.title="x"</script><img src=x> & the harbour.'
LONG = "\n\n".join(record["text"] for record in news(20))
HEBREW = "Google הודיעה היום על שירות חדש בעיר. השירות החדש יפעל בעיר כבר השנה. העיר שמחה."


def attribution_of(edges, restart, damping):
    graph = trk.build_graph(trk.Weights(edges, restart, damping))
    return Attribution(graph, trk.pagerank(graph))


def test_a_score_is_split_among_the_edges_that_arrive():
    # Visits are 1, 2 and 1 + (1 + 2) / 2: node 2 has 40% of its own, 20% from 0 and 40% from 1.
    split = attribution_of(trk.ListedEdges(3, [0, 1], [2, 2], [5, 7]), [1, 2, 1], 0.5)
    assert split.restart_shares == pytest.approx([1, 1, 0.4])
    assert split.supporters(2, 5) == [(1, pytest.approx(0.4)), (0, pytest.approx(0.2))]
    assert split.supporters(0, 5) == []


def test_staying_put_counts_for_neither_side():
    split = attribution_of(trk.ListedEdges(2, [0, 1], [1, 1], [1, 9]), [2, 1], 0.5)
    assert split.restart_shares == pytest.approx([1, 0.5])


@pytest.mark.parametrize(
    "options", [{}, {"damping": 0.6}, {"similarity": "bm25"}, {"query": "harbour crane"}]
)
def test_the_shares_of_every_score_add_up(options):
    ranking = next(Summarizer(**options).rankings([TEXT]))
    split, size = Attribution(ranking.graph, ranking.scores), len(ranking.scores)
    others = [sum(share for _, share in split.supporters(n, size)) for n in range(size)]
    assert split.restart_shares + others == pytest.approx(np.ones(size), abs=1e-5)


def test_explain_says_why_in_plain_words(run):
    text = "Cats chase mice. Dogs chase cats. Cats chase mice. Owls hoot."
    rows = run("summarize", "-n2", "-s", "overlap", "--explain", stdin=text).stdout.splitlines()
    assert rows[0] == "2 of 4 sentences are chosen (*)."
    assert [row[:3] for row in rows[2::2]] == ["* 1", "* 2", "  3", "  4"]
    whys = [row.strip() for row in rows[3::2]]
    assert whys[0].startswith("Chosen. It ranks 1st of 4.")
    assert re.search(r"Supported by 3 \(\d+%\), 2 \(", whys[0])
    assert whys[2].startswith("Passed over: it repeats sentence 1. It ranks 2nd of 4.")
    assert "100% of its score comes from the even start" in whys[3]


def test_explain_follows_the_damping_and_names_the_query(run):
    assert set(
        re.findall(
            r"(\d+)% of its score comes from the model",
            run("summarize", "--explain", "--damping=0", stdin=TEXT).stdout,
        )
    ) == {"100"}
    queried = run("summarize", "--explain", "--query=harbour", stdin=TEXT).stdout
    assert queried.startswith("Query: harbour\n")
    assert "comes from the query" in queried


def test_a_very_long_text_traces_only_its_best_sentences(monkeypatch):
    ranking = next(Summarizer(sentences=2).rankings([LONG]))
    monkeypatch.setattr(account, "PAIRS", 5 * len(ranking.scores))
    traced = {
        n for n, each in enumerate(account.accounts(ranking, 3)) if each.supporters is not None
    }
    assert traced == {*(-ranking.scores).argsort(kind="stable")[:5], *ranking.chosen}


def test_the_page_holds_the_whole_text_under_one_numbering(run):
    page = lxml.html.fromstring(run(*BM25, "--from=markdown", "--to=html", stdin=MARKDOWN).stdout)
    sentences = next(Summarizer(sentences=3, similarity="bm25").rankings([TEXT])).every_sentence()
    assert page.xpath("//article//span/text()") == [sentence.text for sentence in sentences]
    chosen = [str(sentence.index + 1) for sentence in sentences if sentence.rank]
    assert page.xpath("//details[@open]//b/text()") == page.xpath("//@data-chosen") == chosen
    assert page.xpath("//article/h3/span/text()") == [TITLE]
    assert not page.xpath("//*[@src or @href]")


@pytest.mark.parametrize("merge", [[], ["--merge"]])
def test_text_ids_and_the_query_stay_text(run, merge):
    records = json_lines([{"id": MARKUP, "text": MARKUP}, {"text": ""}])
    done = run(*BM25, *merge, "--query", MARKUP, "--from=jsonl", "--to=html", stdin=records)
    page = lxml.html.fromstring(done.stdout)
    assert [len(page.xpath(f"//{tag}")) for tag in ("script", "img")] == [1, 0]
    assert page.xpath("//header//bdi/text()") == page.xpath("//article//span/text()") == [MARKUP]
    assert (
        page.xpath("//@data-source") == page.xpath("//ul//cite/bdi/text()") == [MARKUP] * len(merge)
    )


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("needs chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, run, tmp_path):
    def visit(text, width=1280, height=800):
        (file := tmp_path / "page.html").write_text(
            run(*BM25, "--to=html", stdin=text).stdout, "utf-8"
        )
        page = browser.new_page(viewport={"width": width, "height": height})
        page.goto(file.as_uri())
        return page

    return visit


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def test_the_keyboard_reaches_every_sentence_and_the_panel_follows(visit):
    page = visit(TEXT)
    texts = page.locator("article span").all_text_contents()
    page.locator("ul button").last.focus()
    for number, text in enumerate(texts, 1):
        page.keyboard.press("Tab")
        assert (focused(page), page.inner_text(".why h2")) == (text, f"Sentence {number}")


def test_a_jump_to_a_supporter_has_a_way_back(visit):
    page = visit(TEXT)
    start = page.locator("ul button").first
    start.click()
    chosen = focused(page)
    assert page.inner_text(".back") == "← Back to the summary"
    page.keyboard.press("Enter")
    supporter = page.locator("aside q").first.text_content()
    page.keyboard.press("Enter")
    assert focused(page) == supporter != chosen
    page.keyboard.press("Escape")
    assert focused(page) == chosen
    page.click(".back")
    assert focused(page) == start.text_content()
    assert page.is_hidden(".back")


def test_on_a_phone_the_panel_never_covers_the_focus(visit):
    page = visit(LONG, 375, 667)
    gap = """() => document.querySelector('aside').getBoundingClientRect().top
        - document.activeElement.getBoundingClientRect().bottom"""
    for _ in range(40):
        page.keyboard.press("Tab")
        assert page.evaluate(gap) >= 0
    assert page.locator("aside").bounding_box()["y"] < 667


def test_labels_in_the_graph_do_not_overprint(visit):
    page = visit(" ".join(["Owls hoot."] * 1000 + [f"Cats chase mice {n}." for n in range(7)]))
    page.locator("article span").last.focus()
    boxes = [label.bounding_box() for label in page.locator(".detail text").all()]
    assert len(boxes) == 6
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) >= a["width"] or abs(a["y"] - b["y"]) >= a["height"]


def test_right_to_left_text_that_begins_with_a_latin_word(visit):
    page = visit(HEBREW)
    page.locator("article span").nth(1).focus()
    for selector in ("article p", "ul li", "aside q"):
        assert page.locator(selector).first.evaluate("e => getComputedStyle(e).direction") == "rtl"
