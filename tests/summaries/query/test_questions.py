import json
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trk
from trk.summaries.query.features import FEATURES
from trk.summaries.query.training import Question, gradients
from trk.summaries.query.weighting import DAMPING, OVERVIEW_DAMPING, WalkNetwork
from trk.summaries.summarizer import Summarizer

FILLER = "\n\n".join(
    f"The {side} {place} was swept on time. Its door is painted {colour}. A lamp hangs above it."
    for side in ("east", "west", "inner")
    for place, colour in [("pier", "grey"), ("dock", "blue"), ("quay", "red"), ("slip", "green")]
)


def amid_filler(*paragraphs):
    return "\n\n".join(
        [part for paragraph in paragraphs for part in (FILLER, paragraph)] + [FILLER]
    )


def found(text, query, sentences=1, **options):
    return trk.summarize(text, query=query, sentences=sentences, **options).lines


def test_the_question_outweighs_the_opening_and_the_commonest_subject():
    passage = [
        "A pilot transfer begins when a ship signals the tower.",
        "Each pilot transfer needs two boats.",
        "The pilot transfer ends when the ladder is raised.",
    ]
    text = "This guide shows how the port does its work.\n\n" + amid_filler(" ".join(passage))
    assert found(text, "how does a pilot transfer work", 3) == passage


def test_an_overview_of_a_side_issue_stays_on_it():
    passage = ["Dredging starts in May.", "Dredging takes six weeks.", "Barges help with dredging."]
    assert found(amid_filler(" ".join(passage)), "Describe the dredging", 3) == passage


def test_an_overview_with_no_subject_is_a_summary():
    article = Path(__file__).parents[3] / "corpora/sample/article.txt"
    answer = trk.summarize(article, query="What is the plot of the story?", sentences=1)
    assert (answer.text, answer.notes) == (trk.summarize(article, sentences=1).text, ())
    assert "matches nothing" in trk.summarize(article, query="Describe the zebras").notes[0]


def test_a_change_is_found_as_an_increase():
    answer = "Freight for 2019 was 4,100 tonnes against 2,050, an increase of 100%."
    text = amid_filler(
        "Tick the box if the address changed in 2019.", "Freight was weighed daily in 2019.", answer
    )
    assert found(text, "how did freight change in 2019") == [answer]


@pytest.mark.parametrize(
    ("query", "decoy", "answer"),
    [
        ("Who bought the tug?", "The tug is old.", "Lena purchased the tug from the yard."),
        ("Did the pilot die?", "The pilot sang.", "The death of the pilot shocked the town."),
        (
            "How big is a berth?",
            "A berth is cleaned daily.",
            "The size of a berth is fixed by law.",
        ),
        ("Who sued the yard?", "The yard is shut.", "Lena filed a lawsuit against the yard."),
        ("What do the authors measure?", "Others measure wind.", "Here we measure only the tide."),
    ],
)
def test_an_answer_may_be_in_other_words(query, decoy, answer):
    assert found(amid_filler(decoy, answer), query) == [answer]


CRANES = {
    "none": "The cranes were painted.",
    "label": "Figure 2 shows cranes.",
    "amount": "Along the water stand twelve cranes of the older sort.",
    "date": "The cranes came in March 1998, by barge from the south.",
}


@pytest.mark.parametrize(
    ("query", "kind"), [("How many cranes are there?", "amount"), ("What year cranes?", "date")]
)
def test_a_question_for_a_quantity_finds_that_kind_of_quantity(query, kind):
    assert found(amid_filler(*CRANES.values()), query) == [CRANES[kind]]


@pytest.mark.parametrize(
    ("language", "query", "texts"),
    [
        ("de", "Wie viele Kräne gibt es?", ["Die Kräne rosten.", "Am Kai stehen 12 Kräne bereit."]),
        ("es", "¿Cuándo abrió el puerto?", ["El puerto abrió.", "El puerto abrió en 1998 al fin."]),
        ("zh", "港口有多少起重机？", ["港口的起重机很旧。", "港口现在一共使用12台起重机。"]),
    ],
)
def test_a_quantity_is_found_in_other_languages(language, query, texts):
    assert found("\n\n".join(texts), query, language=language) == [texts[1]]


