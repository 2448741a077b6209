import numpy as np
import pytest

from trk.nn.optimizers import Adagrad, Adam
from trk.nn.ranker import Inputs
from trk.nn.ranker_training import TrainingExample, fit_ranker


def test_adam_follows_the_paper_but_for_the_first_moments_correction():
    random = np.random.default_rng(0)
    expected, mean, square = random.normal(size=(2, 3)), 0, 0
    adam = Adam({"a": expected[0], "b": expected[1]}, square_decay=0.95, epsilon=0.01)
    for step in range(1, 8):
        gradient = random.normal(size=(2, 3))
        adam.step({"b": gradient[1], "a": gradient[0]}, rate=0.1, weight_decay=0.5)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.95 * square + 0.05 * gradient**2
        expected = 0.95 * expected - 0.1 * mean / (np.sqrt(square / (1 - 0.95**step)) + 0.01)
    assert np.array([*adam.weights.values()]) == pytest.approx(expected, abs=1e-5)


def test_adagrad_moves_only_the_rows_in_use_and_by_ever_less():
    adagrad, rows = Adagrad(np.zeros((3, 2), np.float32)), np.array([1])
    for _ in range(2):
        adagrad.step(rows, adagrad.table[rows], np.array([[3, -3]], np.float32), rate=1)
    moved = 3 / 9.01**0.5 + 3 / 18.01**0.5
    assert adagrad.table == pytest.approx(np.array([[0, 0], [-moved, moved], [0, 0]]))


@pytest.mark.parametrize("cue", ["feature", "word"])
def test_a_ranker_learns_its_cue_whatever_the_features_scale(cue):
    random = np.random.default_rng(0)

    def example():
        features, words = random.normal(size=(8, 2)), random.permutation(8)
        # The candidate nearest the mean is best, so a wrong offset would show.
        best = abs(features[:, 0]).argmin() if cue == "feature" else words.argmax()
        inputs = Inputs(features * [0.01, 50] + [5, -300], np.arange(8), words, np.ones(8))
        return TrainingExample(inputs, np.eye(8)[best], np.full(8, 0.5), "source")

    ranker = fit_ranker([example() for _ in range(160)], 8, 20, 0, lambda *_: None)
    held_out = [example() for _ in range(50)]
    assert np.mean([each.targets[ranker(each.inputs).argmax()] for each in held_out]) > 0.7
