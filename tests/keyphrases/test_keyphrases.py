import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.keyphrases.extractor import Extractor

ARTICLE = (Path(__file__).parents[2] / "corpora/sample/article.txt").read_text("utf-8")
WEIGHTINGS = ["plain", "position", "learned"]
every_weighting = pytest.mark.parametrize("weighting", WEIGHTINGS)
WORDS = [
    "solar",
    "panels",
    "the",
    "pump",
    "Oslo",
    "low-carbon",
    "steel",
    "is",
    ",",
    ".",
    "of",
    "\n\n",
]
texts = st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join)


def phrases(text, **options):
    return [keyword.text for keyword in trk.keywords(text, **options)]


@every_weighting
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Volcano", {"Volcano"}),
        ("The pump failed. Each pump leaks. It hums.", {"pump"}),
        ("Solar panels age. One solar panel cracked.", {"solar panel"}),
        ("Low-carbon steel sells. Mills want low-carbon steel.", {"low-carbon steel", "Mills"}),
        ("Red fox, grey wolf, brown bear.", {"Red fox", "grey wolf", "brown bear"}),
        ("She saw New York on Friday, and O'Brien's dog.", {"New York", "O'Brien", "dog"}),
        ("The code is at https://example.org/docs/start for the compiler.", {"code", "compiler"}),
        ("⚠️ The WHO says that 5G networks are safe.", {"WHO", "5G networks"}),
        ("Apollo 11 is on the Moon. Apollo 11 is late.", {"Apollo 11", "Moon"}),
        ("She has type 2 diabetes. He has type 2 diabetes.", {"type 2 diabetes"}),
        (
            "They sent Iraq 1,000 trucks. Then they sent Iraq 1,500 tents.",
            {"Iraq", "trucks", "tents"},
        ),
        ("She has Crohn's disease. He has Crohn's disease.", {"Crohn's disease"}),
        ("Oslo is old. I saw Oslo's port. You saw Oslo's port.", {"Oslo", "port"}),
        ("He said that &quot;solar power&quot; is cheap.", {"solar power"}),
        ("WE NEED TO FIX THE ROOF BEFORE WINTER.", {"ROOF", "WINTER"}),
        ("It is so.", set()),
        ("", set()),
    ],
)
def test_clean_phrases(weighting, text, expected):
    assert sorted(phrases(text, weighting=weighting)) == sorted(expected)


@every_weighting
@pytest.mark.parametrize(
    "text", ["Η εξάπλωση του ιού συνεχίζεται.", "في البيت ــــــــ الكبير", "A \xad\xad pump."]
)
def test_a_word_with_an_empty_stem_breaks_nothing(weighting, text):
    assert phrases(text, weighting=weighting)


def test_inflections_share_one_entry_with_all_their_spans():
    text = "Solar panels age. One solar\npanel cracked."
    (keyword,) = trk.keywords(text)
    assert [text[start:end] for start, end in keyword.spans] == ["Solar panels", "solar\npanel"]


def test_plain_and_position_worked_by_hand():
    # A path red - fox - den, walked at 1/2. With equal restarts, x = 1 + y/4 and y = 1 + x.
    text = "The red fox is here. The fox has a den."
    plain = next(Extractor(weighting="plain", damping=0.5).rankings([text]))
    assert plain.labels == ["red", "fox", "den"]
    assert plain.scores == pytest.approx([5 / 18, 8 / 18, 5 / 18])
    assert plain.keywords[0][:2] == ("red fox", pytest.approx(13 / 18))
    position = next(Extractor(weighting="position").rankings([text]))
    assert position.graph.restart == pytest.approx([1 / 2, 1 / 3 + 1 / 7, 1 / 10])


@every_weighting
@given(texts)
def test_backends_agree(weighting, text):
    fast, reference = (
        [
            score
            for r in Extractor(weighting=weighting, backend=name).rankings([text])
            for score in r.scores
        ]
        for name in ("numpy", "networkx")
    )
    assert fast == pytest.approx(reference, abs=1e-6)


