import pytest
from trk_jaccard import jaccard

import trk

TEXT = "Bees visit the clover. Clover feeds the bees. It is so. Farmers sow clover. Cats purr."


@pytest.mark.parametrize("name", ["jaccard", "jaccard-fast"])
def test_passes_the_checks(name):
    trk.check_plugin(name)


def test_example_worked_by_hand():
    a = trk.Sentence("The bees hum.", ("The", "bees", "hum"), ("bee", "hum"))
    b = trk.Sentence("A bee, the queen.", ("A", "bee", "the", "queen"), ("bee", "queen"))
    assert jaccard(a, b) == 1 / 3
    assert jaccard(a, b, unit="words") == 1 / 6


@pytest.mark.parametrize("unit", ["terms", "words"])
def test_both_forms_give_the_same_scores(unit):
    slow, fast = (
        [s.score for s in trk.summarize(TEXT, ratio=1, similarity=f"{name}:unit={unit}").sentences]
        for name in ("jaccard", "jaccard-fast")
    )
    assert fast == pytest.approx(slow)
    assert fast[0] > fast[-1]
