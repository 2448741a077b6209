"""Toy corpora, each of which only one part of the learned weighting can solve."""

import random

import numpy as np
import pytest

import trk
from trk.tagging.neural import network
from trk.tagging.neural.folds import Folds
from trk.tagging.training import train_tagger


def train(sentences):
    return train_tagger(sentences, layers=(), dev=())


def accuracy(model, sentences, **options):
    predicted = trk.Tagger(model, **options).tag([words for words, _ in sentences])
    return np.mean(np.concatenate(predicted) == np.concatenate([tags for _, tags in sentences]))


@pytest.mark.parametrize(("direction", "step"), [("forward", 1), ("inverse", -1)])
def test_only_the_transitions_carry_a_tag_beyond_the_window(direction, step):
    sentences = [([cue, *"xxxxx"][::step], [cue.upper()] * 6) for cue in "ab"]
    model = train(sentences * 50)
    assert accuracy(model, sentences, direction=direction) == 1
    assert accuracy(model, sentences) == 1
    assert accuracy(model, sentences, damping=0) < 0.8


def test_only_the_hidden_layer_can_compare_two_words():
    sentences = [
        ([left, "x", right], ["O", str(left == right), "O"]) for left in "ab" for right in "ab"
    ]
    assert accuracy(train(sentences * 1000), sentences) == 1


def test_only_the_context_shows_a_capital_far_away():
    sentences = [([first, *"----x"], [*"OOOOO", first]) for first in "aA"]
    assert accuracy(train(sentences * 50), sentences) == 1


def test_the_prefilter_settles_plain_words(monkeypatch):
    chance = random.Random(0)
    words = [chance.choices("abc", k=8) for _ in range(300)]
    tagger = trk.Tagger(train([(own, [word.upper() for word in own]) for own in words]))
    monkeypatch.setattr(network, "MARGIN", np.inf)  # the network would give every tag a node
    assert len(tagger.lattice(trk.Sentences.of(words)).ambiguous) < 100


def test_a_fold_knows_only_the_others():
    folds = Folds(tags=np.array([0, 1, 1]), fold_of=np.array([0, 1, 1]))
    assert folds.seen(np.zeros(3, int), 1).tolist() == [[2, 1, 3]]
