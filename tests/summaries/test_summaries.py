import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.text.documents import Text

ARTICLE = (Path(__file__).parents[2] / "corpora/sample/article.txt").read_text("utf-8")
METHODS = [{}, {"similarity": "bm25"}, {"weighting": "position"}]
RENT = (
    "The rent for the flat rose sharply this spring. Tenants say the rent is now too high. "
    "The landlord blames repairs for the rent. A board will review the rent in June. "
)
PROSE = (
    "The ferry carries commuters across the harbour every morning.",
    "A second boat will join the route when the new pier opens.",
)
every_method = pytest.mark.parametrize("method", METHODS)


def chosen(text, **options):
    return [sentence.text for sentence in trk.summarize(text, **options).sentences]


@every_method
def test_a_ratio_is_rounded_and_never_gives_nothing(method):
    assert len(chosen("Bees visit clover. Clover feeds bees. Farmers sow clover.", **method)) == 1
    assert len(chosen(RENT + "Parking is free.", ratio=0.5, **method)) == 3


@every_method
def test_stop_words_alone_keep_their_order(method):
    summary = trk.summarize("It is so. . . It is so. . .", sentences=2, **method)
    assert [(sentence.index, sentence.rank) for sentence in summary.sentences] == [(0, 1), (1, 2)]
    assert sum(sentence.score for sentence in summary.sentences) == pytest.approx(1)


def test_overlap_finds_the_sentence_that_joins_the_others():
    last = "Cats, dogs and crows share the yard."
    assert chosen(
        f"Cats purr. Dogs bark. Crows caw. {last}", sentences=1, similarity="overlap"
    ) == [last]


@every_method
def test_a_word_budget_takes_whole_sentences(method):
    six, nine = "The tide turns at six tonight.", "Boats leave the harbour when the tide is high."
    text = f"{six} {nine} The tide {'and the harbour boats ' * 6}all wait for dawn."
    assert chosen(text, words=16, **method) == [six, nine]
    too_tight = trk.summarize(text, words=3, **method)
    assert too_tight.sentences == trk.summarize(text, sentences=1, **method).sentences
    assert "no sentence fits in 3 words" in too_tight.notes[0]


@every_method
def test_a_query_steers_the_walk(method):
    text = RENT + "Parking near the flat costs extra."
    assert chosen(text, sentences=1, query="parking", **method) == [
        "Parking near the flat costs extra."
    ]
    unmatched = trk.summarize(text, sentences=1, query="zebras", **method)
    assert unmatched.sentences == trk.summarize(text, sentences=1, **method).sentences
    assert "matches nothing" in unmatched.notes[0]


@every_method
def test_merged_texts_share_a_sentence_once(method):
    texts = [
        f"{PROSE[0]} Fares are low.",
        f"Crews are new. {PROSE[0].replace(' across', chr(10) + 'across')}",
    ]
    summary = trk.summarize(texts, ratio=1, **method)
    assert sorted(summary.text.split("\n")) == ["Crews are new.", "Fares are low.", PROSE[0]]
    assert all(texts[s.source][s.start : s.end] == s.text for s in summary.sentences)


@every_method
def test_a_query_finds_a_list_item(method):
    text = f"{RENT}\n\nExtras:\n- Parking costs 40 dollars a month\n- Storage is free"
    assert chosen(text, sentences=1, query="parking", **method)[0].startswith("Parking costs")


def test_a_query_is_read_in_the_language_of_each_merged_text():
    german = "Die Wohnung ist nicht teuer, und sie hat einen Garten."
    assert chosen([RENT, german], sentences=1, query="Wohnungen") == [german]


@pytest.mark.parametrize("heading", ["Piers", "## Piers of the north harbour"])
def test_a_list_of_references_ends_at_the_next_heading(heading):
    text = f"{RENT}\n\nReferences\n\nA book on rent.\n\n{heading}\n\n{PROSE[1]}"
    known = Text(text.replace("## ", ""), headings=(text.index(heading),))
    for given_text in (text, known):
        assert trk.summarize_many([given_text], sentences=1, query="boat")[0].text == PROSE[1]


def test_a_near_copy_is_passed_over():
    text = (
        "The city council approved the new harbour bridge on a narrow vote. "
        "The city council has approved the new harbour bridge in a narrow vote today. "
        "Work on the bridge starts in spring and will last two years. It rained."
    )
    assert (
        sum(
            "narrow vote" in s for s in chosen(text, sentences=2, weighting="position", diversity=0)
        )
        == 2
    )
    assert sum("narrow vote" in s for s in chosen(text, sentences=2, weighting="position")) == 1
    assert sum("narrow vote" in s for s in chosen(text, sentences=2)) == 1


