import json
import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trk

NOUNS = "garden letter window carriage supper river lamp meadow horse bonnet".split()  # noqa: SIM905
FILLER = "It was so, and then it was not so any more, as they all had said. " * 170
PIECES = [
    *["the", "pump", "of", "and", "Oslo", "Bank", "Mr.", "J.", "&", "C++", ".NET", "(BO)", "BO"],
    *["SVMs", "3", "3.1", "'s", "-", "/", ",", ".", "\n", "\n\n", "\r\n", "=", "図書館", "사과를"],
    *["401(k)", "II", "iPad", "Pride", "von", "Without"],
]
texts = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])), max_size=25
).map(lambda pairs: "".join(piece + gap for piece, gap in pairs))


def phrases(text, **options):
    return [keyword.text for keyword in trk.keywords(text, **options)]


def novel():
    """Hester is there from the start, and Quill from the second chapter on."""
    chance = random.Random(0)
    chapters = [
        f"Chapter {number}\n\n"
        + " ".join(
            f"Then {chance.choice(['Hester', 'Mr. Quill' if number > 1 else 'she', 'he', 'they'])} "
            f"looked at the {chance.choice(NOUNS)}, and said nothing about it at all."
            for _ in range(80)
        )
        for number in range(1, 31)
    ]
    return (
        "The Project Gutenberg EBook of Hester\n\nThis eBook is for the use of anyone anywhere.\n\n"
        "*** START OF THIS PROJECT GUTENBERG EBOOK HESTER ***\n\n"
        + "\n\n".join(chapters)
        + "\n\n*** END OF THIS PROJECT GUTENBERG EBOOK HESTER ***\n\n"
        + "You may copy Project Gutenberg electronic works under this licence. " * 60
    )


def test_a_book_is_about_its_people_and_not_its_licence_or_chapters():
    found = phrases(novel())
    assert set(found[:3]) >= {"Hester", "Quill"}
    assert not any(word in " ".join(found) for word in ("Gutenberg", "Chapter", "Mr"))


def test_spans_cover_the_whole_text():
    text = novel()
    [quill] = [keyword for keyword in trk.keywords(text) if keyword.text == "Quill"]
    assert len(quill.spans) == text.count("Quill")


def test_a_query_finds_a_phrase_that_the_shortlist_would_drop():
    chance = random.Random(0)
    pairs = [f"the {a} {b}" for a in NOUNS for b in NOUNS] + [f"the old {a}" for a in NOUNS] * 3
    text = ", ".join(chance.choices(pairs, k=3000)) + ". We also sold a brass telescope."
    assert "brass telescope" not in phrases(text, top=20)
    assert "telescope" in phrases(text, query="telescope")[0]


def test_a_heading_does_not_run_into_a_wrapped_line():
    line = "Herons are in the shallow water of the bay, as we all know by now, near a tidal\n"
    text = f"Salt Marsh\n{line}creek. {FILLER}".replace("said. ", "said.\n")
    assert {"Salt Marsh", "Herons", "tidal creek"} <= set(phrases(text))


@settings(max_examples=60)
@given(
    st.lists(st.tuples(texts, st.booleans()), min_size=1, max_size=3),
    st.sampled_from(["en", "fr", "ko", "it"]),
)
def test_odd_texts_of_any_length_are_the_same_in_any_batch(pairs, language):
    batch = [f"{text} {FILLER}{text}" if is_long else text for text, is_long in pairs]
    found = trk.keywords_many(batch, language=language)
    assert found == [trk.keywords(text, language=language) for text in batch]
    assert all(topic.documents > 0 for topic in trk.keywords(batch, language=language))


@pytest.mark.parametrize("kind", ["characters", "words"])
def test_memory_is_a_small_multiple_of_the_text(kind):
    chance = random.Random(0)
    if kind == "characters":
        text = "".join(chr(chance.randrange(0x4E00, 0x9FA5)) for _ in range(100_000))
    else:
        text = "\n".join("".join(chance.choices("abcdefghijk", k=6)) for _ in range(45_000))
    trk.keywords(text[:100])
    tracemalloc.start()
    try:
        assert trk.keywords(text)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 150 * len(text.encode())


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("gfs.pdf", ["Google File System"], ["Google File", "distributed file", "large number"]),
        ("pride.txt", ["Elizabeth", "Darcy"], ["Project Gutenberg", "Chapter"]),
        ("10k.html", ["Galaxy Gaming", "table games"], ["telephone number"]),
    ],
)
def test_real_documents(data, name, wanted, unwanted):
    if not (path := data.parent / "documents" / name).exists():
        pytest.skip("needs the folder `documents` beside TRK_DATA")
    found = set(phrases(path))
    assert found >= set(wanted)
    assert found.isdisjoint(unwanted)


def test_long_texts_are_normalized_by_default(sets):
    with open(sets / "keyphrases/semeval2010.train.jsonl", encoding="utf-8") as lines:
        paper = json.loads(next(lines))["text"]

    def words(weighting):
        return sum(len(phrase.split()) for phrase in phrases(paper, weighting=weighting))

    assert words("position") == words("position:normalize=root") < words("position:normalize=sum")