def test_a_specific_question_is_no_overview_for_one_word():
    bridge = "The keeper of the Kessel lighthouse was played by Ivo Marsk."
    query = "Who played the role of the Kessel lighthouse keeper?"
    (ranking,) = Summarizer(query=query).rankings([amid_filler(bridge)])
    assert ranking.graph.damping == DAMPING


def test_an_overview_is_known_without_english_cues():
    days = [f"Greta fuhr mit Boot k{day}x hinaus. Der Wind drehte bald." for day in range(30)]
    text = "\n\n".join([*days, "Greta kaufte Netze in Husum."])

    def damping(query):
        return next(Summarizer(query=query, language="de").rankings([text])).graph.damping

    assert damping("Beschreibe Gretas Entwicklung") == OVERVIEW_DAMPING
    assert damping("Wo kaufte Greta Netze?") == DAMPING


def test_the_rows_on_shared_documents(data):
    election = trk.summarize(
        data.parent / "cases/election.txt", query="how does leader election work", sentences=3
    )
    assert ["leader election" in line for line in election.lines] == [True] * 3
    report = data.parent / "documents/10k.html"
    assert "95.3%" in found(report, "how did revenue change in 2021")[0]
    assert "36 full-time" in found(report, "how many employees does the company have?")[0]


def test_the_walk_brings_in_a_passage_that_has_no_word_of_the_question():
    story = [
        "At dawn the miller opened the sluice.",
        "Water rushed out and swept his hat away.",
        "He ran after it, shouting and waving.",
    ]
    text = amid_filler(" ".join(story))
    assert found(text, "What happened when the miller opened the sluice?", 3) == story


def test_a_name_is_followed_into_another_passage():
    people = [
        f"{name} was an engineer from {town}. He had {pet}."
        for name, town, pet in [
            ("Anton Verhage", "Delft", "a parrot"),
            ("Ivo Marsk", "Riga", "two hounds"),
            ("Piet Oduya", "Ghent", "a tortoise"),
        ]
    ]
    for person in people:
        name = " ".join(person.split()[:2])
        bridge = f"The Kessel lighthouse was designed by {name} in 1871."
        text = amid_filler(bridge, *people)
        lines = found(text, "Which town was the designer of the Kessel lighthouse from?", 2)
        assert lines == [bridge, person.partition(" He")[0]]


@pytest.mark.parametrize(
    ("language", "query", "texts"),
    [
        ("en", "What did the keeper steal?", ["The keeper slept.", "The keeper stole a key."]),
        ("en", "What happened to the gull?", ["It happened twice.", "A gull flew off."]),
        ("de", "Wer baute die Häuser?", ["Wer ist die Frau?", "Das Haus ist von Lena."]),
        ("es", "¿Cuándo fue la eleccion?", ["Cuando llueve, fue mal.", "Las elecciones son hoy."]),
        ("ru", "Где живут медведи?", ["Где мой дом?", "Медведя видели в лесу."]),
        ("uk", "Де бібліотека?", ["Де мій дім?", "У бібліотеці тихо."]),
        ("ko", "배터리는 어디에 있나?", ["날씨가 좋다.", "회사는 배터리를 만든다."]),
        ("zh", "图书馆几点开门？", ["今天天气很好。", "图书馆在河边。"]),
        ("ja", "図書館はどこですか。", ["今日は晴れです。", "図書館は川の近くにあります。"]),
    ],
)
def test_question_words_and_inflections_do_not_spoil_a_match(language, query, texts):
    summary = trk.summarize(" ".join(texts), query=query, sentences=1, language=language)
    assert (summary.lines, summary.notes) == ([texts[1]], ())


