import json
import shutil
import subprocess
import sys

import pytest

TAGGERS = ["tnt", "brill", "perceptron", "rustling", "crfsuite", "maxent", "mbt", "udpipe"]


def evaluate(corpus, systems, *options, prelude=""):
    program = f"{prelude}\nfrom trk.cli.main import main; main()"
    named = [f"--system={system}" for system in systems]
    arguments = ["evaluate", "--corpus", corpus, "--to", "json", *named, *options]
    return subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True
    )


def scores(done, name):
    assert done.returncode == 0, done.stderr
    return {row["system"]: row["scores"][name]["score"] for row in json.loads(done.stdout)["rows"]}


def test_every_tagger_learns_from_context(tmp_path):
    """`bark` is a noun as often as a verb. A tag has a slash in it, and a word has a space."""
    text = "the\tD\nbark\tN/x\n\nold dogs\tN/x\nbark\tV\n\n"
    (tmp_path / "c.train.tsv").write_text(text * 30 + "Well\tI\nnow\tR\n")
    (tmp_path / "c.test.tsv").write_text(text)
    taggers = [name for name in TAGGERS if name != "mbt" or shutil.which("mbt")]
    found = scores(evaluate(tmp_path / "c", ["baseline", *taggers]), "accuracy")
    assert found == {"baseline": 75} | dict.fromkeys(taggers, 100)


def test_summarizers_find_the_central_sentence(tmp_path):
    central = "Cats meet dogs and crows."
    text = f"Cats purr. Dogs bark. Crows caw. {central}"
    (tmp_path / "c.jsonl").write_text(json.dumps({"text": text, "references": [central]}))
    found = scores(evaluate(tmp_path / "c.jsonl", ["summa", "sumy"], "-w", "5"), "mean")
    assert found == {"summa": 100, "sumy": 100}


def test_extractors_find_some_keyphrases():
    assert (
        min(scores(evaluate("sample", ["summa", "yake", "rapid-textrank"]), "f1@10").values()) > 3
    )


@pytest.mark.parametrize(
    ("system", "prelude", "cure"),
    [
        ("crfsuite", "import sys; sys.modules['pycrfsuite'] = None", "pip install python-crfsuite"),
        ("mbt", "import os; os.environ['PATH'] = ''", "apt install mbt"),
    ],
)
def test_a_missing_tool_says_how_to_install_it(system, prelude, cure):
    done = evaluate("sample", [system], prelude=prelude)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cure in done.stderr


def test_bm25s_takes_the_best_sentences_or_the_best_chunk(tmp_path):
    text = "Cats purr softly. Dogs bark loudly. The goats ran off. Nobody found them."
    evidence = [[text.index("Nobody"), len(text)]]
    record = {"text": text, "questions": [{"query": "Which goat?", "evidence": evidence}]}
    (tmp_path / "c.jsonl").write_text(json.dumps(record))
    done = evaluate(tmp_path / "c.jsonl", ["bm25s", "bm25s:chunk=7"], "-w", "7")
    assert scores(done, "evidence") == {"bm25s": 0, "bm25s:chunk=7": 100}


def test_udpipe_annotates_raw_text(tmp_path):
    rows = [
        ("Dogs", "dog", "NOUN", "_"),
        ("bark", "bark", "VERB", "SpaceAfter=No"),
        (".", ".", "PUNCT", "_"),
    ]
    lines = [
        f"{n}\t{w}\t{lemma}\t{tag}\t_\t_\t_\t_\t_\t{misc}\n"
        for n, (w, lemma, tag, misc) in enumerate(rows, 1)
    ]
    (tmp_path / "c.train.conllu").write_text(("".join(lines) + "\n") * 50)
    (tmp_path / "c.test.conllu").write_text(("".join(lines) + "\n") * 2)
    done = evaluate(tmp_path / "c", ["udpipe:epochs=1,iterations=2"], "--raw")
    assert [*scores(done, "lemma").values(), *scores(done, "sentences").values()] == [100, 100]
