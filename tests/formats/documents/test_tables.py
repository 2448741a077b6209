"""CSV, TSV, Parquet and JSON: a row is a record."""

import csv
import datetime
import io
import json
import sys

import pytest
from documents import records_of
from hypothesis import given
from hypothesis import strategies as st

import trk
from trk.formats.reading import read_rows

TEXTS = ['She said "no", twice; then left.', "The café shut.\nIt was late.", ""]


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "above", [[], [["Reviews, by date"], []], [["Made on", "Monday", "", ""], ["", "", "", ""]]]
)
def test_a_table_as_spreadsheets_save_it(read_file, delimiter, encoding, above):
    rows = [[f"00{n}", text, "1,50", ""] for n, text in enumerate(TEXTS)]
    rows = [*above, ["id", " Review ", "price", ""], *rows, ["", "", "", ""]]
    documents = read_file(
        "a.csv", table(rows, delimiter=delimiter).encode(encoding), field="review"
    )
    assert [document.text for document in documents] == TEXTS
    assert documents[1].fields == {"id": "001", "price": "1,50"}


CELLS = st.text(st.sampled_from('ab é,;|\t"\n'), max_size=12).map(lambda cell: f"x{cell}")


@given(rows=st.lists(st.tuples(CELLS, CELLS), max_size=5), delimiter=st.sampled_from(",;\t"))
def test_every_cell_comes_back(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    path.write_bytes(table([("note", "text"), *rows], delimiter=delimiter).encode())
    assert [(row["note"], row["text"]) for _, row in read_rows(path)] == rows


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("sep=;\ntext;n\nA, b.;1\n", ["A, b."]),
        ("text\nWarm, dry; fine.\nCold.\n", ["Warm, dry; fine.", "Cold."]),
        ('n\ttext\n1\t"Good\n2\tIt is 5"\n', ['"Good', 'It is 5"']),
        ('n\ttext\n1\t"Good" it is.\n', ['"Good" it is.']),
        ("n,text\n1," + "a" * 200_000, ["a" * 200_000]),
    ],
    ids=["Excel's hint", "one column", "bare quotes", "bare quotation", "long cell"],
)
def test_awkward_tables(read_file, content, texts):
    assert [document.text for document in read_file("a.csv", content)] == texts


def test_a_cell_loses_its_web_markup_and_offsets_still_point_into_it(run):
    said = ["&#34;Good&#34;", "R&D said: fish &amp; chips."]
    cell = "<br /><BR>".join(said)
    done = run("summarize", "--from=csv", "--to=jsonl", "-r1", stdin=table([["text"], [cell]]))
    [record] = records_of(done)
    assert record["summary"] == '"Good"\nR&D said: fish & chips.'
    assert [cell[s["start"] : s["end"]] for s in record["sentences"]] == said


def test_a_field_loses_its_colour_codes_and_offsets_still_point_into_it(read_file):
    source = "\x1b[1mOne.\x1b[0m T\x1b[1mwo.\x1b[0m"
    [text] = read_file("a.json", json.dumps({"text": source}))
    assert text.text == "One. Two."
    assert [source[slice(*text.origin(*at))] for at in ((0, 4), (5, 9))] == ["One.", "T\x1b[1mwo."]


def test_a_table_with_no_extension_is_told_from_prose(read_file):
    rows = table([["", "text"], *enumerate(TEXTS)])
    assert [document.text for document in read_file("piped", rows)] == TEXTS
    for prose in ("Roses, red\nViolets, blue\nSugar, sweet\n", "Dear Bo,\nI came,\nI saw,\n"):
        assert read_file("piped", prose)[0].text == prose


def test_a_bad_row_is_named_and_the_rest_come_out(run):
    rows = 'n,text\n1,Fine.\n2,Warm, dry.\n3,"Odd" one.\n4,Last.\n5,"Cut\n'
    done = run("read", "--from=csv", "--to=jsonl", stdin=rows)
    assert records_of(done) == [{"n": "1", "text": "Fine."}, {"n": "4", "text": "Last."}]
    assert [line.split(": ")[2] for line in done.stderr.splitlines()] == [
        f"line {number}" for number in (3, 4, 6)
    ]


@pytest.mark.parametrize(
    ("kind", "content"),
    [("csv", "id;review\n1;Good.\n2;Bad.\n"), ("json", json.dumps([{"id": 1, "review": ""}] * 2))],
)
def test_a_missing_column_is_one_line(run, kind, content):
    done = run("read", "--from", kind, stdin=content)
    assert (
        done.stderr == "trk: stdin: no field 'text'; give --field with one of its own: id, review\n"
    )


