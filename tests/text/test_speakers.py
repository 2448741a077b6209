import pytest

import trk
from trk.text.documents import Batch

TURNS = [("Ann Lee", "We need a roof. It leaks"), ("Bo", "that is dear"), ("Ann Lee", "Yes: very.")]


@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}\n",
        "{}:\r\n{}\r\n\r\n",
        "{} (host)\xa0: {}\n",
        "[10:02] {}: {}\n",
        "12/31/20, 10:02\u202fPM - {}: {}\n",
        "[31.12.20, 10:02:11] {}: {}\n",
        "{} (00:01:02): {}\n\n",
        "{}  0:03\n{}\n\n",
        "{} [10:02 AM]\n{}\n",
        "{}：{}\n",
        "[1/4/2021 10:02 AM] {}\n{}\n\n",
        "{} — Today at 10:02 AM\n{}\n",
        "{}, [04.01.21 10:02]\n{}\n\n",
        "10:02:11 From {} to Everyone:\n\t{}\n",
    ],
)
def test_a_label_is_not_part_of_what_was_said(layout):
    text = "".join(layout.format(*turn) for turn in TURNS)
    batch = Batch([text])
    assert [
        (batch.texts[0].where(start)["speaker"], text[start:end])
        for start, end in zip(batch.starts, batch.ends, strict=True)
    ] == [("Ann Lee", "We need a roof."), ("Ann Lee", "It leaks"), *TURNS[1:]]


def test_a_turn_can_be_quoted_with_its_label():
    batch = Batch(["Other text.", "<al> Hi. Come in.\n<bo> \n<al> Well?"])
    source = "\n\n".join(text.text for text in batch.texts)
    spans = zip(batch.labelled_starts, batch.ends, strict=True)
    assert [source[i:j] for i, j in spans] == ["Other text.", "<al> Hi.", "Come in.", "<al> Well?"]


@pytest.mark.parametrize(
    "text",
    [
        "Background: Roofs leak.\nMethods: We looked.\nResults: They do.",
        "Roofs leak.\n\n" * 9 + "Note: Look.\n\nWarning: Wet.\n\nNote: Slippery.",
        "He said this: go.\nShe said that: stay.\nHe said this: no.",
        "10:00 Welcome\nWe open.\n11:00 Keynote\nAnn talks.\n12:00 Lunch\nWe eat.",
        "Fixes:\n- It starts.\n\nFeatures:\n- It sings.\n\nFixes:\n- It stops.",
        "10:00 Doors open\n11:00 Talks\n12:00 Lunch",
    ],
)
def test_other_colons_are_prose(text):
    assert trk.Text(text).spoken().text == text


def test_no_keyphrase_is_a_label():
    chat = "Speaker A: Fix the roof.\nSpeaker B: Fine.\nSpeaker A: Yes.\nSpeaker B: Right."
    found = " ".join(keyword.text for keyword in trk.keywords(chat))
    assert ("roof" in found, "Speaker" in found) == (True, False)
