"""A plugin can have all that a built-in has."""

import ast
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import trk

ROOT = Path(__file__).parents[2]
ARTICLE = (ROOT / "corpora/sample/article.txt").read_text("utf-8")
SIMILARITIES = Path(trk.__file__).parent / "summaries/similarities"
HOOK = "\nimport trk\n@trk.hookimpl\ndef trk_{}():\n    return {}\n"


def shared_terms(a, b, *, power=1.0):
    return len(set(a.terms) & set(b.terms)) ** power


def as_they_are(document, edges):
    return trk.Weights(edges)


@pytest.fixture
def with_plugin(run, tmp_path):
    def with_plugin(source, *arguments, stdin=ARTICLE):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        return run("--plugin", tmp_path / "mine.py", *arguments, stdin=stdin)

    return with_plugin


def test_a_copy_of_plain_gives_the_same_summaries():
    copy = trk.Weighting("summarize", as_they_are)
    plain = trk.summarize(ARTICLE, sentences=8, weighting="plain")
    assert trk.summarize(ARTICLE, sentences=8, weighting=copy) == plain
    diverse = trk.summarize(ARTICLE, sentences=8, weighting=copy._replace(diversity=1))
    assert diverse == trk.summarize(ARTICLE, sentences=8, weighting="plain", diversity=1) != plain


@pytest.mark.parametrize("name", ["bm25", "cosine", "lcs", "overlap"])
def test_a_built_in_similarity_is_a_plugin_of_public_names(name, with_plugin, run):
    source = (SIMILARITIES / f"{name}.py").read_text("utf-8")
    modules = {node.module for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)}
    assert {each for each in modules if each.split(".")[0] not in sys.stdlib_module_names} == {
        "trk"
    }
    hook = HOOK.format("similarities", f"{{'copy': trk.Similarity({name})}}")
    copy = with_plugin(source + hook, "summarize", "-s", "copy", "--to", "jsonl")
    assert copy.stdout == run("summarize", "-s", name, "--to", "jsonl", stdin=ARTICLE).stdout != ""


def test_a_weighting_can_bundle_its_model(tmp_path):
    def fit(examples):
        return {"favourite": np.array(len(examples))}

    def favour(document, edges, arrays):
        return trk.Weights(edges, np.arange(len(document)) == arrays["favourite"], 0)

    weighting = trk.Weighting("summarize", favour, fit)
    with pytest.raises(trk.UsageError, match="needs a model"):
        trk.summarize(ARTICLE, weighting=weighting)
    model = trk.train([{"text": ARTICLE, "references": ["Tide."]}] * 3, weighting=weighting)
    model.save(tmp_path / "m.trk")
    bundled = weighting._replace(bundled=tmp_path / "m.trk")
    for options in ({"weighting": bundled}, {"weighting": weighting, "model": model}):
        assert trk.summarize(ARTICLE, sentences=1, **options).sentences[0].index == 3


def test_each_document_tells_a_method_its_language():
    told = []

    def alike(document, *, language):
        told.append(language)
        return np.ones((len(document),) * 2)

    def weigh(document, edges, *, language):
        told.append(language)
        return trk.Weights(edges)

    texts = [ARTICLE, "Die Bienen sind auf der Wiese und der Klee ist für sie da."]
    trk.summarize_many(
        texts, similarity=trk.matrix(alike), weighting=trk.Weighting("summarize", weigh)
    )
    assert sorted(told) == ["de", "de", "en", "en"]


def test_a_system_is_given_what_it_names_without_a_default(with_plugin):
    source = "def first(texts, *, top):\n    assert top == 15\n    return [['tide']] * len(texts)"
    hook = HOOK.format("systems", "{'first': trk.System('keywords', first)}")
    done = with_plugin(source + hook, "evaluate", "--corpus", "sample", "--system", "first")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_partial_with_postponed_annotations_and_a_neighbour(with_plugin, tmp_path):
    (tmp_path / "neighbour.py").write_text("WEIGHT = 0.2")
    source = (
        "from __future__ import annotations\nimport functools, neighbour\n"
        "from typing import Annotated\n"
        "def even(a, b, *, k: Annotated[float, trk.Between(0, 1)] = 0.5): return k"
    ) + HOOK.format(
        "similarities", "{'even': trk.pairwise(functools.partial(even, k=neighbour.WEIGHT))}"
    )
    assert with_plugin(source, "summarize", "-s", "even").returncode == 0
    assert "k must be float 0..1" in with_plugin(source, "summarize", "-s", "even:k=2").stderr


@pytest.mark.parametrize(
    ("nodes", "columns", "message"),
    [
        ([0, 1, 2], [1, 1, 0], "sorted by column"),
        ([0, -1, 2], [0, 0, 0], "outside"),
        ([0, 99, 2], [0, 0, 0], "outside"),
    ],
)
def test_malformed_factors_are_the_plugins_fault(nodes, columns, message):
    def weigh(document, edges):
        entries = np.array(nodes), np.array(columns), np.ones(3), np.ones(3)
        return trk.Weights(trk.FactoredEdges(len(document), *entries))

    with pytest.raises(trk.PluginError, match=message):
        trk.summarize(ARTICLE, weighting=trk.Weighting("summarize", weigh))


def test_a_similarity_object_goes_where_its_name_goes():
    text = "Cats purr. Dogs bark. Cats meet dogs."
    for function in (shared_terms, partial(shared_terms, power=2), lambda a, b: shared_terms(a, b)):
        summary = trk.summarize(text, sentences=1, similarity=trk.pairwise(function))
        assert summary.text == "Cats meet dogs."
    with pytest.raises(trk.UsageError, match=r"trk\.pairwise"):
        trk.summarize(text, similarity=shared_terms)
