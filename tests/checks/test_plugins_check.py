"""Every built-in passes the checks, and each check catches the fault that it is for."""

import json

import pytest

import trk
from trk.plugins.registry import catalogue, files_in_use

BUILT_IN = [
    (offer.name, offer.method.task)
    for offer in catalogue().offers
    if offer.plugin == "trk" and offer.kind != "system"
]
BAD = """
import random

import numpy as np

import trk


def of_batch(document, edges):
    return trk.Weights(edges, np.arange(len(document.batch))[document.span] + 1)


def per_text(document, edges):
    shares = [1 / len(text.text) for text in document.batch.texts]
    return trk.Weights(edges, [shares[document.number]] * len(document))


class Backwards(trk.ListedEdges):
    def push(self, flow):
        return super().push(flow)[::-1]


def backwards(document, edges):
    return trk.Weights(Backwards.from_matrix(edges.matrix()))


def unseeded(examples):
    return {"prior": np.random.default_rng().random(len(examples.tagset))}


def by_prior(sentences, arrays):
    tags = len(arrays["prior"])
    return trk.TagWeights(np.tile(arrays["prior"], (len(sentences), 1)), np.ones((tags, tags)))


def all_pairs(sentences, arrays):
    np.ones((len(sentences), len(sentences)), np.int8)
    return by_prior(sentences, arrays)


def even(examples):
    return {"prior": np.ones(len(examples.tagset))}


def cubic(document):
    return np.ones((len(document),) * 3, np.int8).sum(axis=0)


@trk.hookimpl
def trk_similarities():
    return {
        "negative": trk.pairwise(lambda a, b: len(a.words) - len(b.words)),
        "overflow": trk.factors(lambda document: [[1e-160]] * len(document)),
        "termless": trk.pairwise(lambda a, b: 1 / len(b.terms)),
        "lonely": trk.vectors(lambda document: [[1 / (len(document) - 1)]] * len(document)),
        "distance": trk.pairwise(lambda a, b: 1 / len(set(a.words) ^ set(b.words))),
        "random": trk.vectors(lambda document: [[random.random(), 1] for _ in document]),
        "hashing": trk.vectors(lambda document: [[hash(s.text) % 99, 50] for s in document]),
        "square": trk.vectors(lambda document: np.eye(len(document))),
        "loops": trk.vectors(lambda document: [[sum(1 for _ in document)] for _ in document]),
        "cubic": trk.matrix(cubic, limit=256),
    }


@trk.hookimpl
def trk_weightings():
    return {
        "of-batch": trk.Weighting("summarize", of_batch),
        "backwards": trk.Weighting("summarize", backwards),
        "per-text": trk.Weighting("summarize", per_text),
        "miscounted": trk.Weighting("keywords", lambda passage, edges: trk.PhraseWeights(edges)),
        "unseeded": trk.Weighting("tag", by_prior, unseeded),
        "all-pairs": trk.Weighting("tag", all_pairs, even),
        "no-arrays": trk.Weighting("tag", by_prior, lambda examples: {"prior": [1]}),
        "no-fit": trk.Weighting("tag", by_prior),
    }
"""


@pytest.fixture
def bad(tmp_path):
    (tmp_path / "bad.py").write_text(BAD)
    return tmp_path / "bad.py"


@pytest.mark.parametrize(("name", "task"), BUILT_IN)
def test_built_in_passes(name, task):
    trk.check_plugin(name, task)


@pytest.mark.parametrize(
    ("name", "failure"),
    [
        ("negative", "usable weights: .* not negative"),
        ("miscounted", "usable weights: .* expected edges among"),
        ("overflow", "usable weights: .* scores are not finite"),
        ("per-text", "empty text: .*ZeroDivisionError"),
        ("termless", "stop words only: .*ZeroDivisionError"),
        ("lonely", "one sentence: .*ZeroDivisionError"),
        ("distance", "repeated sentences: .*ZeroDivisionError"),
        ("random", "same result twice: scores differ"),
        ("hashing", "same in another process: scores differ"),
        ("of-batch", "same alone as in a batch: scores differ"),
        ("backwards", "same on both backends: scores differ"),
        ("square", "growth: .* make it linear"),
        ("loops", "growth: .* make it linear"),
        ("cubic", "growth: .* too steep"),
        ("all-pairs", "growth: .* too steep"),
        ("unseeded", "training: two fits with one seed differ"),
        ("no-arrays", "training: fit must return a dict of NumPy arrays"),
        ("no-fit", "usable weights: needs a `fit`"),
    ],
)
def test_fault_is_caught(bad, name, failure):
    with pytest.raises(AssertionError, match=failure):
        trk.check_plugin(name, file=bad)


def test_helper_reports_a_broken_file_and_forgets_it(bad):
    bad.write_text("def broken(:")
    with pytest.raises(AssertionError, match=r"bad\.py could not be loaded: SyntaxError"):
        trk.check_plugin("bm25", file=bad)
    assert files_in_use() == []


def test_command_fails_only_the_check_at_fault(run, bad):
    done = run("--plugin", bad, "plugins", "check", "hashing", "--to", "json")
    failed = [verdict["check"] for verdict in json.loads(done.stdout) if not verdict["passed"]]
    assert (done.returncode, failed) == (1, ["same in another process"])
    assert done.stderr == "trk: hashing failed these checks: same in another process\n"


def test_command_takes_parameters_and_refuses_other_names(run):
    done = run("plugins", "check", "bm25:idf=log")
    assert (done.returncode, done.stderr) == (0, "")
    assert "steps grow as" in done.stdout
    assert run("plugins", "check", "bm25:idf=none").returncode == 2
    assert run("plugins", "check", "bm25", "--task", "tag").returncode == 2
