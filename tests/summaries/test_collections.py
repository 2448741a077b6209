"""Reviews and other texts whose order means nothing."""

from pathlib import Path
from random import Random

import pytest

import trk
from trk.summaries.cohesion import unordered
from trk.text.documents import Batch

ARTICLE = (Path(__file__).parents[2] / "corpora/sample/article.txt").read_text("utf-8")
OPINIONS = {
    "love": ["Love my kettle!", "I love this kettle.", "Really love the kettle.", "We love it."],
    "boils": ["The water boils fast.", "Boils water very fast.", "It boils a full jug fast."],
    "lid": ["The lid is hard to open.", "Stiff lid, hard to open.", "The lid sticks when hot."],
}


def reviews():
    random = Random(0)
    common = [text for texts in OPINIONS.values() for text in texts] * 6 + OPINIONS["love"] * 6
    rare = [f"My uncle from {town} came by on a {day}." for town, day in [("Oslo", "Monday")]]
    return random.sample(common + rare, len(common) + 1)


@pytest.mark.parametrize("form", [list, "\n\n".join])
def test_a_summary_has_the_distinct_things_that_many_say(form):
    lines = trk.summarize(form(reviews()), sentences=3).text.split("\n")
    assert all(set(lines) & set(texts) for texts in OPINIONS.values())


def test_the_order_of_a_collection_changes_no_score():
    def scores(texts):
        return {s.text: s.score for s in trk.summarize(texts, ratio=1).sentences}

    texts = [text for texts in OPINIONS.values() for text in texts]
    assert scores(texts) == pytest.approx(scores(texts[::-1]), rel=1e-5)


def test_shuffling_the_paragraphs_makes_a_text_a_collection():
    paragraphs = [f"Crew{n // 4} had sail{n // 2} and rope{n}." for n in range(80)]
    shuffled = Random(0).sample(paragraphs, 80)
    found = [paragraph.replace(".", " in the harbour.") for paragraph in paragraphs]
    batch = Batch([*map("\n\n".join, (paragraphs, [], shuffled, found)), ARTICLE])
    assert unordered(batch).tolist() == [False, False, True, True, False]
