import json

import pytest

import trk
from trk.evaluation.manifests import FOLDER

TAGGED = "Dogs/N bark/V\nThe/D bark/N peels/V\n"
SENTENCES = [(["Dogs", "bark"], ["N", "V"]), (["The", "bark", "peels"], ["D", "N", "V"])]


def test_train_from_stdin_and_inspect(run, tmp_path):
    model = tmp_path / "m.trk"
    done = run("train", "-o", model, stdin=TAGGED)
    assert (done.returncode, done.stdout) == (0, "")
    words = [words for words, _ in SENTENCES]
    assert trk.Tagger.load(model).tag(words) == trk.Tagger(trk.train(SENTENCES)).tag(words)
    facts = json.loads(run("inspect", model, "--to", "json").stdout)
    assert (facts["task"], facts["weighting"], facts["data"]) == ("tag", "learned", ["stdin"])
    assert sorted(facts["tags"]) == ["D", "N", "V"]


def test_several_sources_are_recorded_by_name_alone(run, tmp_path):
    (tmp_path / "mine.txt").write_text(TAGGED)
    model = tmp_path / "m.trk"
    run("train", tmp_path / "mine.txt", "--corpus", "sample", "--weighting", "hmm", "-o", model)
    about = trk.Model.load(model).about
    assert (about["data"], about["sentences"]) == (["sample", "mine.txt"], 54)
    assert str(tmp_path).encode() not in model.read_bytes()


def test_a_folder_with_splits_gives_only_its_train_split(tmp_path):
    (tmp_path / "x.train.txt").write_text(TAGGED)
    (tmp_path / "x.test.txt").write_text("Secret/S\n")
    assert "S" not in trk.train(tmp_path, weighting="hmm").about["tags"]


@pytest.mark.parametrize(
    ("field", "task"), [("references", "summarize"), ("keyphrases", "keywords")]
)
def test_the_task_follows_from_the_records(field, task):
    lines = (FOLDER / "sample/articles.train.jsonl").read_text("utf-8").splitlines()
    records = [{key: record[key] for key in ("text", field)} for record in map(json.loads, lines)]
    assert trk.train(records).task == task


def test_both_forms_of_sentence_give_one_model(tmp_path):
    as_pairs = [[*zip(*sentence, strict=True)] for sentence in SENTENCES]
    for name, data in (("a", SENTENCES), ("b", as_pairs)):
        trk.train(data, weighting="hmm").save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    with pytest.raises(trk.TrkError, match="sentence 2 must be"):
        trk.train([SENTENCES[0], ("Dogs", "N")])


@pytest.mark.parametrize(
    ("stdin", "message"),
    [
        ("", "stdin: it holds no"),
        (TAGGED + "a/B oops\n", "stdin, line 3"),
        ('{"text": "A.", "references": ["A."]}\n{"text": "B."}', 'line 2: the record needs "ref'),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "stdin: "),
    ],
)
def test_a_failed_training_leaves_the_model_untouched(run, tmp_path, stdin, message):
    (model := tmp_path / "m.trk").write_text("old")
    done = run("train", "-o", model, stdin=stdin)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_model_may_not_replace_its_data(run, tmp_path):
    (data := tmp_path / "data.txt").write_text(TAGGED)
    assert run("train", data, "-o", data).returncode == 2
    assert data.read_text() == TAGGED
