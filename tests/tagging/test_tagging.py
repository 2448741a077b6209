"""The tagger through its API: the paper's formulas, both backends, training and batches."""

import random
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import trk
from trk.formats.corpora.tagged import TaggedSentence, parse_tagged
from trk.graph.edges import layered
from trk.tagging import layer, training
from trk.tagging.layers import layer_model

train_tagger = partial(training.train_tagger, layers=(), dev=())
SAMPLE = Path(__file__).parents[2] / "corpora/sample"
TEXT = [line.split() for line in (SAMPLE / "article.txt").read_text("utf-8").split(". ")]


def corpus(text):
    return parse_tagged(text, "corpus", "slash")


def accuracy(model, sentences, **options):
    predicted = trk.Tagger(model, **options).tag([sentence.words for sentence in sentences])
    return np.mean(np.concatenate(predicted) == np.concatenate([s.tags for s in sentences]))


@pytest.fixture(scope="module")
def sample():
    return corpus((SAMPLE / "sentences.train.txt").read_text("utf-8"))


@pytest.fixture(scope="module", params=["hmm", "learned", "bundled"])
def model(request, sample):
    return None if request.param == "bundled" else train_tagger(sample, weighting=request.param)


def test_hmm_walks_match_values_worked_by_hand():
    text = "they/P fish/V\nthey/P swim/V\nthey/P fish/N\nfish/N swim/V\n"
    tagger = trk.Tagger(train_tagger(corpus(text), weighting="hmm"))
    lattice = tagger.lattice(trk.Sentences.of([["they", "fish"]]))

    def walk(inverse):
        nodes = lattice.walk(inverse)
        return {tagger.tagset[t]: score for t, score in zip(nodes.tags, nodes.scores, strict=True)}

    def shares(v, n):
        return pytest.approx({"V": v / (v + n), "N": n / (v + n)})

    # P(fish|V) = 1/3 and P(fish|N) = 1. P(V|P) = 2/3 and P(N|P) = 1/3, so the edges from `they`
    # weigh 2/9 and 3/9. It holds 1 + 0.85: its own restart weight and that of the start node.
    assert walk(False) == shares(1 + 0.85 * 1.85 * 2 / 5, 1 + 0.85 * 1.85 * 3 / 5)
    # Three sentences of four end in V, so the edges from the start weigh 3/4 · 1/3 and 1/4 · 1.
    assert walk(True) == shares(1, 1)


def test_hmm_gives_a_known_word_its_tags_and_an_unknown_one_all():
    model = train_tagger(corpus("they/P fish/V\nfish/N swim/V\n"), weighting="hmm")
    nodes = trk.Tagger(model).lattice(trk.Sentences.of([["they", "fish", "new"]])).all_nodes
    assert np.diff(nodes.bounds).tolist() == [1, 2, 3]


@pytest.mark.parametrize("damping", [None, 0, 0.5])
def test_backends_agree(model, damping):
    lattice = trk.Tagger(model, damping=damping).lattice(trk.Sentences.of(TEXT[:3]))
    assert len(lattice.ambiguous) > 3
    for direction in ("forward", "inverse", "combined"):
        fast, reference = (lattice.rank(direction, b).scores for b in ("numpy", "networkx"))
        assert fast == pytest.approx(reference, abs=1e-6)


@pytest.mark.parametrize("inverse", [False, True])
def test_cutting_the_lattice_changes_no_score(inverse):
    lattice = trk.Tagger().lattice(trk.Sentences.of(TEXT))
    graph, is_word = lattice.graph(lattice.sentences(inverse), inverse)
    scores = trk.pagerank(graph)[is_word][:: -1 if inverse else 1]
    whole = lattice.all_nodes.scored(scores).of_words(lattice.ambiguous)
    assert lattice.walk(inverse).scores == pytest.approx(whole.scores, abs=1e-9)
    assert whole.scores != pytest.approx(lattice.nodes.scores, abs=1e-3)


def test_a_sentence_scores_the_same_alone_and_in_any_batch(model, monkeypatch):
    tagger = trk.Tagger(model)

    def scores(sentences):
        batches = tagger.layer.ranked(trk.Sentences.of(sentences))
        return [score for _, ranked, _ in batches for score in ranked.scores.tolist()]

    alone = [score for words in TEXT for score in scores([words])]
    assert scores(TEXT * 3) == alone * 3
    monkeypatch.setattr(layer, "PAIRS_AT_ONCE", 1000)
    monkeypatch.setattr(layered, "EDGES_AT_ONCE", 10)
    assert scores(TEXT) == alone


