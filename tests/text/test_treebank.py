"""The tokenizer of raw text."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trk.formats.corpora.tagged import parse_tagged
from trk.tagging.tagger import Tagger
from trk.text.characters import SPACE
from trk.text.treebank import tokenize
from trk.text.words import Words


def split(text):
    types, type_of, starts, ends = tokenize(Words(text))
    tokens = [types[number] for number in type_of]
    assert tokens == [text[start:end] for start, end in zip(starts, ends, strict=True)]
    return tokens


@pytest.mark.parametrize(
    "marked",
    [
        "I ca|n't|, she|’s gon|na|; we can|not|. The dogs|' bowls",
        "“|Yes|,|” (|he said|)|... no|!!! :-)",
        "See http://example.org/a-b?c=1|, www.example.org|. or ann.lee@example.org|.",
        "$|1,200.50 is 3.5|% at 10:30|pm on 01/02/2003|, the 21st|, in the '90s",
        "Mr. J. Smith of the U.S. e.g. well|-|known non-profit e-mail and|/|or AT&T",
        "cafe\u0301|, Łódź|. हिन्दी|। O'Brien|'s",
        "猫|が|好き|。",
    ],
)
def test_tokens(marked):
    assert split(marked.replace("|", "")) == re.split("[| ]", marked)


@given(st.text() | st.text("an't’.-1,/@:é \n\u200b猫"))
def test_no_character_is_lost(text):
    solid = [c for c, kind in zip(text, Words(text).kinds, strict=True) if kind > SPACE]
    assert "".join(split(text)) == "".join(solid)


@pytest.mark.parametrize(
    "unit", ["a", "a.", "a-", "1", "1.", "1,", "a@", "www.,", "re-", "a'", "1a", "("]
)
def test_a_very_long_run_ends(unit):
    assert "".join(split(unit * 30_000 + "x1")) == unit * 30_000 + "x1"


def test_raw_treebank_text(data):
    """Prints the F1 of the tokens, and of the tokens with their tags."""
    for split_name, floors in [("dev", (99.0, 94.4)), ("test", (98.5, 94.0))]:
        source = (data / f"ewt/en_ewt-ud-{split_name}.conllu").read_text("utf-8")
        marks = re.findall(r"^# (?:(newpar|newdoc).*|text = (.*))", source, re.MULTILINE)
        text = "".join("\n\n" if new else f"{sentence} " for new, sentence in marks)
        gold, end = {}, 0
        for sentence in parse_tagged(source, "gold.conllu"):
            for word, tag in zip(sentence.words, sentence.tags, strict=True):
                start = text.index(word, end)
                end = start + len(word)
                gold[start, end] = tag
        sentences = Tagger().annotate(text)
        found = {(t.start, t.end): t.tag for sentence in sentences for t in sentence.tokens}
        hits = len(found.keys() & gold.keys()), len(found.items() & gold.items())
        scores = 200 * np.array(hits) / (len(found) + len(gold))
        print(split_name, scores.round(2))
        assert (scores >= floors).all()