@given(
    st.lists(
        texts | st.text() | st.sampled_from([ARTICLE, "Le vent est fort sur le port."]), max_size=4
    ),
    st.sampled_from(WEIGHTINGS),
)
def test_keyphrases_are_the_same_in_any_batch(batch, weighting):
    found = trk.keywords_many(batch, weighting=weighting)
    assert found == [trk.keywords(text, weighting=weighting) for text in batch]
    for keywords in found:
        scores = [keyword.score for keyword in keywords]
        assert scores == sorted(scores, reverse=True)
        assert not any("," in keyword.text for keyword in keywords)


@every_weighting
def test_a_query_steers_the_walk(weighting):
    text = "The rent rose. The rent board met. Tenants hate the high rent. The garage is full."
    assert phrases(text, weighting=weighting)[0] != "garage"
    assert phrases(text, weighting=weighting, query="garages")[0] == "garage"
    unmatched = trk.keywords(text, weighting=weighting, query="zebra")
    assert unmatched == trk.keywords(text, weighting=weighting)
    assert "matches nothing" in unmatched.notes[0]


def test_users_can_add_stop_words():
    assert phrases("The pump is in the garage.", stop_words=["pumps"]) == ["garage"]


def test_a_language_with_no_model_runs_between_stop_words_or_uses_a_tagger():
    text = "Il porto chiude. La tempesta tropicale minaccia il porto."
    options = {"weighting": "plain", "language": "it"}
    assert "tempesta tropicale minaccia" in phrases(text, **options)
    tagged = [
        ("Il porto chiude .", "DET NOUN VERB PUNCT"),
        ("La tempesta tropicale minaccia il porto .", "DET NOUN ADJ VERB DET NOUN PUNCT"),
    ]
    tagger = trk.train([(words.split(), tags.split()) for words, tags in tagged])
    assert sorted(phrases(text, tagger=tagger, **options)) == ["porto", "tempesta tropicale"]


def test_a_tagger_with_no_nouns_is_refused():
    with pytest.raises(trk.TrkError, match="no tag for nouns"):
        trk.keywords("A pump.", tagger=trk.train([(["A", "pump"], ["O", "B-X"])]))


def test_a_papers_phrases_are_distinct(sets):
    with open(sets / "summaries/scisumm.dev.jsonl", encoding="utf-8") as lines:
        papers = [json.loads(next(lines))["text"] for _ in range(5)]
    for keywords in trk.keywords_many(papers):
        words = [set(keyword.text.lower().split()) for keyword in keywords]
        assert len(words) == 10
        assert not any(a <= b for a, b in permutations(words, 2))
        assert sum(len(each) > 1 for each in words) >= 6


def test_training_learns_a_users_taste():
    nouns = "pump valve pipe tank boiler filter meter hose drain nozzle".split()  # noqa: SIM905
    records = [
        {"text": f"The {a} is near the {b}. We sold the {c}.", "keyphrases": [c]}
        for a, b, c in list(permutations(nouns, 3))[::17]
    ]
    text = "The engine is near the wheel. We sold the mirror."
    assert phrases(text, top=1, model=trk.train(records)) == ["mirror"]


def test_a_large_source_gets_a_ranker_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr("trk.keyphrases.learned.training.MIN_SPECIALIST_TEXTS", 30)
    nouns = "pump valve pipe tank boiler filter meter hose".split()  # noqa: SIM905
    triples = list(permutations(nouns, 3))
    short, long = "The {} is near the {}. We sold the {}.", "It is so. " * 30
    sources = {
        "last": [{"text": short.format(*t), "keyphrases": [t[2]]} for t in triples[::9]],
        "first": [{"text": short.format(*t) + long, "keyphrases": [t[0]]} for t in triples[::19]],
    }
    for name, records in sources.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))
    model = trk.train(sorted(tmp_path.iterdir()))
    assert "gate" in model.arrays
    text = short.format("engine", "wheel", "mirror")
    found = trk.keywords_many([text, text + long], top=1, model=model)
    assert [keywords[0].text for keywords in found] == ["mirror", "engine"]
