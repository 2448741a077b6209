"""trk tag"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import pytest

from trk.tagging.neural.weighting import DAMPING

CONLLU = (
    "# sent_id = 1\r\n"
    "1-2\tdon't\t_\t_\t_\t_\t_\t_\t_\t_\r\n"
    "1\tdo\tdo\t{}\tVB\t_\t3\taux\t_\t_\r\n"
    "2\tn't\tnot\t{}\tRB\t_\t3\tadvmod\t_\t_\r\n"
    "2.1\tghost\t_\tKEPT\t_\t_\t_\t_\t_\t_\r\n"
    "3\tgo\tgo\t{}\tVB\t_\t0\troot\t_\tNote=a b\r\n\r\n"
)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def tokens(record):
    return [token for sentence in record["sentences"] for token in sentence["tokens"]]


def test_raw_text_works_out_of_the_box(run):
    done = run("tag", stdin="Time flies like an arrow. It doesn’t stop.")
    assert done.stdout == (
        "Time/NOUN flies/VERB like/ADP an/DET arrow/NOUN ./PUNCT\n"
        "It/PRON does/AUX n’t/PART stop/VERB ./PUNCT\n"
    )


@pytest.mark.parametrize(
    ("tagset", "noun", "verb"), [("upos", "NOUN", "VERB"), ("xpos", "NNS", "VBG")]
)
def test_unknown_words_are_judged_by_their_endings(run, tagset, noun, verb):
    done = run("tag", "--tagset", tagset, stdin="The florbs were snarking quickly .")
    assert f" florbs/{noun} " in done.stdout
    assert f" snarking/{verb} " in done.stdout


@pytest.mark.parametrize("weighting", ["hmm", "learned"])
def test_two_sentences_train_a_model_for_a_new_process(run, tmp_path, weighting):
    tagged = "Dogs/N bark/V ./P\nThe/D bark/N peels/V ./P\n"
    model = tmp_path / "model.trk"
    assert run("train", "--weighting", weighting, "-o", model, stdin=tagged).returncode == 0
    assert run("tag", "-m", model, stdin="Dogs bark. The bark peels.").stdout == tagged


def test_conllu_changes_in_the_tag_column_alone(run, tmp_path):
    (tmp_path / "a.conllu").write_bytes(CONLLU.format("_", "_", "X").encode())
    assert run("tag", tmp_path / "a.conllu").stdout == CONLLU.format("AUX", "PART", "VERB")


def test_raw_text_as_conllu_reads_back(run):
    written = run("tag", "--to", "conllu", "--tagset", "xpos", stdin="Cats\nsleep.").stdout
    assert re.search("# text = Cats sleep.\n1\tCats\t.*\tNNS\t", written)
    assert "SpaceAfter=No\n3\t." in written
    assert run("tag", "--from", "conllu", "--tagset", "xpos", stdin=written).stdout == written


def test_records_keep_their_fields_and_have_offsets_and_confidence(run):
    texts = ["Café shut.\r\n\r\n- Zoë can't\u00a0fish 😀", "", "Bees hum."]
    lines = [json.dumps({"id": i, "text": text, "x": 1}) for i, text in enumerate(texts)]
    done = run("tag", "--from", "jsonl", "--to", "jsonl", stdin="\n".join(lines))
    for i, (record, text) in enumerate(zip(records(done), texts, strict=True)):
        assert (record["id"], record["x"]) == (i, 1)
        assert "".join(token["text"] for token in tokens(record)) == "".join(text.split())
        for token in tokens(record):
            assert text[token["start"] : token["end"]] == token["text"]
            assert 0 < token["confidence"] <= 1


def test_formats_of_lines_keep_their_lines(run):
    assert run("tag", "--from", "lines", stdin="Stop. Look.\n\nGo!").stdout.count("\n") == 3
    done = run("tag", "--from", "tokens", "--to", "jsonl", stdin="don't go\n\nwell-known\n")
    assert [(r["line"], len(tokens(r))) for r in records(done)] == [(1, 2), (3, 1)]
    done = run("tag", "--from", "tsv", "--to", "tsv", stdin="the\tOLD\ndog\n\n\n#\n")
    assert done.stdout.startswith("the\tDET\ndog\tNOUN\n\n#\t")


def test_explain_shows_the_candidates(run):
    text = "Time flies like an arrow."
    table = run("tag", "--explain", stdin=text).stdout.splitlines()
    assert table[0].split() == ["word", "tag", "candidate", "score", "weight", "forward", "inverse"]
    assert len(table) > 8
    (record,) = records(run("tag", "--explain", "--to", "jsonl", stdin=text))
    for token in tokens(record):
        best = token["candidates"][0]
        assert best["tag"] == token["tag"]
        assert best["score"] == max(c["score"] for c in token["candidates"])
        assert sum(c["score"] for c in token["candidates"]) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("direction", ["forward", "inverse"])
def test_the_exported_graph_gives_the_tags(run, tmp_path, direction):
    path = tmp_path / "lattice.graphml"
    done = run("tag", "--graph", path, "--direction", direction, stdin="Time flies like an arrow.")
    graph = nx.read_graphml(path)
    restart = dict(graph.nodes(data="restart"))
    scores = nx.pagerank(graph, DAMPING, restart, max_iter=5000, tol=1e-12)
    assert scores == pytest.approx(dict(graph.nodes(data="score")), abs=1e-6)
    best = {
        graph.nodes[n].get("text"): graph.nodes[n]["tag"] for n in sorted(scores, key=scores.get)
    }
    assert all(best[pair.split("/")[0]] == pair.split("/")[1] for pair in done.stdout.split())


def test_the_exported_graph_scores_an_unseen_mark_as_the_tagger_does(run, tmp_path):
    def nodes(comma):
        path = tmp_path / "lattice.graphml"
        run("tag", "--from", "tokens", "--graph", path, stdin=f"Well {comma} time flies like that")
        return [node for _, node in nx.read_graphml(path).nodes(data=True)]

    plain, unseen = nodes(","), nodes("\N{FULLWIDTH COMMA}")
    assert [node["score"] for node in unseen] == [node["score"] for node in plain]
    assert "\N{FULLWIDTH COMMA}" in [node.get("text") for node in unseen]


@pytest.mark.parametrize(("source", "sent"), [("tokens", b"Dogs\n"), ("text", b"Dogs\n\n")])
def test_it_answers_before_the_input_ends(source, sent):
    command = [sys.executable, "-m", "trk", "tag", "--from", source]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with ThreadPoolExecutor() as pool, subprocess.Popen(command, **pipes) as process:
        try:
            for _ in range(2):
                process.stdin.write(sent)
                assert pool.submit(process.stdout.readline).result(60).startswith(b"Dogs/")
        finally:
            process.kill()


def test_a_long_stream_is_tagged_as_its_parts_are(run):
    paragraph = "The ferry leaves\nat noon. It is slow, they say.\n\n"
    alone = run("tag", stdin=paragraph).stdout
    assert run("tag", "-j", 2, stdin=paragraph * 6000).stdout == alone * 6000


@pytest.mark.parametrize(
    ("source", "good", "bad"),
    [("conllu", CONLLU.format(*"___"), "# a\n1\tdog\n\n"), ("tsv", "Dogs\nbark\n\n", "a\n\tb\n\n")],
)
def test_a_malformed_line_spoils_only_its_sentence(run, source, good, bad):
    done = run("tag", "--from", source, stdin=bad + good * 2 + bad + good)
    assert (done.returncode, done.stdout) == (
        1,
        run("tag", "--from", source, stdin=good).stdout * 3,
    )
    lines = [int(number) for number in re.findall(r"line (\d+):", done.stderr)]
    assert lines == [2, 5 + 2 * good.count("\n")]


@pytest.mark.parametrize("title", ["", "Kennel notes\n\n"])
def test_a_header_row_is_no_word(run, title):
    done = run("tag", "--from", "tsv", stdin=f"{title}Word\tTag\nDogs\t_\nbark\t_\n\n")
    assert done.stdout == run("tag", "--from", "tsv", stdin="Dogs\nbark\n").stdout != ""


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "message"),
    [
        ([], "", 0, ""),
        (["--from", "conllu"], "# a\n1\tdog\n", 1, "line 2: CoNLL-U has 10 fields"),
        (["--from", "tsv"], "dog\n\tNOUN\n", 1, "line 2: its word is empty"),
        (["-l", "de"], "Hunde", 2, "for English"),
        (["--explain", "--to", "tsv"], "Dogs", 2, "--explain"),
    ],
)
def test_bad_or_empty_input(run, arguments, stdin, status, message):
    done = run("tag", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", bool(status))
    assert message in done.stderr


def test_the_plugin_in_the_docs_runs(run, tmp_path):
    guide = (Path(__file__).parents[2] / "docs/tagging.md").read_text("utf-8")
    source, command = re.findall(r"```python\n(.*?)```\n\n```sh\ntrk (.*?)```", guide, re.DOTALL)[0]
    (tmp_path / "suffix.py").write_text(source, "utf-8")
    done = run(*command.split(), cwd=tmp_path)
    assert float(re.search(r"^suffix +([\d.]+)", done.stdout, re.MULTILINE)[1]) > 60
