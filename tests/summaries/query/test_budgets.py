import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trk

TEXT = (
    "Ann: The ferry leaves at six. It is never late, whatever the weather may be doing.\n"
    "Bo: Tickets for the ferry cost four pounds. Dogs ride free. Bicycles cost a pound more.\n"
    "Ann: The café on the ferry sells tea. Nobody has ever praised it.\n"
    "Bo: The last ferry returns at ten. After that you must swim or take the long road."
)
PROSE = TEXT.replace("Ann: ", "").replace("Bo: ", "")
MEASURES = {
    "words": ({}, lambda text: len(text.split())),
    "characters": ({}, lambda text: len(text) + 1),
    "tokens": ({"length": (joins := lambda text: len(text) // 4 + 3 * text.count("\nT"))}, joins),
}


@given(
    st.sampled_from([TEXT, PROSE]),
    st.sampled_from([None, "ferry tickets"]),
    st.sampled_from(sorted(MEASURES)),
    st.integers(1, 120),
)
def test_the_printed_text_keeps_to_the_budget_or_says_so(text, query, unit, budget):
    options, measure = MEASURES[unit]
    summary = trk.summarize(text, query=query, **{unit: budget}, **options)
    if summary.notes:
        assert len(summary.sentences) == 1
        assert f"no sentence fits in {budget} {unit}" in summary.notes[0]
    else:
        assert summary.sentences
    assert measure(summary.text) <= budget or summary.notes


def test_characters_count_the_line_ends():
    text = "Ferries sail. Ferries dock."
    kept = [len(trk.summarize(text, query="ferry", characters=n).sentences) for n in (27, 28)]
    assert kept == [1, 2]


@pytest.fixture
def letter_tokenizer(tmp_path):
    """A token for each character but spaces. The file asks for truncation, as many do."""
    spec = {
        "version": "1.0",
        "truncation": {
            "max_length": 8,
            "stride": 0,
            "strategy": "LongestFirst",
            "direction": "Right",
        },
        "added_tokens": [],
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "model": {"type": "BPE", "vocab": {"?": 0}, "merges": [], "unk_token": "?"},
    }
    (tmp_path / "tokenizer.json").write_text(json.dumps(spec))
    return tmp_path / "tokenizer.json"


@pytest.mark.parametrize("query", [[], ["--query", "tickets"]])
def test_tokens_are_counted_by_a_tokenizer_file(run, letter_tokenizer, query):
    done = run("summarize", "--tokens", 70, "--tokenizer", letter_tokenizer, *query, stdin=PROSE)
    assert 35 < len("".join(done.stdout.split())) <= 70


def test_a_tokenizer_may_be_a_folder(letter_tokenizer):
    by_file = trk.summarize(PROSE, tokens=70, tokenizer=letter_tokenizer)
    assert trk.summarize(PROSE, tokens=70, tokenizer=letter_tokenizer.parent) == by_file


def test_a_tokenizer_from_the_hub_cache():
    from huggingface_hub import try_to_load_from_cache
    from tokenizers import Tokenizer

    name = "openai-community/gpt2"
    if not isinstance(file := try_to_load_from_cache(name, "tokenizer.json"), str):
        pytest.skip(f"needs the tokenizer of {name} in the Hugging Face cache")
    summary = trk.summarize(PROSE, query="tickets", tokens=30, tokenizer=name)
    assert 20 < len(Tokenizer.from_file(file).compile().encode(summary.text + "\n")) <= 30


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"tokens": 9}, "needs a tokenizer"),
        ({"tokenizer": "x.json"}, "give tokens"),
        ({"length": len}, "needs a budget"),
        ({"length": 100, "words": 9}, "is a function"),
        ({"characters": 9, "words": 9}, "only one of"),
        ({"characters": 0}, "at least 1"),
        ({"tokens": 9, "tokenizer": "missing.json"}, "cannot load the tokenizer"),
    ],
)
def test_a_bad_budget_is_named(options, complaint):
    with pytest.raises(trk.TrkError, match=complaint):
        trk.summarize(PROSE, **options)