def test_a_question_may_name_a_speaker():
    talk = (
        "Ann: The roof can wait until the spring.\nBo: The roof needs new slates today.\n"
        "Cy: Lunch is at noon in the hall.\nAnn: The gate is fine.\nBo: The path is muddy.\n"
    )
    assert found(talk, "What did Bo say about the roof?") == [
        "Bo: The roof needs new slates today."
    ]
    assert found(talk, "What did Ann say about the roof?")[0].startswith("Ann: The roof")
    assert found(talk, "What did Cy say?") == ["Cy: Lunch is at noon in the hall."]


def test_a_heading_that_matches_leads_to_its_own_section():
    section = "Money is paid back within a week. Keep your receipt."
    text = "\n\n".join([FILLER, "Refunds", section, "Hours", FILLER])
    marked = trk.Text(text, headings=(text.index("Refunds"), text.index("Hours")))
    assert found(marked, "refunds") == ["Money is paid back within a week."]
    assert found(marked, "refunds", 2) == [
        "Money is paid back within a week.",
        "Keep your receipt.",
    ]


def test_the_walk_does_not_run_from_one_merged_text_into_the_next():
    texts = ["Rain fell. The ferry was late.", "Bread is baked daily. It is sold at six."]
    ranked = trk.summarize(texts, query="ferry", sentences=2).sentences
    assert [(each.source, each.index) for each in ranked] == [(0, 0), (0, 1)]


def test_many_queries_give_what_each_gives_alone():
    text = amid_filler("The tug is called Mabel.", "Dredging costs a fortune.")
    queries = ["What is the tug called?", "dredging", "zebras", "", "blue door"]
    together = trk.summarize(text, queries=iter(queries), words=30)
    assert together == [trk.summarize(text, query=query, words=30) for query in queries]
    assert [bool(summary.notes) for summary in together] == [False, False, True, True, False]
    assert trk.summarize("", queries=queries[:2]) == [trk.Summary([])] * 2


PIECES = "How many | When did | Describe | the | we | company | 1998 | 12 | . | \n\n | 多少 | §"
phrases = st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(phrases, phrases)
def test_any_question_on_any_text_gets_sentences_of_that_text(text, query):
    summary = trk.summarize(text, query=query, sentences=2)
    assert len(summary.sentences) == len({*trk.summarize(text, sentences=2).lines})
    assert all(text[each.start : each.end] == each.text for each in summary.sentences)


def test_a_very_long_query_still_finds_its_rare_words():
    words = [f"w{number}x" for number in range(200)]
    text = amid_filler("The tug is called Mabel.")
    assert found(text, " ".join([*words, "door", "Mabel"])) == ["The tug is called Mabel."]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"queries": "one"}, "a list of them as queries"),
        ({"queries": ["one"], "query": "two"}, "a list of them as queries"),
        ({"queries": [None]}, "must be a str"),
        ({"weighting": "question"}, "needs a query"),
        ({"weighting": "question", "query": "tug", "similarity": "bm25"}, "uses no similarity"),
    ],
)
def test_misuse_is_named(options, complaint):
    with pytest.raises(trk.UsageError, match=complaint):
        trk.summarize(FILLER, **options)


def test_each_record_has_its_own_query(run):
    text = "Cats purr a lot. The goat eats hay. Dogs bark at night."
    records = [{"ask": "goats", "text": text}, {"text": text}, {"ask": "dog", "text": text}]
    options = ["--from", "jsonl", "--to", "jsonl", "-n", 1, "--query-field", "ask"]
    done = run("summarize", *options, stdin="\n".join(map(json.dumps, records)))
    summaries = [json.loads(line)["summary"] for line in done.stdout.splitlines()]
    assert summaries == ["The goat eats hay.", "Dogs bark at night."]
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert ":2" in done.stderr
    assert run("summarize", "--query-field", "ask", stdin=text).returncode == 2


