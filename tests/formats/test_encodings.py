import json
import re
import unicodedata
from contextlib import suppress

import pytest
from documents import HTML, TEXT, read, records_of
from hypothesis import given
from hypothesis import strategies as st

from trk.errors import TrkError
from trk.formats.sources import decode

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
RUSSIAN = "Совет одобрил строительство барьера. Работы начнутся весной и закончатся через три года."
POLISH = "Rada miasta zatwierdziła budowę śluzy. Prace zaczną się wiosną i potrwają trzy lata, "
POLISH += "a mieszkańcy będą mogli śledzić ich postęp. Środki pochodzą z budżetu państwa."
JAPANESE = "市議会は月曜日に港の防潮堤を承認しました。工事は春に始まります。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[("Łódź grew.", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")],
        (f"{TEXT} It cost £5 – a lot. It’s “fine”.", "cp1252"),
        (f"{TEXT} It’s “fine”.", "mac-roman"),
        *[(POLISH, name) for name in ("cp1250", "iso8859-2")],
        (RUSSIAN, "koi8-r"),
        *[(JAPANESE, name) for name in ("euc-jp", "iso2022-jp")],
        ("Its key is +AGEAYgBj- now.", "ascii"),
        ("市议会周一批准了港口的防潮闸。工程将在春天开始，三年以后完成。", "gb18030"),
        (RUSSIAN, "cp1251"),
        (JAPANESE, "cp932"),
        ("Cuma günü Boston'dan San Francisco'ya giden bir uçuş", "utf-8"),
    ],
)
def test_encodings_are_detected(text, encoding):
    assert decode(text.encode(encoding), "sample") == text


@given(
    st.text(st.characters(codec="utf-8", exclude_categories=["Cc"], exclude_characters="\ufeff"))
)
def test_valid_utf8_is_never_misread(text):
    assert decode(text.encode(), "sample") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "The tide rose. " * 100_000 + "The café shut."
    assert decode(text.encode(encoding), "sample") == text


def test_a_line_too_short_to_judge_is_refused():
    with pytest.raises(TrkError, match=r"sample: .*too little text.*--encoding"):
        decode("It cost £5 – a lot.".encode("cp1252"), "sample")


@pytest.mark.parametrize("text", [TEXT, RUSSIAN, JAPANESE])
def test_damaged_utf8_is_refused_with_the_place(text):
    data = f"{text}\n".encode()
    place = f"damaged at line {data.count(10) + 1} \\(byte {len(data)}\\)"
    for damaged in (data + b"\x92" + data, data + "’".encode()[:2]):
        with pytest.raises(TrkError, match=place):
            decode(damaged)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_terminal_codes_are_no_part_of_a_text(encoding):
    link = "\x1b]8;;https://example.com\x1b\\café\x1b]8;;\x1b\\"
    line = f"\x1b[1;32mThe\x1b(B\x1b[m {link} sh\x1b[01;31m\x1b[Kut\x1b[0m.\n"
    assert decode((line * 50).encode(encoding)) == "The café shut.\n" * 50


def test_the_shared_legacy_files(data):
    files = sorted((data.parent / "cases" / "encodings").glob("*.txt"))
    if not files:
        pytest.skip("needs the folder `cases` beside TRK_DATA")
    for file in files:
        assert decode(file.read_bytes()) == file.read_bytes().decode(file.name.split(".")[1])


def test_another_encoding_can_be_named(run):
    named = run("summarize", "-r1", "--encoding", "koi8-r", stdin=RUSSIAN.encode("koi8-r"))
    assert named.stdout.split() == RUSSIAN.split()


def test_a_page_may_declare_any_encoding():
    page = f'<html><head><meta charset="koi8-r"></head><body><p>{RUSSIAN}</p></body></html>'
    assert read(page.encode("koi8-r"), "html").text.text == RUSSIAN


def test_a_false_declaration_does_not_spoil_utf8():
    assert read(HTML.replace("utf-8", "windows-1252"), "html").text.text == TEXT


def test_a_wrong_encoding_is_bad_input_and_an_unknown_one_bad_usage(run):
    with pytest.raises(TrkError, match="sample: not utf-8"):
        decode(b"caf\xe9.", "sample", "utf-8")
    assert run("summarize", "--encoding", "base64", stdin="Hello.").returncode == 2


