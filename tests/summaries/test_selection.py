"""What the default does beyond ranking: context, coverage, the gist, outlines, and its reasons."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.summaries.selection.length import Length
from trk.summaries.selection.reasons import Cause, Reason
from trk.summaries.selection.selector import Policy, select
from trk.summaries.summarizer import Summarizer
from trk.text.documents import Batch, Text

ARTICLE = (Path(__file__).parents[2] / "corpora/sample/article.txt").read_text("utf-8")
DEFAULT = Policy(0.5, standalone=True, coverage=True)
FERRY = "Ferries carry commuters across the harbour every morning."
BUS = "Buses run along the coast road on Sundays."
RAIN = "Heavy rain closed two schools in March."


def selected(text, scores, policy=DEFAULT, language=None, **length):
    document = next(Batch([text], language).documents())
    assert len(document) == len(scores)
    return select(document, np.array(scores, float), Length(**length), policy)


def book(chapters, sentences, heading="Chapter {}"):
    """Each chapter has names of its own, and some that all share."""
    random = Random(0)

    def word(chapter):
        return "".join(Random(f"{chapter}-{random.randrange(60)}").choices("bdgklmnaeiou", k=7))

    def paragraph(chapter):
        topic = word(chapter)
        return " ".join(
            f"Sailors {word(chapter)} {topic} near {word(0)} with {word(chapter)} {word(chapter)} "
            f"and {word(0)} before dawn."
            for _ in range(5)
        )

    return "\n\n".join(
        "\n\n".join([heading.format(n), *(paragraph(n) for _ in range(sentences // 5))])
        for n in range(1, chapters + 1)
    )


@pytest.mark.parametrize(
    "leaning",
    [
        "They are noisy and slow.",
        "Furthermore, fuel costs a fortune.",
        "For example, tickets sell out by noon.",
        "This makes the trip expensive.",
        "All this makes the trip expensive.",
        "Meanwhile, they sell out by noon.",
        "And then he sold every ticket.",
        "Combined with the new tax on fuel, this makes the trip expensive.",
        "Tickets, however, sell out by noon.",
        '"But tickets sell out by noon," said a clerk.',
        '"Tickets sell out by noon," she said.',
        "In 2019 he sold every ticket.",
        "The company sold every ticket.",
    ],
)
def test_a_sentence_comes_with_the_one_it_leans_on_or_gives_way(leaning):
    text, scores = f"{FERRY} {BUS} {leaning} {RAIN}", [2, 1, 9, 3]
    together = selected(text, scores, sentences=2)
    assert together.chosen == [1, 2]
    assert together.reason(1) == Reason(Cause.CONTEXT, 2)
    alone = selected(text, scores, sentences=1)
    assert alone.chosen == [3]
    assert alone.reason(2) == Reason(Cause.LEANS, 1)
    assert selected(text, scores, Policy(), sentences=1).chosen == [2]


@pytest.mark.parametrize(
    "standing",
    [
        "This paper counts the tickets sold.",
        "In this study we count the tickets sold.",
        "IT staff sold every ticket.",
        "Italy sold every ticket.",
        "Ana Ruiz said she sold every ticket.",
        "The cost of a ticket doubled.",
    ],
)
def test_a_sentence_that_only_looks_as_if_it_leans(standing):
    assert selected(f"{FERRY} {BUS} {standing}", [2, 1, 9], sentences=1).chosen == [2]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Die Fähre fährt täglich. Der Bus fährt selten. Außerdem ist er teuer."),
        ("fr", "Le bac part à midi. Le bus roule peu. Cependant, il coûte cher."),
        ("es", "El barco sale hoy. El tren llega tarde. Sin embargo, cuesta poco."),
        ("ru", "Паром ходит утром. Автобус ходит редко. Однако он дорогой."),
        ("ja", "船は毎朝出る。バスは少ない。しかし料金は高い。"),
        ("zh", "渡轮每天开。公交车很少。因此票价很高。"),
    ],
)
def test_other_languages_lean_too(language, text):
    assert selected(text, [2, 1, 9], language=language, sentences=2).chosen == [1, 2]


@pytest.mark.parametrize(
    ("introduction", "mention"),
    [
        ("Voters chose Maria Lopez as mayor.", "Critics doubt that Lopez can fix the roads."),
        ("Engineers built a floating bridge in May.", "The bridge sank within weeks."),
    ],
)
def test_a_surname_or_a_definite_noun_comes_with_its_introduction(introduction, mention):
    text = f"{introduction} {FERRY} {BUS} {mention}"
    assert selected(text, [1, 3, 2, 9], sentences=2).chosen == [0, 3]
    assert selected(text, [1, 3, 2, 9], sentences=1).chosen == [1]


@pytest.mark.parametrize(
    "mild",
    [
        "To solve this problem, clerks sell tickets online.",
        "Meanwhile, tickets sell out by noon.",
        "Who pays for the tickets?",
        "First, clerks sell tickets online.",
    ],
)
def test_a_mild_reference_only_marks_a_sentence_down(mild):
    text = f"{FERRY} {BUS} {mild} {RAIN}"
    assert selected(text, [2, 1, 9, 5], sentences=1).chosen == [2]
    close = selected(text, [2, 1, 9, 8], sentences=1)
    assert close.chosen == [3]
    assert close.reason(2).cause == Cause.LEANS


def test_a_conjunction_may_go_alone_in_a_long_summary_but_a_pronoun_may_not():
    def kept(leaning, count):
        scores = [*[5] * 70, 0.01, 9]
        chosen = selected(f"{book(1, 70, '')} {BUS} {leaning}", scores, sentences=count).chosen
        return 71 in chosen and 70 not in chosen

    assert kept("But tickets sell out by noon.", 12)
    assert not kept("But tickets sell out by noon.", 5)
    assert not kept("But they sell out by noon.", 12)


def test_context_that_is_not_worth_its_room_stays_out():
    text = f"{FERRY} {BUS} They are slow. {RAIN}"
    assert selected(text, [7, 1, 9, 8], sentences=2).chosen == [3, 0]


def test_a_sentence_gets_its_turn_again_once_its_context_is_in():
    text = (
        f"{FERRY} They are slow. So tickets are cheap. Then crowds come. But rain stops it. {RAIN}"
    )
    assert selected(text, [5, 6, 7, 8, 9, 1], sentences=5).chosen == [0, 1, 2, 3, 4]


def test_the_first_sentence_leans_on_nothing():
    text = f"Harbour news\n\nIt is a fine day for the ferry. {BUS}"
    assert selected(text, [1, 9, 2], sentences=1).chosen == [1]


def test_no_false_claim_about_the_pump():
    text = (
        "We present Egret, a kiln for village potters. Egret burns husks and fires clay evenly. "
        "Gas kilns are usual today. They are costly. Moreover, their design is unfit for village "
        "potters and rough clay, needing bottled fuel and rare parts to fire clay. We thank Ada."
    )
    for count in range(1, 6):
        kept = {sentence.index for sentence in trk.summarize(text, sentences=count).sentences}
        assert len(kept) == count
        assert all(index - 1 in kept for index in kept & {3, 4})


def test_each_cause_is_told():
    text = (
        f"Harbour news\n\n{FERRY} {FERRY} Ferries carry commuters across the harbour every day. "
        f"Ferries cross the harbour in fog. {RAIN} Trains {'and trams ' * 20}stop here. {BUS} "
        "Owls hoot. And half of a"
    )
    scores = [99, 90, 89, 88, 51, 50, 70, 45, 1, 80]
    selection = selected(text, scores, words=23)
    assert selection.chosen == [1, 5, 7]
    assert [*map(selection.reason, range(10))] == [
        Reason(Cause.NOT_PROSE),
        Reason(Cause.CHOSEN),
        Reason(Cause.REPEAT, 1),
        Reason(Cause.REPEAT, 1),
        Reason(Cause.SIMILAR, 1),
        Reason(Cause.CHOSEN),
        Reason(Cause.TOO_LONG),
        Reason(Cause.CHOSEN),
        Reason(Cause.OUTRANKED),
        Reason(Cause.FRAGMENT),
    ]


_SENTENCES = [
    FERRY,
    BUS,
    RAIN,
    "They sank.",
    "But why?",
    "Ana Ruiz won.",
    "Ruiz left.",
    "\n\nNews\n\n",
]


@given(
    st.lists(st.sampled_from(_SENTENCES), min_size=1, max_size=12),
    st.sampled_from([{"sentences": 1}, {"sentences": 3}, {"words": 15}, {"ratio": 1}, {}]),
    st.booleans(),
)
def test_reasons_agree_with_the_summary(sentences, length, sections):
    (ranking,) = Summarizer(sections=sections, **length).rankings([" ".join(sentences)])
    assert 0 < len(ranking.chosen) == len(set(ranking.chosen))
    for node, (cause, other) in enumerate(ranking.reasons()):
        assert (cause in (Cause.CHOSEN, Cause.CONTEXT)) == (node in ranking.chosen)
        if cause in (Cause.REPEAT, Cause.SIMILAR):
            assert other in ranking.selection.chosen
    if "words" in length:
        assert len(ranking.summary().text.split()) <= 15


def test_the_gist_is_a_fifth_of_a_short_text_and_then_grows_slowly():
    assert trk.summarize(book(1, 40)) == trk.summarize(book(1, 40), ratio=0.2)
    words = [len(trk.summarize(book(n, 100)).text.split()) for n in (2, 8, 60)]
    assert 180 < words[0] < words[1] < words[2] < 500
    assert len(trk.summarize(book(8, 100), ratio=0.2).sentences) == round(808 / 5)


@pytest.mark.parametrize("heading", ["Chapter {}", ""])
def test_a_long_text_is_covered_to_its_end(heading):
    text = book(10, 500, heading)
    document = next(Batch([text]).documents())
    early = 1 / np.arange(100, 100 + len(document))
    spread = select(document, early, Length(10), DEFAULT)
    assert sorted((10 * node + 15) // len(document) for node in spread.chosen) == [*range(10)]
    assert spread.reason(5).cause == Cause.COVERED
    assert max(select(document, early, Length(10), Policy(0.5)).chosen) < 100


def test_an_article_is_not_summed_up_from_its_opening_alone():
    document = next(Batch([book(4, 40)]).documents())
    early = 1 / np.arange(100, 100 + len(document))
    assert max(select(document, early, Length(10), DEFAULT).chosen) > len(document) / 2
    assert max(select(document, early, Length(4), DEFAULT).chosen) < len(document) / 4


@pytest.mark.parametrize(
    "signpost",
    ["Table 2 shows the fares.", "The top line in Figure 3 is flat.", "They pay for it?"],
)
def test_signposts_and_questions_give_way(signpost):
    selection = selected(f"{FERRY} {BUS} {signpost}", [2, 1, 9], sentences=2)
    assert selection.chosen == [0, 1]
    assert selection.reason(2) == Reason(Cause.LEANS)


def test_a_plugin_can_select_as_the_default_does():
    def backward(document, edges):
        return trk.Weights(edges, np.arange(1.0, len(document) + 1), 0)

    text = f"{FERRY} {BUS} They are slow."
    for standalone, expected in ((False, "They are slow."), (True, BUS)):
        weighting = trk.Weighting("summarize", backward, standalone=standalone)
        assert trk.summarize(text, sentences=1, weighting=weighting).text == expected


OUTLINED = f"{RAIN}\n\n# Boats\n\n{FERRY}\n\n# Empty\n\n# Roads\n\n{BUS}"
OUTLINED += "\n\n# References\n\nA book on boats.\n"


@pytest.mark.parametrize("form", ["markdown", "text"])
def test_an_outline_has_each_heading_with_its_sentences(run, form):
    text = OUTLINED if form == "markdown" else OUTLINED.replace("# ", "")
    done = run("summarize", "--sections", "--from", form, stdin=text)
    assert done.stdout == f"{RAIN}\nBoats\n  {FERRY}\nRoads\n  {BUS}\n"


def test_lengths_in_an_outline():
    text = book(4, 30)
    sections = [each.section for each in trk.summarize(text, sections=True, sentences=2).sentences]
    assert sections == [f"Chapter {n}" for n in (1, 1, 2, 2, 3, 3, 4, 4)]
    assert len(trk.summarize(text, sections=True).sentences) == 12
    tight = trk.summarize(text, sections=True, words=60)
    assert len(tight.text.split()) <= 60
    assert [each.section for each in tight.sentences] == sections[::2]
    with pytest.raises(trk.UsageError, match="no query"):
        trk.summarize(text, sections=True, query="sailors")


@pytest.mark.parametrize(
    "notice",
    [
        "Ferry Institute, University of North Harbour, Port Town, Norway.",
        "Write to ferry@harbour.example about the ferry.",
        "The ferry guide is by Harbour Press. All rights reserved.",
        "Permission is hereby granted to copy the ferry guide.",
        "Indicate by check mark whether the ferry is a harbour vessel.",
        "Photo by Ana Ruiz of the ferry in the harbour.",
        "Printed for Harbour Press. ISBN 978-0-00-000000-2 is the ferry edition.",
        "Sign up for our ferry newsletter.",
        "Acknowledgments\n\nWe thank the ferry crew of the harbour.",
        "Cautionary Note on Forward-Looking Statements\n\nThe ferry may never sail.",
    ],
)
def test_notices_stay_out(notice):
    text = f"{notice}\n\nHarbour news\n\n{FERRY} {BUS} {RAIN}"
    assert trk.summarize(text, sentences=4).text.split("\n") == [FERRY, BUS, RAIN]


@pytest.mark.parametrize(
    "matter",
    [
        "The council gave the club permission to use the pier.",
        "Pilots are licensed under the harbour act.",
        "The crew kept a mark in the box for each forward trip.",
    ],
)
def test_the_words_of_a_notice_do_not_make_one(matter):
    text = f"{matter}\n\nHarbour news\n\n{FERRY} {BUS} {RAIN}"
    assert matter in trk.summarize(text, sentences=4).text


def test_the_wrapping_of_an_ebook_stays_out():
    licence = "You may copy the ferry book. Donations keep the harbour library open."
    text = (
        f"{licence}\n\n*** START OF THE BOOK ***\n\n{FERRY}\n\n*** END OF THE BOOK ***\n\n{licence}"
    )
    assert trk.summarize(text, sentences=3).text == FERRY


def test_a_licence_alone_is_summarized():
    licence = "Permission is hereby granted to copy the work. The work comes without warranty."
    assert trk.summarize(f"{licence}\n\nEnjoy it all.", sentences=3).text.count("\n") == 2


def test_a_numbered_licence_clause_is_part_of_a_contract():
    clause = "The buyer may use the software on five machines."
    assert clause in trk.summarize(Text(f"{FERRY}\n\n2. License\n\n{clause}"), sentences=2).text
