import pytest
from hypothesis import given
from hypothesis import strategies as st

from trk.text.documents import Text
from trk.text.sections import non_prose_spans

BODY = "Ferries carry commuters across the harbour every morning.\n\n" * 3


def aside(text):
    return [text.text[start:end].strip() for start, end in non_prose_spans(text)]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("title", ["Acknowledgments", "7.1. Normative References", "LICENSE"])
def test_a_titled_part_runs_to_the_next_heading(title, end):
    part = f"{title}\n\nThanks to the crew.\n\nAnd to the cook."
    text = Text(f"{BODY}{part}\n\nAppendix\n\nTides vary.\n".replace("\n", end))
    assert aside(text) == [part.replace("\n", end)]


def test_a_notice_with_no_heading_after_it_is_one_paragraph():
    assert aside(Text(f"Disclaimer\n\nViews are my own.\n\n{BODY}")) == [
        "Disclaimer\n\nViews are my own."
    ]


def test_a_marked_notice_runs_past_short_lines_to_the_next_marked_heading():
    part = "SIGNATURES\n\nAna Ruiz\n\nShe signed for the board."
    text = f"{part}\n\nBoats\n\n{BODY}"
    assert aside(Text(text, headings=(0, text.index("Boats")))) == [part]


_LINES = [
    "```",
    "References",
    "License",
    "Boats",
    "",
    "Tides vary.",
    "*** START OF A",
    "*** END OF A",
]


@given(st.lists(st.sampled_from(_LINES), max_size=14).map("\n".join))
def test_spans_are_in_order_and_apart(text):
    limits = [limit for span in non_prose_spans(Text(text)) for limit in span]
    assert [0, *limits, len(text)] == sorted([0, *limits, len(text)])