def test_input_output_and_arguments_are_utf8_in_an_ascii_locale(run, tmp_path):
    (tmp_path / "żuk.txt").write_text("Rents rose. Rents fell. Rents held. Łódź grew.", "utf-8")
    arguments = ["-n1", "--query", "Łódź", "--to", "jsonl", "żuk.txt", "ą.txt"]
    done = run("summarize", *arguments, env=ASCII_LOCALE, cwd=tmp_path)
    assert [(r["id"], r["summary"]) for r in records_of(done)] == [("żuk.txt", "Łódź grew.")]
    assert "ą.txt: cannot read" in done.stderr


def test_spelling_of_spaces_accents_and_line_ends_makes_no_difference(run, tmp_path):
    variants = [TEXT, unicodedata.normalize("NFD", TEXT), TEXT.replace("e t", "e\u00a0t")]
    variants += [TEXT.replace("\n", "\r\n"), TEXT.replace("\n", "\r"), "\ufeff" + TEXT]
    for number, variant in enumerate(variants):
        (tmp_path / str(number)).write_bytes(variant.encode())
    done = run("summarize", "-r0.6", "--to", "jsonl", *range(len(variants)), cwd=tmp_path)
    summaries = [record["summary"] for record in records_of(done)]
    assert summaries == [summaries[0]] * len(variants)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_lines_as_windows_saves_them(run, encoding):
    lines = [
        json.dumps({"text": text}, ensure_ascii=False) for text in ("Ċ\u2028上 grew.", "Zoë left.")
    ]
    done = run("summarize", "--from=jsonl", "--to=jsonl", stdin="\r\n".join(lines).encode(encoding))
    assert [record["summary"] for record in records_of(done)] == ["Ċ 上 grew.", "Zoë left."]


@pytest.mark.parametrize("command", ["summarize", "keywords"])
def test_a_png_is_refused_and_empty_input_gives_nothing(run, command):
    png = run(command, stdin=b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    assert (png.returncode, png.stdout, png.stderr.count("\n")) == (1, "", 1)
    assert "stdin: binary" in png.stderr
    empty = run(command, "--to", "jsonl")
    assert (empty.returncode, empty.stdout, empty.stderr) == (0, "", "")


def misreadings(texts, encoding):
    """How many texts were tried, and how many came back changed. A refusal changes nothing."""
    tried = changed = 0
    for text in texts:
        with suppress(UnicodeError, TrkError):
            data = text.encode(encoding)
            tried += 1
            changed += decode(data, "sample") != text
    return tried, changed


def test_real_texts(sets):
    names = ["summaries/temario.test", "keyphrases/wikinews-fr.test", "summaries/news-writers.test"]
    names += ["summaries/gum.train"]
    lines = [line for name in names for line in (sets / f"{name}.jsonl").read_bytes().splitlines()]
    documents = [text for line in lines if not (text := json.loads(line)["text"]).isascii()]
    rows = [
        row
        for path in sets.glob("tagging/*/*dev.conllu")
        for row in path.read_text("utf-8").split("\n")
    ]
    sentences = [row.removeprefix("# text =") for row in rows if row.startswith("# text =")]
    sentences += [s for text in documents for s in text.split(". ") if not s.isascii()]
    tried, changed = misreadings(documents + sentences, "utf-8")
    assert (tried > 5000, changed) == (True, 0)
    # A few sources are garbled already: `Â£` in Windows-1252 is `£` in UTF-8.
    tried, changed = misreadings([t for t in documents if not re.search("Â£|â€", t)], "cp1252")
    assert tried > 300
    assert changed <= 1  # a `´`, whose byte is `Ž` in ISO 8859-15


def test_one_byte_is_no_proof_of_a_rare_encoding(read_file):
    with pytest.raises(TrkError, match="--encoding"):
        read_file("note.txt", "We didn’t go.\n".encode("cp1252"))


def test_a_bell_does_not_make_a_line_binary(read_file):
    assert read_file("note.txt", b"Dogs ba\x07rk\n")[0].text.startswith("Dogs")
