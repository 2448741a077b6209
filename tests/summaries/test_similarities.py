"""Each formula against a small example worked by hand, and against plain references."""

from difflib import SequenceMatcher
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

import trk
from trk.summaries.summarizer import Summarizer

# Terms:  cat cat dog | cat fish | dog bird owl fox | cat | elk.  So N = 5 and avgDL = 2.2;
# cat is in three sentences, dog in two, and five terms in one.
TEXT = "Cats, cats and dogs. Cats and fish. Dogs, birds, owls and foxes. The cat. An elk."
CAT, DOG, RARE = log(2.5 / 3.5), log(3.5 / 2.5), log(4.5 / 1.5)
AVERAGE_IDF = (CAT + DOG + 5 * RARE) / 7
# f·(k1 + 1) / (f + k1·(1 - b + b·length / 2.2))
ONE_IN_TWO = 2.2 / (1 + 1.2 * (0.25 + 0.75 * 2 / 2.2))
ONE_IN_FOUR = 2.2 / (1 + 1.2 * (0.25 + 0.75 * 4 / 2.2))
TWO_IN_THREE = 4.4 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2.2))
IDFS = ["", ":epsilon=0", ":idf=log", ":idf=raw"]
SIMILARITIES = ["overlap", "lcs", "lcs:unit=word", "cosine"]
SIMILARITIES += [name + idf for name in ("bm25", "bm25+") for idf in IDFS]
WORDS = ["cat", "dogs", "fishing", "bird", "owl", "elk", "fox", "the", "of", "catalog", "hen"]
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join)
texts = st.lists(sentences, min_size=1, max_size=9).map("\n\n".join)


def ranking(text, **options):
    return next(Summarizer(language="en", **options).rankings([text]))


def weights(similarity, text=TEXT, **options):
    return ranking(text, similarity=similarity, **options).graph.edges.matrix()


@pytest.mark.parametrize(
    ("similarity", "edge", "expected"),
    [
        ("overlap", (0, 1), 1 / (log(3) + log(2))),
        ("overlap", (0, 2), 1 / (log(3) + log(4))),
        ("overlap", (0, 4), 0),
        ("lcs", (0, 1), len("cat ")),
        ("lcs", (2, 4), len("l")),
        ("lcs:unit=word", (0, 1), 1),
        ("bm25", (0, 2), DOG * ONE_IN_FOUR),
        ("bm25", (0, 1), 2 * 0.25 * AVERAGE_IDF * ONE_IN_TWO),
        ("bm25", (1, 0), 0.25 * AVERAGE_IDF * TWO_IN_THREE),
        ("bm25:epsilon=0", (0, 1), 0),
        ("bm25:idf=log", (1, 0), log(5 / 3) * TWO_IN_THREE),
        ("bm25:idf=raw", (0, 1), 0),
        ("bm25:idf=raw", (0, 2), DOG * ONE_IN_FOUR),
        ("bm25:k1=2,b=0", (0, 2), DOG),
        ("bm25+", (0, 2), DOG * (ONE_IN_FOUR + 1)),
        ("bm25+:idf=log", (1, 0), log(5 / 3) * (TWO_IN_THREE + 1)),
        ("cosine", (3, 1), (1 + log(1.5)) / sqrt((1 + log(1.5)) ** 2 + (1 + log(3)) ** 2)),
    ],
)
def test_edges_worked_by_hand(similarity, edge, expected):
    assert weights(similarity)[edge] == pytest.approx(expected)


def test_overlap_of_two_one_word_sentences_is_finite():
    assert weights("overlap", "Cats. The cat.")[0, 1] == pytest.approx(1 / log(2))


def test_threshold_keeps_the_strong_edges_at_weight_one():
    kept = weights("cosine", weighting="threshold:threshold=0.5")
    assert np.argwhere(kept).tolist() == [[0, 3], [1, 3], [3, 0], [3, 1]]
    assert set(kept.ravel()) == {0, 1}


def test_position_scales_edges_and_restarts():
    graph = ranking(TEXT, similarity="overlap", weighting="position:decay=1").graph
    assert graph.restart == pytest.approx([1, 1 / 2, 1 / 3, 1 / 4, 1 / 5])
    assert graph.edges.matrix()[0, 2] == pytest.approx(1 / (log(3) + log(4)) / 3)


@given(texts)
def test_lcs_matches_difflib(text):
    found = ranking(text, similarity="lcs")
    joined = [" ".join(sentence.terms) for sentence in found.document]
    for (i, j), weight in np.ndenumerate(found.graph.edges.matrix()):
        matcher = SequenceMatcher(None, joined[i], joined[j], autojunk=False)
        assert weight == (0 if i == j else matcher.find_longest_match().size)


@given(texts)
def test_cosine_matches_scikit_learn(text):
    found = ranking(f"{text}\n\ncat", similarity="cosine")
    vectors = TfidfVectorizer(analyzer=list).fit_transform(s.terms for s in found.document)
    expected = (vectors @ vectors.T).toarray()
    np.fill_diagonal(expected, 0)
    assert found.graph.edges.matrix() == pytest.approx(expected)


@pytest.mark.parametrize("similarity", SIMILARITIES)
@given(texts, st.sampled_from(["plain", "threshold", "position", "learned"]))
def test_backends_agree(similarity, text, weighting):
    fast, reference = (
        ranking(text, similarity=similarity, weighting=weighting, backend=backend).scores
        for backend in ("numpy", "networkx")
    )
    assert fast == pytest.approx(reference, abs=1e-6)


@pytest.mark.parametrize(
    "options",
    [
        {"similarity": "overlap"},
        {"similarity": "lcs"},
        {"similarity": "bm25:idf=raw"},
        {"weighting": "threshold"},
    ],
)
def test_quadratic_methods_refuse_long_texts_and_name_a_linear_one(options):
    with pytest.raises(trk.TrkError, match=r"this text has 4,001.*-s bm25"):
        trk.summarize("Bees visit clover. " * 4001, **options)
