import pytest
from documents import json_lines, records_of

import trk

TEXT = (
    "Solar panels cover the roof. Each solar panel feeds a low-cost battery pack. The Bank of "
    "Norway paid for the roof. Solar power is state of the art."
)
REVIEWS = [
    "The battery life is short. The screen is bright.",
    "Great battery life, and a sturdy hinge.",
    "It came late.",
    "",
    "I love the bright screen. The battery life could be longer.",
]


def phrases(text=TEXT, **options):
    return [keyword.text for keyword in trk.keywords(text, **options)]


def test_lengths_are_counted_as_a_reader_counts():
    assert sorted(phrases(min_words=3)) == ["Bank of Norway", "low-cost battery pack"]
    assert "roof" in phrases(max_words=1)
    assert {len(phrase.split()) for phrase in phrases(max_words=1)} == {1}
    assert {len(phrase.split()) for phrase in phrases(min_words=2, max_words=2)} == {2}


def test_an_acronym_stands_for_a_name_that_is_too_long():
    text = "We joined the World Food Programme (WFP). The WFP is large."
    assert phrases(text, max_words=2) == ["WFP"]
    assert phrases(text, min_words=2) == ["World Food Programme"]


@pytest.mark.parametrize(
    "options",
    [
        {"min_words": 0},
        {"max_words": 1.5},
        {"min_words": 3, "max_words": 2},
        {"min_words": 13},
        {"top": "5"},
        {"candidates": [" "]},
        {"exclude": [1]},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(trk.UsageError):
        trk.keywords(TEXT, **options)


def test_an_excluded_phrase_goes_but_its_words_stay():
    found = phrases(exclude=["SOLAR PANEL"])
    assert not any(phrase.lower().startswith("solar panel") for phrase in found)
    assert "Solar power" in found


def test_excluding_an_acronym_drops_its_long_form():
    assert phrases("We joined the World Food Programme (WFP) in Rome.", exclude="wfp") == ["Rome"]


@pytest.mark.parametrize("weighting", ["learned", "plain", "position"])
def test_candidates_are_ranked_as_the_user_spells_them(weighting):
    listed = ["solar panel", "State of the Art", "feed", "wind turbine", "roof each", "solar", "?"]
    found = {k.text: k.spans for k in trk.keywords(TEXT, candidates=listed, weighting=weighting)}
    assert set(found) == {"solar panel", "State of the Art", "feed", "solar"}
    assert [TEXT[a:b] for a, b in found["solar panel"]] == ["Solar panels", "solar panel"]


def test_a_candidate_may_be_all_stop_words():
    assert phrases("They saw The Who on stage.", candidates=["The Who"]) == ["The Who"]


def test_lists_are_read_from_files(run, tmp_path):
    (tmp_path / "use").write_bytes("\ufeffRoof\r\n\r\n  battery pack \r\nsolar power".encode())
    (tmp_path / "drop").write_text("solar power\n")
    done = run("keywords", "--candidates=use", "--exclude=drop", stdin=TEXT, cwd=tmp_path)
    assert sorted(done.stdout.splitlines()) == ["Roof", "battery pack"]


def test_a_list_of_texts_gives_their_topics():
    best = trk.keywords(REVIEWS)[0]
    assert (best.text, best.documents, best.sources) == ("battery life", 3, [0, 1, 4])
    assert trk.keywords([]) == []
    assert trk.keywords(REVIEWS[:1])[0].documents == 1


def test_topics_obey_the_options():
    assert trk.keywords(REVIEWS, query="hinge")[0].text == "sturdy hinge"
    assert trk.keywords(REVIEWS, query="hinge").notes == ()
    assert "matches nothing" in trk.keywords(REVIEWS, query="zebra").notes[0]
    topics = trk.keywords(REVIEWS, candidates=["Screen", "keyboard"])
    assert [(topic.text, topic.documents) for topic in topics] == [("Screen", 2)]


def test_an_acronym_that_one_document_explains_counts_in_the_others():
    texts = ["We joined the World Food Programme (WFP).", "She left the WFP."]
    assert [(t.text, t.documents) for t in trk.keywords(texts)] == [("World Food Programme", 2)]


def test_a_path_is_read(tmp_path):
    for number, review in enumerate(REVIEWS[:2]):
        (tmp_path / f"{number}.txt").write_text(review)
    assert trk.keywords(tmp_path / "0.txt") == trk.keywords(REVIEWS[0])
    assert trk.keywords(tmp_path) == trk.keywords(REVIEWS[:2])


def test_merge_prints_each_topic_with_its_number_of_documents(run):
    records = json_lines([{"id": f"r{n}", "text": text} for n, text in enumerate(REVIEWS)])
    done = run("keywords", "--merge", "-n1", "--from=jsonl", stdin=records)
    assert done.stdout == "battery life\t3\n"
    [record] = records_of(run("keywords", "--merge", "--from=jsonl", "--to=jsonl", stdin=records))
    assert [record["id"][n] for n in record["keywords"][0]["sources"]] == ["r0", "r1", "r4"]


def test_normalization_worked_by_hand():
    # The walk of red - fox - den at damping 1/2 gives 5/18, 8/18 and 5/18.
    text = "The red fox is here. The fox has a den."

    def best(normalize):
        return trk.keywords(text, weighting=f"plain:normalize={normalize}", damping=0.5)[0][:2]

    assert best("auto") == best("sum") == ("red fox", pytest.approx(13 / 18))
    assert best("root") == ("red fox", pytest.approx(13 / 18 / 2**0.5))
    assert best("mean") == ("fox", pytest.approx(8 / 18))


def test_candidates_that_the_text_lacks_give_a_note(run, tmp_path):
    (listed := tmp_path / "terms.csv").write_text("sea wall,3\n")
    (text := tmp_path / "text.txt").write_text("The sea wall held.")
    assert "none of the candidates" in run("keywords", "--candidates", listed, text).stderr
    assert trk.keywords(["A wall.", "A sea."], candidates=["dune"]).notes


def test_a_list_of_phrases_may_be_none_but_no_path(tmp_path):
    assert trk.keywords("The sea wall held.", exclude=None)
    with pytest.raises(trk.UsageError, match="list of strings"):
        trk.keywords("The sea wall held.", exclude=tmp_path)


@pytest.mark.parametrize("listed", ["world food programme", "wfp"])
def test_a_candidate_has_the_mentions_of_its_other_form(listed):
    text = "The World Food Programme (WFP) sent rice. We thank the WFP."
    other = "We thank the WFP, which is no World Food Programme."
    [[found], [alone]] = trk.keywords_many([text, other], candidates=[listed])
    assert found.text == listed
    assert [text[start:end] for start, end in found.spans] == ["World Food Programme", "WFP", "WFP"]
    assert len(alone.spans) == 1
