import pytest

import trk

NOTE = (
    r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}\f0 The caf\'e9 is {\b shut}.\par "
    r'See {\field{\*\fldinst{HYPERLINK "https://example.com"}}{\fldrslt{the “notice”}}} '
    r"\u-10179?\u-8704?.\par\trowd One.\cell Two.\cell\row}"
)


@pytest.mark.parametrize("name", ["note.rtf", "note"])
def test_rich_text_gives_its_words(read_file, name):
    text = "The café is shut.\n\nSee the “notice” 😀.\n\nOne.\n\nTwo."
    assert read_file(name, NOTE)[0].text == text


def test_other_text_is_refused(read_file):
    with pytest.raises(trk.TrkError, match="not Rich Text"):
        read_file("note.rtf", "Plain.")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"It holds 10{\super 6} or 10\super 7\nosupersub  tons.", "It holds 10⁶ or 10⁷ tons."),
        (r"It is {\deleted not }{\v very }\strike so \strike0 cold \{<\}.", "It is cold {<}."),
        (
            r"Eels{\*\footnote\pard They are {\i rare} here.} swim.",
            "Eels swim.|They are rare here.",
        ),
        (r"We {\shp{\*\shpinst{\shptxt The box is here.\par}}}left.", "We left.|The box is here."),
        (r"\trowd One.\par Two.\cell Three.\cell\row", "One.|Two.|Three."),
    ],
)
def test_looks_notes_and_boxes(read_file, body, expected):
    [document] = read_file("note.rtf", rf"{{\rtf1\ansi {body}}}")
    assert document.text.split("\n\n") == expected.split("|")
