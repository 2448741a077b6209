"""Each backward pass against finite differences of a loss that is written out here."""

import numpy as np
import pytest
from scipy.special import log_expit, log_softmax

from trk.nn import classifier, ranking_loss
from trk.nn.layers import Dropout, embedding_bag, row_picker
from trk.nn.ranker import Inputs
from trk.nn.ranker_training import untrained
from trk.nn.tagging_loss import cross_entropy_gradient, logistic_gradient

TAGS = np.array([2, 0, 1, 2, 2])


@pytest.fixture
def random():
    return np.random.default_rng(0)


def slopes(loss, array, step=1e-6):
    found = np.zeros(array.shape)
    for cell in np.ndindex(array.shape):
        array[cell] += step
        above = loss()
        array[cell] -= 2 * step
        found[cell] = (above - loss()) / (2 * step)
        array[cell] += step
    return pytest.approx(found, abs=1e-5)


def test_the_taggers_network(random):
    shapes = {"hidden": (4, 6), "context": (3, 6), "output": (6, 3), "part_output": (6, 2)}
    weights = {name: random.normal(size=shape) for name, shape in shapes.items()}
    weights["output_bias"], parts = random.normal(size=3), np.array([[1, 1, 0], [0, 1, 1]])
    contexts = row_picker(random.integers(3, size=(5, 2)), random.random((5, 2)), 3)
    mask = Dropout(0.3, random).mask(5, 6)
    inputs = classifier.HiddenInputs(random.normal(size=(5, 4)), contexts, mask)

    def forward():
        units = classifier.hidden_forward(weights, inputs)
        matrix = classifier.output_matrix(weights, parts)
        return units, matrix, units @ matrix + weights["output_bias"]

    def loss():
        return -log_softmax(forward()[2], axis=1)[range(5), TAGS].sum()

    units, matrix, logits = forward()
    assert units.min() == 0 < units.max()
    at_logits = cross_entropy_gradient(logits, TAGS)
    of_output, at_units = classifier.output_backward(matrix, parts, units, at_logits)
    of_hidden, at_inputs = classifier.hidden_backward(weights, inputs, units, at_units)
    assert at_inputs == slopes(loss, inputs.dense)
    for name, array in weights.items():
        assert (of_output | of_hidden)[name] == slopes(loss, array), name


def test_the_prefilters_loss(random):
    logits, signs = random.normal(size=(5, 3)), 2 * np.eye(3)[TAGS] - 1
    assert logistic_gradient(logits, TAGS) == slopes(
        lambda: -log_expit(signs * logits).sum(), logits
    )


def test_the_ranker(random):
    words = np.array([0, 0, 2, 4]), np.array([1, 0, 1, 2]), random.random(4)
    inputs = Inputs(random.normal(size=(5, 3)), *words)
    ranker, at_scores = untrained(3, 3, random), random.normal(size=5)
    ranker.vectors[:] = random.normal(size=ranker.vectors.shape)
    gradients = ranker.backward(inputs, ranker.forward(inputs), at_scores)
    assert len(gradients) == len(ranker) - 1
    for name, gradient in gradients.items():
        assert gradient == slopes(lambda: at_scores @ ranker(inputs), getattr(ranker, name)), name


def test_the_listwise_part_of_the_ranking_loss(random, monkeypatch):
    monkeypatch.setattr(ranking_loss, "CHOICE_WEIGHT", 0)
    scores, shares = random.normal(size=(2, 3)), random.dirichlet(np.ones(3), 2)
    bounds = np.array([0, 3, 6])
    found = ranking_loss.ranking_gradient(scores.ravel(), shares.ravel(), np.ones(6), bounds)
    assert found.reshape(2, 3) == slopes(
        lambda: -(shares * log_softmax(scores, 1)).sum() / 2, scores
    )


def test_the_choice_part_raises_the_best_that_fit_the_budget():
    # The listwise part is 0 when the scores match the shares. Two of the four fit the budget.
    shares = np.array([0.3, 0.28, 0.22, 0.2])
    found = ranking_loss.ranking_gradient(np.log(shares), shares, np.full(4, 0.5), np.array([0, 4]))
    assert found[:2].max() < -0.01
    assert found[2:].min() > 0.01


def test_an_embedding_bag_sums_its_rows():
    table = np.array([[1], [10], [100], [1000]])
    rows, bags = embedding_bag(np.array([3, 1, 3, 0]), np.array([0, 3, 3, 4]), 4)
    assert (bags @ table[rows]).tolist() == [[2010], [0], [1]]


def test_dropout_keeps_the_mean(random):
    mask = Dropout(0.25, random).mask(500, 400)
    assert (mask.mean(), (mask == 0).mean()) == pytest.approx((1, 0.25), abs=0.01)
