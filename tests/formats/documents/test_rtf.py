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
