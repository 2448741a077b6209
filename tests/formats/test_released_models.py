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


def test_an_annotator_with_every_layer():
    """It learned from the made-up treebank of test_annotator.py, which has no `lapins`."""
    tagger = trk.Tagger(MODELS / "2-tag-annotator.trk")
    first, second = tagger.annotate("Les lapins chantent le chat du voisin. Le merle aime 10 000.")
    assert [(t.text, t.upos, t.xpos, t.feats, t.lemma) for t in first.tokens[1:3]] == [
        ("lapins", "NOUN", "NO", "Number=Plur", "lapin"),
        ("chantent", "VERB", "VE", "Number=Plur", "chanter"),
    ]
    assert [t.text for t in first.tokens if t.multiword == "du"] == ["de", "le"]
    assert [t.text for t in second.tokens] == ["Le", "merle", "aime", "10 000", "."]
    assert first.tokens[0].confidence == pytest.approx(0.9611, abs=0.001)
    with pytest.raises(trk.TrkError, match="the model is for French"):
        tagger.annotate("This is not the text that it was made for, and you know it.")