def test_merged_files_answer_one_question_with_their_sources(run, tmp_path):
    (tmp_path / "a.txt").write_text(FILLER)
    (tmp_path / "b.txt").write_text("Rain fell. The ferry was late.")
    options = ["--merge", "--sources", "--query", "ferry", "--characters", 45]
    done = run("summarize", "a.txt", "b.txt", *options, cwd=tmp_path)
    assert done.stdout == "The ferry was late.  [b.txt]\n"  # "Rain fell." fits only without sources


def test_a_plugin_receives_the_query():
    def by_length(document, edges, *, query):
        if not query.isdigit():
            return None
        restart = [1 / (1 + abs(len(sentence.words) - int(query))) for sentence in document]
        return trk.Weights(trk.ChainEdges(*np.ones((3, len(document)))), restart, 0.1)

    text, own = (
        "One. Two words. Three whole words.",
        trk.Weighting("summarize", by_length, needs_edges=False),
    )
    two, three, none = trk.summarize(text, queries=["2", "3", "x"], sentences=1, weighting=own)
    assert (two.text, three.text) == ("Two words.", "Three whole words.")
    assert "matches nothing" in none.notes[0]


def test_training_learns_where_the_evidence_lies():
    """Here it is always two sentences before the match, which the bundled model does not expect."""
    chance = random.Random(0)

    def record():
        lines = [f"Crate k{number}x is full." for number in chance.sample(range(999), 12)]
        text, asked = " ".join(lines), chance.randrange(2, 12)
        start = text.index(lines[asked - 2])
        evidence = [[start, start + len(lines[asked - 2])]]
        return {
            "text": text,
            "questions": [{"query": lines[asked].split()[1], "evidence": evidence}],
        }

    model = trk.train([record() for _ in range(40)])
    for unseen in (record() for _ in range(5)):
        (question,) = unseen["questions"]
        summary = trk.summarize(unseen["text"], query=question["query"], sentences=2, model=model)
        assert [[each.start, each.end] for each in summary.sentences[:1]] == question["evidence"]


def test_gradients_agree_with_finite_differences():
    chance = np.random.default_rng(0)
    shapes = {"hidden": (5, FEATURES), "offset": (5, 1), "output": (3, 5)}
    network = WalkNetwork(None, **{name: chance.normal(0, 0.3, shapes[name]) for name in shapes})
    questions = [
        Question(chance.random((FEATURES, n)), chance.dirichlet(np.ones(n))) for n in (4, 1, 6)
    ]

    def loss():
        total = 0
        for features, target in questions:
            restart, back, forward = network.weights(network.units(features))
            visits = trk.ChainEdges(back, np.ones(len(target)), forward).sweep(restart, DAMPING)
            total -= target @ np.log(visits / visits.sum()) / len(questions)
        return total

    for name, gradient in gradients(network, questions).items():
        step, before = 1e-7 * chance.normal(size=shapes[name]), loss()
        getattr(network, name)[:] += step
        assert loss() - before == pytest.approx(np.vdot(gradient, step), rel=1e-3)


@pytest.mark.parametrize(
    ("name", "words", "least"), [("fairytaleqa.dev", 300, 70), ("hotpot.test", 150, 67)]
)
def test_the_bundled_model_keeps_the_evidence(sets, name, words, least):
    shares = []
    for line in (sets / "questions" / f"{name}.jsonl").read_bytes().splitlines():
        record = json.loads(line)
        queries = [question["query"] for question in record["questions"]]
        summaries = trk.summarize(record["text"], queries=queries, words=words)
        for question, summary in zip(record["questions"], summaries, strict=True):
            kept = np.zeros(len(record["text"]))
            for sentence in summary.sentences:
                kept[sentence.start : sentence.end] = 1
            shares.append(np.concatenate([kept[a:b] for a, b in question["evidence"]]).mean())
    assert 100 * np.mean(shares) > least
