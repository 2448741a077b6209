import pytest

import trk


def phrases(text, **options):
    return [keyword.text for keyword in trk.keywords(text, **{"top": 30} | options)]


def mentions(text):
    return {k.text: [text[start:end] for start, end in k.spans] for k in trk.keywords(text, top=30)}


@pytest.mark.parametrize("weighting", ["learned", "plain"])
@pytest.mark.parametrize(
    ("text", "whole", "pieces"),
    [
        (
            "Bank of England raised its rate. Traders had expected Bank of England to wait.",
            ["Bank of England"],
            ["Bank", "England", "expected Bank", "expected Bank of England"],
        ),
        (
            "We wrote to the Ministry of Rural Affairs about the ferry.",
            ["Ministry of Rural Affairs"],
            ["Ministry", "Rural Affairs"],
        ),
        (
            "The drug was passed by the Food and Drug Administration.",
            ["Food and Drug Administration"],
            ["Food", "Drug Administration"],
        ),
        ("She read The Lord of the Rings twice.", ["Lord of the Rings"], ["Rings"]),
        ("A song by Ludwig van Beethoven was sung.", ["Ludwig van Beethoven"], ["Beethoven"]),
        ("They met John F. Kennedy in St. Louis.", ["John F. Kennedy", "St. Louis"], ["Louis"]),
        ("He works for Marks & Spencer, and she for H&M.", ["Marks & Spencer", "H&M"], ["Marks"]),
        ("The tools are in C++, F# and .NET.", ["C++", "F#", ".NET"], ["NET", "C", "F"]),
        ("It speaks TCP/IP on a Boeing 747.", ["TCP/IP", "Boeing 747"], ["Boeing", "TCP"]),
        ("We moved to Python 3.12 for speed.", ["Python 3.12"], ["Python 3"]),
        ("She lent me Crime and Punishment for the trip.", ["Crime and Punishment"], ["Crime"]),
        ("They give to Engineers Without Borders.", ["Engineers Without Borders"], ["Borders"]),
        ("Gestern sprach Ursula von der Leyen in der Stadt.", ["Ursula von der Leyen"], ["Leyen"]),
        ("He put it in a 401(k) or a 457(b).", ["401(k)", "457(b)"], ["401"]),
        ("We edit in Notepad++ and watch Disney+.", ["Notepad++", "Disney+"], ["Notepad"]),
        ("It fell in World War II, not under Louis XIV.", ["World War II", "Louis XIV"], ["Louis"]),
        ("She has an iPhone 15 Pro.", ["iPhone 15 Pro"], ["Pro"]),
        ("The Bank of Japan cut rates.", ["Bank of Japan"], ["Bank of Japan cut rates"]),
        ("Prices fell as the Federal Reserve held rates.", ["Federal Reserve"], ["held rates"]),
        ("We sued Acme, Inc. and won.", ["Acme"], ["Inc"]),
        ("専門家が図書館で話しました。", ["専門家"], ["専門"]),
        (
            "The rule of law is old. Courts guard the rule of law.",
            ["rule of law"],
            ["rule", "law"],
        ),
    ],
)
def test_names_and_terms_stay_whole(weighting, text, whole, pieces):
    found = phrases(text, weighting=weighting)
    assert set(whole) <= set(found)
    assert not set(pieces) & set(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw Alice and Bob.", {"Alice", "Bob"}),
        ("They went to the White House on Monday.", {"White House"}),
        ("Residents of Oslo are happy.", {"Residents", "Oslo"}),
        (
            "We put it under Cost and Speed. The cost and speed vary with the cost and the cost.",
            {"cost", "speed"},
        ),
        ("We met Mark and Bill.", {"Mark", "Bill"}),
        ("We hire for Sales, Design and Finance.", {"Sales", "Design", "Finance"}),
        ("We compare the UN and China.", {"UN", "China"}),
    ],
)
def test_small_words_part_what_is_no_name(text, expected):
    assert set(phrases(text)) == expected


def test_languages_with_a_sign_are_different_terms():
    assert set(phrases("We like C++. They like C#. She likes C++.")) == {"C++", "C#"}


def test_an_acronym_and_its_long_form_are_one_phrase():
    found = mentions(
        "Support vector machines (SVMs) raise the quality of service (QoS). An SVM is fast. "
        "We measure QoS."
    )
    assert found["Support vector machines"] == ["Support vector machines", "SVMs", "SVM"]
    assert found["quality of service"] == ["quality of service", "QoS", "QoS"]
    assert not {"SVM", "SVMs", "QoS"} & set(found)


def test_a_name_and_its_short_forms_are_one_phrase():
    found = mentions(
        "We saw Marta Okafor at the World Food Programme. Later, Okafor praised the WFP."
    )
    assert found == {
        "Marta Okafor": ["Marta Okafor", "Okafor"],
        "World Food Programme": ["World Food Programme", "WFP"],
    }


def test_a_common_word_is_no_mention_of_an_acronym():
    defining = "We report mean average precision (MAP) for the map. The MAP is high."
    assert mentions(defining)["mean average precision"] == ["mean average precision", "MAP", "MAP"]
    topics = trk.keywords([defining, "We drew a map.", "Our MAP is low."])
    assert {topic.text: topic.sources for topic in topics}["mean average precision"] == [0, 2]


def test_a_long_form_may_follow_its_acronym():
    found = mentions("We sell EDI (electronic data interchange) to shops. EDI is old.")
    assert found["electronic data interchange"] == ["EDI", "electronic data interchange", "EDI"]


def test_a_surname_joins_a_name_with_a_particle():
    found = mentions("We saw a work by Vincent van Gogh. Critics love Gogh.")
    assert found["Vincent van Gogh"] == ["Vincent van Gogh", "Gogh"]


def test_a_lower_case_list_matches_names_with_symbols():
    assert phrases("We use C++, .NET and F#.", exclude=["c++", ".net"]) == ["F#"]


def test_a_short_form_that_may_be_another_thing_stays_apart():
    assert "Africa" in mentions("She left South Africa. She toured all of Africa.")
    found = mentions("We met Marta Okafor. We met Peter Okafor. Then we called Okafor.")
    assert found["Marta Okafor"] == ["Marta Okafor"]


def test_a_repeated_name_beats_the_words_in_it():
    text = (
        "We built the Valley Frost Alarm to warn growers. The Valley Frost Alarm is a cheap frost "
        "alarm with six probes. The Office of Farm Safety paid for it. The Office of Farm Safety "
        "also runs it."
    )
    found = phrases(text, top=5)
    assert found[0] == "Valley Frost Alarm"
    assert "Office of Farm Safety" in found


def test_the_start_of_a_fixed_phrase_is_no_phrase():
    text = "A shared file system is here. We mount the shared file system."
    assert "shared file" not in phrases(text, weighting="plain:normalize=mean")
