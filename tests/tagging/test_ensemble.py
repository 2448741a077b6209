import numpy as np
import pytest

import trk
from trk.tagging.neural import network
from trk.tagging.neural.training.ensemble import joined

TAGGED = [(["The", "dog", "barks"], ["D", "N", "V"]), (["A", "bark", "peels"], ["D", "N", "V"])]


def test_a_committees_logits_are_the_mean_of_its_members(monkeypatch):
    monkeypatch.setattr(network, "MARGIN", np.inf)
    members = [trk.train(TAGGED, seed=seed).arrays for seed in (0, 1)]
    rows, windows, contexts = (
        np.array([[1, 2, 3]]),
        np.array([[3, 0, 1, 2, 3]]),
        np.zeros((3, 1), int),
    )

    def logits(arrays):
        nodes = network.likely_tags(arrays, network.embed(arrays, rows), windows, contexts)
        return np.log(nodes.scores / nodes.scores[0])

    assert logits(joined(members)) == pytest.approx(
        np.mean([*map(logits, members)], axis=0), abs=0.05
    )


def test_a_large_tagset_trains_a_committee_that_tags_its_words():
    sentences = [([f"w{i}", f"w{i + 1}"], [f"T{i}", f"T{i + 1}"]) for i in range(70)] * 5
    model = trk.train(sentences)
    assert model.arrays["vectors"].shape[1] == 3 * trk.train(TAGGED).arrays["vectors"].shape[1]
    assert trk.Tagger(model).tag([["w3", "w4"], ["w69"]]) == [["T3", "T4"], ["T69"]]
