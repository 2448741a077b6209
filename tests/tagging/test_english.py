"""The bundled English model."""

import pytest

import trk
from trk.formats.corpora.fingerprints import share_seen
from trk.formats.corpora.tagged import parse_tagged


@pytest.fixture(scope="module")
def tagger():
    return trk.Tagger()


@pytest.fixture(scope="module")
def ewt(data):
    def read(split, tagset=None):
        name = f"en_ewt-ud-{split}.conllu"
        return parse_tagged((data / "ewt" / name).read_text("utf-8"), name, tagset=tagset)

    return read


def tokens_of(tagger, text):
    return [token for sentence in tagger.annotate(text) for token in sentence.tokens]


def test_raw_text_gets_every_layer(tagger):
    first, second = tagger.annotate(
        "Dr. Lee's mice weren't sleeping. They ate 2.5 well-known pies!"
    )
    assert [(t.text, t.lemma, t.upos, t.xpos) for t in first.tokens] == [
        ("Dr.", "Dr.", "PROPN", "NNP"),
        ("Lee", "Lee", "PROPN", "NNP"),
        ("'s", "'s", "PART", "POS"),
        ("mice", "mouse", "NOUN", "NNS"),
        ("were", "be", "AUX", "VBD"),
        ("n't", "not", "PART", "RB"),
        ("sleeping", "sleep", "VERB", "VBG"),
        (".", ".", "PUNCT", "."),
    ]
    assert first.tokens[3].feats == "Number=Plur"
    assert " ".join(t.lemma for t in second.tokens) == "they eat 2.5 well - know pie !"


def test_one_model_serves_both_tagsets(tagger):
    words, penn = [["She", "sells", "shells"]], trk.Tagger(tagset="xpos")
    assert tagger.tag(words) == [["PRON", "VERB", "NOUN"]]
    assert penn.tag(words) == [["PRP", "VBZ", "NNS"]]
    assert penn.model.source == tagger.model.source


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Farmers Lose Wheat Harvest As Dry Weather Drains Water Supplies", []),
        ("Heavy Rain Closes Schools Across Ireland", ["Ireland"]),
        ("book a table in lisbon", ["lisbon"]),
        ("i think sarah moved to chicago last year", ["sarah", "chicago"]),
        ("PLEASE SEND THE INVOICE TO DAVID IN BOSTON", ["DAVID", "BOSTON"]),
    ],
)
def test_names_are_found_in_any_letter_case(tagger, text, names):
    assert [token.text for token in tokens_of(tagger, text) if token.upos == "PROPN"] == names


@pytest.mark.parametrize(
    ("tagset", "recased", "floor"),
    [
        ("upos", str, 96.3),
        ("xpos", str, 95.7),
        ("upos", str.lower, 95.2),
        ("upos", str.upper, 95.4),
    ],
)
def test_accuracy_on_the_dev_split(ewt, tagset, recased, floor):
    gold = ewt("dev", tagset)
    found = trk.Tagger(tagset=tagset).tag([[*map(recased, s.words)] for s in gold])
    pairs = [p for s, tags in zip(gold, found, strict=True) for p in zip(s.tags, tags, strict=True)]
    assert 100 * sum(wanted == tag for wanted, tag in pairs) / len(pairs) > floor


def test_the_model_records_that_it_learned_from_the_train_split(tagger, ewt):
    seen = tagger.model.about["seen"]
    assert share_seen(ewt("train"), seen) > 0.99
    assert share_seen(ewt("dev"), seen) < 0.05
