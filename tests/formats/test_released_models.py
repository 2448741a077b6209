"""Files that a release wrote, from the sample, must keep opening and giving the same answers.

The number in a file's name is its format version. Never retrain these: add new ones.
"""

from pathlib import Path

import pytest

import trk

MODELS = Path(__file__).parents[1] / "models"
TEXT = (
    "The council opened a new bridge on Monday. The bridge joins the harbour to the old town. "
    "Shops expect more visitors."
)


def test_summaries():
    summary = trk.summarize(TEXT, ratio=1, model=MODELS / "1-summarize.trk")
    assert [s.score for s in summary.sentences] == pytest.approx([0.545, 0.372, 0.083], abs=0.001)


def test_keywords():
    found = trk.keywords(TEXT, top=2, model=MODELS / "1-keywords.trk")
    assert [keyword.text for keyword in found] == ["bridge", "new bridge"]


@pytest.mark.parametrize(
    ("weighting", "tags"),
    [("learned", "DET NOUN ADP NOUN PUNCT"), ("hmm", "DET NOUN VERB VERB PUNCT")],
)
def test_taggers(weighting, tags):
    tagger = trk.Tagger.load(MODELS / f"1-tag-{weighting}.trk")
    assert tagger.tag([["The", "council", "opened", "bridges", "."]]) == [tags.split()]
