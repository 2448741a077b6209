import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trk import TrkError, UsageError
from trk.formats.corpora.datasets import DataOptions, data_files, read_dataset
from trk.formats.corpora.tagged import LAYOUTS, parse_tagged
from trk.formats.records import Record
from trk.formats.tokenized import SPLITTERS, TSV_SENTENCES
from trk.text.documents import Text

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
    "title": "My little corpus\n" + COLUMNS,
    "title and header": "Export\t2024-05-01\n\nWord\tPOS tag\n" + COLUMNS,
    "title and spaces": "My corpus\n\n" + COLUMNS.replace("\t", " "),
    "fenced": f"```tsv\n{COLUMNS}```\n",
    "sentence ids": "sentence_id,word,tag\n1,Zoë,NP\n1,won,VVD\n1,.,YF\n2,#,SYM\n2,1/2,MC\n",
    "ids last": "word;tag;sent\nZoë;NP;a\nwon;VVD;a\n\n.;YF;a\n#;SYM;b\n1/2;MC;b\n",
    "ids once": "Sentence #,Word,Tag\nS 1,Zoë,NP\n,won,VVD\n,.,YF\nS 2,#,SYM\n,1/2,MC\n",
    "ids unnamed": "s7\tZoë\tNP\ns7\twon\tVVD\ns7\t.\tYF\ns8\t#\tSYM\ns8\t1/2\tMC\n",
    "counted": "1\tZoë\tNP\n2\twon\tVVD\n3\t.\tYF\n1\t#\tSYM\n2\t1/2\tMC\n",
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


def words_for_tag(text):
    record = Record(Text(text), "f", {}, "tsv", head=text)
    return [words for _, words in SPLITTERS["tsv"](record)]


@pytest.mark.parametrize(
    "layout", sorted(FILES.keys() - {"conllu", "slash", "trees", "sketch", "sampson"})
)
def test_tag_reads_columns_as_train_does(layout):
    assert words_for_tag(FILES[layout]) == [words for words, _ in EXPECTED]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Good\tPOS\nwords\tPOS\n!\tO\n", ["Good", "words", "!"]),
        ("words\tPOS\nshine\tPOS\n", ["words", "shine"]),
        ("my\tO\ntext\tlabel\nis\tO\n", ["my", "text", "is"]),
        ("Word\tPOS\nAnn\tNNP\n's\tPOS\n", ["Ann", "'s"]),
        ("O\tplay\nO\tsome\nB-GENRE\tjazz\n", ["play", "some", "jazz"]),
        ("sent id, Wort, tag, notes\n1, so, ADV, fine\n1, gut, ADJ\n", ["so", "gut"]),
        ("Cats NOUN\n", ["Cats"]),
        ("1\tCats\tNOUN\n", ["Cats"]),
        ("7\tNUM\n8\tNUM\n", ["7", "8"]),
        ("word,tag\nso,ADV\n,,PUNCT\n", ["so", ","]),
    ],
)
def test_a_row_is_told_from_a_header(text, words):
    assert words_for_tag(text) == [words]
    assert parse_tagged(text, "f", "columns")[0].words == words


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Hà Nội\nrất\nđẹp đẽ\n", [["Hà Nội", "rất", "đẹp đẽ"]]),
        ("text\n1,000\n#tag\n", [["text", "1,000", "#tag"]]),
        ("Kennel notes\n\nDogs\nbark", [["Dogs", "bark"]]),
        ("Hi\n\nDogs\nbark", [["Hi"], ["Dogs", "bark"]]),
        ("1\tDogs\n2\tbark\n1\tRun\n", [["Dogs", "bark"], ["Run"]]),
        ("sentence_id,token\n1,Dogs\n1,bark\n2,Run\n", [["Dogs", "bark"], ["Run"]]),
    ],
)
def test_words_without_tags(text, sentences):
    assert words_for_tag(text) == sentences


def test_a_file_with_no_blank_line_is_cut_at_its_stops():
    sentences = parse_tagged("Dogs\tN\nbark\tV\n.\tP\n" * 12_000, "f")
    assert pairs(sentences) == [(["Dogs", "bark", "."], ["N", "V", "P"])] * 12_000
    assert {len(each.words) for each in parse_tagged("dogs\tN\n" * 3000, "f")} == {100}


def test_every_chunk_of_a_long_file_knows_the_header(run, tmp_path):
    rows = "NOUN\tDogs\nVERB\tbark\n\n"
    (tmp_path / "long.tsv").write_text("Kennel notes\n\ntag\tword\n" + rows * 8_000)
    done = run("tag", tmp_path / "long.tsv")
    assert re.sub(r"/\w+", "", done.stdout).splitlines() == ["Dogs bark"] * 8_000


def test_a_stream_is_cut_at_a_blank_line_unless_the_id_goes_on():
    whole = b"1,Dogs\n1,bark\n\n"
    assert TSV_SENTENCES.match(whole + b"2,Cats\n \n2,purr\n")[0] == whole
    assert TSV_SENTENCES.match(b"Dogs\n\nDogs\n\n")[0] == b"Dogs\n\nDogs\n\n"


def test_a_bad_row_spoils_only_the_sentence_with_its_id(run):
    done = run("tag", "--from", "tsv", stdin="sent,word,tag\n1,Dogs,N\n2,,N\n3,Cats,N\n")
    assert (done.returncode, done.stdout) == (1, "Dogs/NOUN\nCats/NOUN\n")
    assert "line 3: its word is empty" in done.stderr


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
        ("Untagged\n" + COLUMNS, "line 1: expected 2 columns"),
        (COLUMNS + "\tNN\n", "line 7: its word is empty"),
        ("a/B c/D\ne/F oops g/H\n", "line 2: 'oops' should be written word/TAG"),
        ("(S (A b))\n(S (A b)\n(C d)\n", "line 2: the tree that starts here is never closed"),
        ("(S (A b))\n(S (A b)))\n", r"line 2: '\)' is outside any tree"),
        (FILES["sketch"] + "a\tb\n", "line 11: expected 4 fields"),
        ("word,pos,sense\na,B,fine\n", "line 1: is 'sense' the tag"),
        ("sentence_id,tag\n1,B\n", "line 1: this header names no column of words"),
        ("".join(f"n {word}\n" for word in "abcdefgh"), "line 1: the last column looks like words"),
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
