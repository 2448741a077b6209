import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trk import TrkError, UsageError
from trk.formats.corpora.datasets import DataOptions, data_files, read_dataset
from trk.formats.corpora.tagged import LAYOUTS, parse_tagged

EXPECTED = [(["Zoë", "won", "."], ["NP", "VVD", "YF"]), (["#", "1/2"], ["SYM", "MC"])]


def conllu(*rows):
    return "".join(f"{n}\t{word}\t_\t{upos}\tx{upos}" + "\t_" * 5 + "\n" for n, word, upos in rows)


COLUMNS = "Zoë\tNP\nwon\tVVD\n.\tYF\n\n#\tSYM\n1/2\tMC\n"
CONLLU = (
    "# newdoc id = d\n# text = Zoë won.\n"
    + conllu((1, "Zoë", "NP"), ("2-3", "won.", "_"), (2, "won", "VVD"), (3, ".", "YF"))
    + "\n"
    + conllu((1, "#", "SYM"), ("1.1", "is", "VBZ"), (2, "1/2", "MC"))
)
FILES = {
    "conllu": CONLLU,
    "tabs": COLUMNS,
    "spaces": "-DOCSTART- -X- O\n\nZoë x NP\nwon  x VVD\n. x YF\n\n\n# x SYM\n1/2 x MC",
    "header": "Word\tTag\n" + COLUMNS,
    "reordered": "tag\tword\nNP\tZoë\nVVD\twon\nYF\t.\n\nSYM\t#\nMC\t1/2\n",
    "numbered": "1\tZoë\tNP\n2\twon\tVVD\n3\t.\tYF\n\n1\t#\tSYM\n2\t1/2\tMC\n",
    "csv": 'word,tag\n"Zoë",NP\nwon,VVD\n.,YF\n,\n#,SYM\n1/2,MC\n',
    "semicolons": COLUMNS.replace("\t", ";"),
    "slash": "Zoë/NP won/VVD ./YF\n\n#/SYM 1/2/MC\n",
    "trees": "( (S (NP (NP Zoë))\n (VP (VVD won) (-NONE- *T*))\n (YF .)) )\n(X (SYM #) (MC 1/2))",
    "sketch": '<doc file="A01" n="1">\n<p>\nZoë\tZoë\tNP1f\t-\nwon\twin\tVVDv\t-\n<g/>\n'
    ".\t-\tYF\t-\n#\t-\tSYM\tS\n1/2\t-\tMCn\t-\n</p>\n</doc>\n",
    "sampson": "".join(
        f"A01:0010.{n:02}\t-\t{tag}\t{word}\t-\t.\n"
        for n, (tag, word) in enumerate(
            pair.split()
            for pair in "YB <minbrk>,NP1f Zoë,YG -,VVDv won,YF +.,SYM #,MCn 1/2".split(",")  # noqa: SIM905
        )
    ),
}
SAVED_AS = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "decomposed": lambda text: text.replace("ë", "e\u0308").encode(),
    "padded": lambda text: ("\n\n" + text.replace("\n", " \n") + "\n\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def pairs(sentences):
    return [(sentence.words, sentence.tags) for sentence in sentences]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("layout", FILES)
def test_every_layout_is_detected_however_it_was_saved(tmp_path, layout, saved):
    (tmp_path / "data").write_bytes(SAVED_AS[saved](FILES[layout]))
    assert pairs(read_dataset("data", [tmp_path / "data"], DataOptions()).items) == EXPECTED


def test_tagset_and_column_choose_the_tags():
    assert parse_tagged(CONLLU, "f", tagset="xpos")[1].tags == ["xSYM", "xMC"]
    assert parse_tagged(FILES["spaces"], "f", column=2)[1].tags == ["x", "x"]
    assert parse_tagged(FILES["sketch"], "f", column=3)[0].tags == ["NP1f", "VVDv", "YF"]
    with pytest.raises(UsageError, match="--tagset is for CoNLL-U"):
        parse_tagged(COLUMNS, "f", tagset="xpos")
    with pytest.raises(TrkError, match="every tag is `_`"):
        parse_tagged(CONLLU, "f", column=6)


def test_words_may_hold_spaces_quotes_and_brackets():
    assert parse_tagged(conllu((1, "Hà Nội", "X"), (2, "_", "Y")), "f")[0].words == ["Hà Nội", "_"]
    assert parse_tagged('"\tQ\n""""\tQ\n(\tB\n', "f")[0].words == ['"', '"', "("]
    assert parse_tagged("( ( O\na DT B-NP\n) ) O\n", "f")[0].words == ["(", "a", ")"]


def test_documents_are_named():
    assert {s.document for s in parse_tagged(CONLLU, "f")} == {"d"}
    assert {s.document for s in parse_tagged(FILES["sampson"], "f")} == {"A01"}
    assert {s.document for s in parse_tagged(COLUMNS, "f")} == {"f"}


def test_a_folder_is_its_data_files(tmp_path):
    (tmp_path / "part").mkdir()
    for name, text in {
        "a": COLUMNS,
        "part/b": FILES["slash"],
        "README": "Hello",
        ".x": "?",
    }.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert pairs(read_dataset("x", data_files(tmp_path), DataOptions()).items) == EXPECTED * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLLU + "3\tshort\n", "line 11: CoNLL-U has 10 fields"),
        (CONLLU + conllu(("x", "a", "B")), "line 11: the id 'x'"),
        (COLUMNS + "alone\n", "line 7: expected 2 columns"),
        ("My little corpus\n" + COLUMNS, "line 1: expected 2 columns"),
        (COLUMNS + "\tNN\n", "line 7: its word is empty"),
        ("a/B c/D\ne/F oops g/H\n", "line 2: 'oops' should be written word/TAG"),
        ("(S (A b))\n(S (A b)\n(C d)\n", "line 2: the tree that starts here is never closed"),
        ("(S (A b))\n(S (A b)))\n", r"line 2: '\)' is outside any tree"),
        (FILES["sketch"] + "a\tb\n", "line 11: expected 4 fields"),
        ("word,tag,remark\na,B,fine\n", "line 1: is 'remark' the tag"),
        ("".join(f"N {word}\n" for word in "abcdefgh"), "line 1: the last column looks like words"),
        ("Just some prose.\n", "not a tagged corpus"),
    ],
)
def test_a_malformed_line_is_named(text, message):
    with pytest.raises(TrkError, match=f"^corpus.txt.*{message}"):
        parse_tagged(text, "corpus.txt")


@given(
    st.sampled_from(sorted(FILES.values())),
    st.integers(0, 200),
    st.text('\t\n\r ()/#",;<>1aB\x00', max_size=8) | st.text(max_size=8),
    st.sampled_from([None, *LAYOUTS]),
)
def test_damage_gives_sentences_or_one_line(text, place, noise, layout):
    try:
        outcome = parse_tagged(text[:place] + noise + text[place + 3 :], "f", layout)
    except TrkError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        assert "\n" not in outcome
    else:
        assert all(len(words) == len(tags) > 0 for words, tags in pairs(outcome))
