"""Sentence ends that are in doubt, and text that has none."""

import base64
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.text.documents import Batch, Text
from trk.text.pauses import MAX_UNCUT_WORDS
from trk.text.sentences import MAX_UNIT_CHARACTERS


def units(text, language=None):
    batch = Batch([text], language)
    return [batch.sentence_text(index) for index in range(len(batch))]


def assert_split(marked, language=None):
    """A bar marks each end."""
    assert units(marked.replace("|", ""), language) == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize(
    "marked",
    [
        "Wir wohnen im 4. Bezirk.| Die Kirche ist aus dem 12. Jahrhundert.",
        "Sie kam am Montag, 3. Mai, zu uns.| Er wurde im Jahr 1990 erst 19.| Das ist lange her.",
        "Das steht auf Seite 49.| Leser lobten es am Freitag 13. Mai sehr.",
        "Das war unter Ludwig XIV. Mode am Hof.| Es blieb nicht so.",
        "Narodil se 5. května a byl na 2. Mezinárodním sjezdu.| Bylo celkem 12.| Policie ne.",
        "Hän syntyi 3. toukokuuta ja on nyt täällä.| Se on hyvä.",
        "The toll rose to 19.| Police gave no names.",
        "See Table 1.| Scores are in Table 2.| Errors are few.",
    ],
)
def test_ordinals(marked):
    assert_split(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Мы живём на ул. Лесной, д. 7.| Он учится в школе им. Гоголя.",
        "Она живёт на просп. Мира, а он нет.| Это не очень далеко.",
        "Він живе на вул. Франка у м. Львів.| Це не дуже далеко.",
        "Mieszkam przy ul. Długiej, a prof. Nowak nie.| To jest daleko.",
        "Il dott. Neri e la sig. Bianchi non sono qui.| Sono a pag. 12 del libro.",
        "Das kostet ca. 3 Mio. Euro, vgl. Abb. 4 bzw. Kap. 2.| Es ist z. B. Holz dabei.",
        "It shut at 9 p.m. Friday in the U.S.| The staff left.",
        "J. De Vries takes vitamin D.| It helps.",
        "We sell pens, ink etc.| They are cheap, e.g. The Nib.",
        "It is a work of art.| Critics cite art. 5 of the code.",
        "It has non-U.S. offices, said ex-Gov. Lind.| The await! macro is new.",
        "We ran 5 km.| Rain fell.",
        "He works at the BBC.| Police met Bob.| Mr. Lind said no.| Nobody left.",
    ],
)
def test_abbreviations(marked):
    assert_split(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It is barred by Fed. R. Evid. 403.| No fee is due.",
        "See Cal. Civ. Code § 17 and 42 U.S.C. § 1983.| The claim fails.",
        "It is in J. Am. Chem. Soc. 12, 34.| We agree.",
        "Bees dance.[3][4]| Wasps do not. [5]| Ants march.6| Flies hum.²| Moths rest.",
    ],
)
def test_citations(marked):
    assert_split(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Pack two things: 1. a torch and 2. some rope.| We leave at six.",
        "Pack these: 1. A torch, 2. Some rope and 3. The map.| We leave at six.",
        "Do this: 1. Open the lid.| 2. Pour the water.| It boils.",
        "1) Boil water| 2) Add tea",
        "2.1. Methods of the study",
        "The score was: 5.| We left.",
    ],
)
def test_lists_within_a_paragraph(marked):
    assert_split(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Il a dit « non ».| Elle a dit : « Je pars. »| Il est resté.",
        '"Stop!" Ann said.| "Why?" he asked.| "Go!"| He left.',
        "It broke.|The shop (it is new. We like it) took it back! 😀| Good.",
        "it broke.| we took it back!| they paid.",
        "Πού είναι το πλοίο;| Δεν είναι εδώ.",
        "他來了.|2013年他走了.|圖.png很大!|好",
        "वह घर गया।| डॉ. राम यहाँ हैं।",
    ],
)
def test_other_marks(marked):
    assert_split(marked)


@pytest.mark.parametrize("space", ["\n", "\r\n", " \n", "  ", "\xa0"])
def test_the_white_space_after_a_stop_changes_nothing(space):
    text = "Read art. 5 for ten min. and rest. Dr. Lind did. It was fun! We left."
    found = units(text.replace(". ", f".{space}").replace("! ", f"!{space}"))
    assert [" ".join(unit.split()) for unit in found] == units(text)


TALK = (
    "so this morning we are going to mend a flat tyre on a bicycle and the first job is to take "
    "off the wheel then you lever the tyre away from the rim with a spoon now the hole can be hard "
    "to find so we hold the tube under water and look for bubbles when you have found the hole you "
    "dry the rubber and press a patch on the spot"
)


def test_a_transcript_is_cut_before_its_clauses():
    pieces = units(TALK)
    assert " ".join(pieces) == TALK
    assert len(pieces) > 2
    assert {piece.split()[0] for piece in pieces} <= {"so", "and", "then", "now", "when", "you"}
    assert 5 <= len(trk.summarize(TALK, words=30).text.split()) <= 30


def test_so_is_one_in_another_language():
    clauses = [
        "wir fahren heute mit dem rad an den großen see",
        "und dann essen alle kuchen im gras",
    ]
    assert {piece.split()[0] for piece in units(" ".join(clauses * 4))} <= {"wir", "und"}


def test_a_line_of_base64_is_cut_into_units_and_summarized():
    text = base64.b64encode(random.Random(0).randbytes(150_000)).decode()
    assert "".join(units(text)) == text
    assert len(trk.summarize(text, sentences=2).text) <= 2 * MAX_UNIT_CHARACTERS + 1


def test_thai_is_cut_at_its_spaces():
    clauses = ["วันนี้ฝนตกหนักมากในเมืองหลวงของเรา", "รถติดยาวหลายกิโลเมตรบนถนนสายหลัก"] * 4
    pieces = units(" ".join(clauses))
    assert len(pieces) > 1
    assert " ".join(pieces).split() == clauses


def test_a_long_sentence_and_a_given_line_stay_whole():
    sentence = f"S{TALK[1:]}."
    assert units(sentence) == [sentence]
    assert units(Text(TALK, lines=True)) == [TALK]


@given(st.lists(st.sampled_from(TALK.split()), min_size=1, max_size=200))
def test_pieces_are_short_and_keep_every_word(words):
    pieces = [piece.split() for piece in units(" ".join(words))]
    assert max(map(len, pieces)) <= MAX_UNCUT_WORDS
    assert [word for piece in pieces for word in piece] == words