def test_odd_sentences_keep_their_shape(model):
    sentences = [[], [""], ["a b", "\ud800", "İİİ", "x" * 100_000, "\0"], [], ["猫"]]
    assert [*map(len, trk.Tagger(model).tag(sentences))] == [0, 1, 5, 0, 1]
    assert trk.Tagger(model).tag([]) == []
    assert trk.Tagger(model).tag([[]]) == [[]]


@pytest.mark.parametrize("given", ["Time flies", ["Time", "flies"], [[1, 2]], [None], [[["a"]]]])
def test_what_is_not_lists_of_words_is_refused(given):
    with pytest.raises(trk.TrkError, match="lists of words"):
        trk.Tagger().tag(given)


def test_decomposed_accents_make_no_difference():
    lattices = [
        trk.Tagger().lattice(trk.Sentences.of([["Naïve", "that", word]]))
        for word in ("résumé", "re\u0301sume\u0301")
    ]
    assert lattices[0].all_nodes.scores.tolist() == lattices[1].all_nodes.scores.tolist()


@pytest.mark.parametrize("weighting", ["hmm", "learned"])
def test_the_seed_fixes_the_model(sample, weighting, tmp_path):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        train_tagger(sample, weighting=weighting, seed=seed).save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    if weighting == "learned":
        a, c = (trk.Model.load(tmp_path / name).arrays["hidden"] for name in "ac")
        assert (a != c).any()


@pytest.mark.parametrize("weighting", ["hmm", "learned"])
@pytest.mark.parametrize("text", ["a/X", "a/X b/X\nb/X", "a/X b/Y"])
def test_the_smallest_corpora_are_learned(weighting, text):
    assert accuracy(train_tagger(corpus(text), weighting=weighting), corpus(text)) == 1


def test_a_small_corpus_is_tagged_as_it_was_taught(sample):
    assert accuracy(train_tagger(sample), sample) > 0.99


def test_hundreds_of_tags_are_learned_from_endings():
    chance = random.Random(0)

    def sentence():
        tags = [f"{chance.randrange(300):03}" for _ in range(8)]
        return TaggedSentence(["".join(chance.choices("abcdefgh", k=5)) + t for t in tags], tags)

    model = train_tagger([sentence() for _ in range(400)])
    assert accuracy(model, [sentence() for _ in range(50)]) > 0.95


def test_bio_tags_are_well_formed_unless_the_corpus_is_iob1():
    iob2 = corpus("New/B-LOC York/I-LOC is/O big/O\nAda/B-PER King/I-PER left/O\n" * 3)
    tagger = trk.Tagger(train_tagger(iob2, weighting="hmm"))
    tags = tagger.tag([["New"], ["York", "King", "is", "King"]])
    assert tags == [["B-LOC"], ["B-LOC", "I-LOC", "O", "B-PER"]]
    iob1 = corpus("Ada/I-PER Bob/B-PER left/O\n" * 3)
    assert accuracy(train_tagger(iob1, weighting="hmm"), iob1) == 1


def test_training_refuses_unusable_sentences():
    with pytest.raises(trk.TrkError, match="sentence 1 has 2 words but 1 tags"):
        train_tagger([TaggedSentence(["a", "b"], ["X"])])
    with pytest.raises(trk.TrkError, match="no tagged words"):
        train_tagger([TaggedSentence([], [])])


def test_a_model_with_a_missing_or_cut_array_is_refused_in_one_line(model):
    model = layer_model(trk.Tagger(model).model, "upos")
    model = model._replace(about=model.about | {"layers": {}})
    for name, array in model.arrays.items():
        missing = {key: value for key, value in model.arrays.items() if key != name}
        with pytest.raises(trk.TrkError):
            trk.Tagger(model._replace(arrays=missing)).tag(TEXT)
        if array.ndim == 2:
            with pytest.raises(trk.TrkError):
                trk.Tagger(model._replace(arrays=missing | {name: array[:, :0]})).tag(TEXT)


@pytest.mark.parametrize(("tagset", "floor"), [("upos", 0.953), ("xpos", 0.948)])
def test_bundled_models_on_the_treebank(data, tagset, floor):
    text = (data / "ewt/en_ewt-ud-dev.conllu").read_text("utf-8")
    assert accuracy(None, parse_tagged(text, "dev.conllu", tagset=tagset), tagset=tagset) > floor


def test_training_on_a_small_treebank(sets):
    train, dev = (
        parse_tagged(path.read_text("utf-8"), path.name)
        for split in ("train", "dev")
        for path in sets.glob(f"tagging/*/vi_vtb-ud-{split}.conllu")
    )
    assert accuracy(train_tagger(train), dev) > 0.857