def test_a_long_table_keeps_its_order_among_workers(run, tmp_path):
    rows = [[str(n), f"Row {n}. " * 20] for n in range(2000)]
    (tmp_path / "a.csv").write_text(table([["n", "text"], *rows]))
    done = run("read", "--to=jsonl", "-j2", tmp_path / "a.csv")
    assert [[*record.values()] for record in records_of(done)] == rows


def test_tag_takes_tsv_for_words_unless_a_field_is_named(run, tmp_path):
    (tmp_path / "a.tsv").write_text("n\treview\n1\tDogs bark.\n")
    assert "Dogs/NOUN bark/" in run("tag", "--field=review", tmp_path / "a.tsv").stdout
    assert run("tag", "--from=tsv", "--field=review", tmp_path / "a.tsv").returncode == 2


def test_parquet(read_file, monkeypatch):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "text": ["Gates shut.", None],
        "post": [{"body": "One.", "n": 1}, {"body": "Two.", "n": 2}],
        "day": [datetime.date(2021, 5, 3), None],
        "score": [0.5, float("nan")],
    }
    pq.write_table(pa.table(columns), out := io.BytesIO())
    assert [document.text for document in read_file("a", out.getvalue())] == ["Gates shut.", ""]
    first, second = read_file("a.parquet", out.getvalue(), field="post.body")
    assert first.fields == {
        "text": "Gates shut.",
        "post": {"n": 1},
        "day": "2021-05-03",
        "score": 0.5,
    }
    assert (second.text, second.fields["score"]) == ("Two.", None)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(trk.TrkError, match=r"pip install .*\[parquet\]"):
        read_file("a.parquet", out.getvalue())


RECORDS = [{"id": 1, "text": "One."}, {"id": 2, "text": "Two."}]


@pytest.mark.parametrize("name", ["a.json", "a"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2).encode("utf-16"),
        json.dumps({"tags": ["a"], "reviews": RECORDS}),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
    ],
    ids=["array", "indented", "wrapped", "objects", "lines"],
)
def test_json_in_any_layout(read_file, name, content):
    assert [{**text.fields, "text": text.text} for text in read_file(name, content)] == RECORDS


@pytest.mark.parametrize(
    ("field", "text"), [("a.b", "Dotted."), ("a.c.1", "Second."), ("A.D", "Nested.")]
)
def test_nested_fields(read_file, field, text):
    record = {"a.b": "Dotted.", "a": {"c": ["First.", "Second."], "d": "Nested."}}
    assert read_file("a.json", json.dumps(record), field=field)[0].text == text


def test_fields_pass_through_as_written_and_none_is_overwritten(run):
    fields = '"t": 1700000000.123456789, "x": [1e400, {"y": 1.10}, 0.5, true, null], "n": 1E5'
    line = f'{{{fields}, "text": 1, "input_text": 2, "body": "Hi."}}'
    done = run("read", "--from=jsonl", "--to=jsonl", "--field=body", stdin=line)
    assert done.stdout == f'{{{fields}, "input_input_text": 1, "input_text": 2, "text": "Hi."}}\n'


@pytest.mark.parametrize("layout", ["{}\n{}\n{}\n{}", "[{}, {}, {}, {}]"])
def test_a_record_nested_too_deeply_is_refused_alone(run, layout):
    records = [f'{{"text": "[", "x": {"[" * n}{"]" * n}}}' for n in (1, 976, 5000, 199)]
    done = run("read", "--to=jsonl", stdin=layout.format(*records))
    assert (len(records_of(done)), done.stderr.count("200 levels"), done.returncode) == (2, 2, 1)


def test_the_records_before_a_cut_come_out(run):
    done = run("read", "--to=jsonl", stdin=json.dumps(RECORDS)[:-5])
    assert (records_of(done), done.returncode) == (RECORDS[:1], 1)


def test_a_field_finds_the_table_in_a_spreadsheets_unicode_text(tmp_path):
    path = tmp_path / "sheet.txt"
    path.write_text("id\tnote\r\n1\tIt is cold.\r\n2\tIt is late.\r\n", "utf-16", newline="")
    assert [row.text for row in trk.read(path, field="note")] == ["It is cold.", "It is late."]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<p>It is <a href='x'>very</a> <B>cold</B></p>It rains", ["It is very cold", "It rains"]),
        ("Center a <div> now", ["Center a <div> now"]),
    ],
)
def test_a_cell_that_is_written_in_html_loses_its_tags(read_file, cell, expected):
    [row] = read_file("rows.csv", f"id,text\n1,{cell}\n")
    assert row.text.strip().split("\n\n") == expected


def test_the_id_column_names_a_row_in_any_case(run):
    done = run("read", "--from", "csv", stdin="ID,TEXT\na7,It is cold.\n")
    assert done.stdout.startswith("==> a7 <==")