@every_method
@pytest.mark.parametrize(
    "other",
    [
        "Ferry, boat and harbour route",
        "Why does the ferry cross the harbour?",
        "Figure\xa02: The ferry route. The boat crosses the harbour to the pier.",
        "Photo: the ferry boat in the harbour.",
        "| ferry | harbour route | boat pier. |",
        "Ferry 1998 2004 2011 12.5 13.8 14.1 15.0.",
        "ferry = harbour.route(boat[0]) + {pier: 1}.",
        "```\nThe ferry boat takes the harbour route to the pier.\n```",
        "Lind, K., Berg, T.: Ferry routes. The harbour boat and its pier. Tides 4 (2011).",
        "Kim Lind and Tor Berg. 2011. The ferry boat and the harbour route to the pier.",
        "References\n\nThe ferry boat on the harbour route to the pier.",
    ],
)
def test_what_is_not_prose_stays_out(method, other):
    assert chosen(f"{' '.join(PROSE)}\n\n{other}", sentences=2, **method) == list(PROSE)


def test_half_sentences_come_last_and_headings_only_if_nothing_else_is_left():
    half = "The ferry and the boat on the harbour route, which the commuters of the pier take to"
    text = f"Ferry news\n\n{half}\n\n{' '.join(PROSE)}\n\nMore news"
    assert chosen(text, sentences=2, similarity="bm25") == list(PROSE)
    assert chosen(text, sentences=4) == [half, *PROSE]
    assert len(chosen(text, ratio=1)) == 5
    assert chosen("Ferry news") == ["Ferry news"]


def test_a_sentence_about_a_table_is_prose():
    sentence = "Table 2 shows that the ferry and the boat share the harbour route."
    assert chosen(f"{' '.join(PROSE)} {sentence}", sentences=1, similarity="overlap") == [sentence]


@given(
    st.lists(
        st.sampled_from(
            [
                ARTICLE,
                RENT,
                "",
                "- Fix it.",
                'A "b. Go on.',
                'A 6" pipe.',
                "Ja, das ist gut.",
                "雨。雨が降る。",
            ]
        )
        | st.text(),
        max_size=5,
    ),
    st.sampled_from(METHODS),
)
def test_a_summary_is_the_same_in_any_batch(texts, method):
    summaries = trk.summarize_many(texts, **method)
    assert summaries == [trk.summarize(text, **method) for text in texts]
    for text, summary in zip(texts, summaries, strict=True):
        assert all(text[s.start : s.end] == s.text for s in summary.sentences)


@pytest.mark.parametrize(
    "options",
    [
        {"sentences": 0},
        {"ratio": 1.5},
        {"words": 5, "ratio": 0.5},
        {"diversity": 2},
        {"damping": 1},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(trk.UsageError):
        trk.summarize(RENT, **options)


def test_five_megabytes_with_no_full_stop():
    summary = trk.summarize("tide harbour boat and pier " * 190_000, sentences=2)
    assert 0 < len(summary.text) <= 4001


def test_training_learns_a_users_taste(tmp_path):
    random = np.random.default_rng(0)
    nouns = "tide pier boat crew rope mast deck sail wind fog gull net".split()  # noqa: SIM905

    def record():
        lines = [f"The {' and '.join(random.choice(nouns, 3))} stayed." for _ in range(6)]
        verdict = f"Verdict reached against {random.choice(nouns)} today."
        lines.insert(random.integers(2, 7), verdict)
        return {"text": " ".join(lines), "references": [verdict]}

    records = [record() for _ in range(40)]
    trk.train(records, seed=1).save(tmp_path / "a.trk")
    trk.train(records, seed=1).save(tmp_path / "b.trk")
    assert (tmp_path / "a.trk").read_bytes() == (tmp_path / "b.trk").read_bytes()
    for new in (record() for _ in range(5)):
        assert chosen(new["text"], sentences=1, model=tmp_path / "a.trk") == new["references"]


def test_the_default_beats_the_opening_of_papers(run, sets):
    corpus = sets / "summaries/scisumm.test.jsonl"
    done = run(
        "evaluate",
        "--corpus",
        corpus,
        "--system",
        "lead",
        "--weighting",
        "learned",
        "--to",
        "json",
    )
    lead, learned = json.loads(done.stdout)["rows"]
    assert learned["scores"]["mean"]["score"] > lead["scores"]["mean"]["score"] + 3
