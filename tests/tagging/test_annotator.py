"""From a small made-up treebank to annotated raw text, through the API and the command."""

import json
import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trk
from trk.cli.commands.tag import TagRenderer
from trk.formats.corpora.tagged import parse_tagged
from trk.formats.records import Record
from trk.tagging.annotation.atoms import Atoms
from trk.tagging.annotation.segmenter import sentence_ends
from trk.tagging.sentences import Sentences
from trk.tagging.weights import Refinement
from trk.text.documents import Batch, Text

NOUNS = ["chat", "chien", "jardin", "livre", "voisin", "bateau", "village", "marché"]
VERBS = ["regard", "cherch", "aim", "trouv", "dessin"]


def noun_phrase(chance):
    noun = chance.choice(NOUNS)
    if chance.random() < 0.5:
        return [("le", "le", "DET", "Number=Sing"), (noun, noun, "NOUN", "Number=Sing")]
    return [("les", "le", "DET", "Number=Plur"), (f"{noun}s", noun, "NOUN", "Number=Plur")]


def sentence(chance):
    """Such as `Les chats regardent le livre du voisin.`, where `du` is `de le`."""
    subject, verb, owner = noun_phrase(chance), chance.choice(VERBS), chance.choice(NOUNS)
    number = subject[0][3]
    words = [*subject, (verb + ("e" if "Sing" in number else "ent"), f"{verb}er", "VERB", number)]
    words += noun_phrase(chance) if chance.random() < 0.7 else [("10 000", "10 000", "NUM", "_")]
    if chance.random() < 0.4:
        words += [("de", "de", "ADP", "_"), ("le", "le", "DET", "Number=Sing")]
        words.append((owner, owner, "NOUN", "Number=Sing"))
    rows = []
    for i, (form, lemma, upos, feats) in enumerate([*words, (".", ".", "PUNCT", "_")], 1):
        if form == "de":
            rows.append(f"{i}-{i + 1}\tdu" + "\t_" * 8)
        misc = "SpaceAfter=No" if i == len(words) else "_"
        form = form.title() if i == 1 else form
        rows.append(f"{i}\t{form}\t{lemma}\t{upos}\t{upos[:2]}\t{feats}\t_\t_\t_\t{misc}")
    return "\n".join(rows) + "\n\n"


def treebank(size, seed=0):
    chance = random.Random(seed)
    return "".join(sentence(chance) for _ in range(size))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("treebank")
    (folder / "toy-train.conllu").write_text(treebank(250), "utf-8")
    (folder / "toy-dev.conllu").write_text(treebank(30, seed=1), "utf-8")
    return folder


@pytest.fixture(scope="module")
def model(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "toy.trk"
    trk.train(folder, language="fr").save(path)
    return path


@pytest.fixture(scope="module")
def tagger(model):
    return trk.Tagger(model)


def columns(conllu, *places):
    rows = [line.split("\t") for line in conllu.splitlines() if line[:1].isdigit()]
    return [" ".join(row[place] for place in places) for row in rows]


def test_raw_text_becomes_whole_conllu(run, model):
    done = run("tag", "-m", model, "--to", "conllu", stdin="\nLes lapins aiment le chat du voisin.")
    assert done.stdout == (
        "# newpar\n# sent_id = stdin:2.1\n# text = Les lapins aiment le chat du voisin.\n"
        "1\tLes\tle\tDET\tDE\tNumber=Plur\t_\t_\t_\t_\n"
        "2\tlapins\tlapin\tNOUN\tNO\tNumber=Plur\t_\t_\t_\t_\n"
        "3\taiment\taimer\tVERB\tVE\tNumber=Plur\t_\t_\t_\t_\n"
        "4\tle\tle\tDET\tDE\tNumber=Sing\t_\t_\t_\t_\n"
        "5\tchat\tchat\tNOUN\tNO\tNumber=Sing\t_\t_\t_\t_\n"
        "6-7\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "6\tde\tde\tADP\tAD\t_\t_\t_\t_\t_\n"
        "7\tle\tle\tDET\tDE\tNumber=Sing\t_\t_\t_\t_\n"
        "8\tvoisin\tvoisin\tNOUN\tNO\tNumber=Sing\t_\t_\t_\tSpaceAfter=No\n"
        "9\t.\t.\tPUNCT\tPU\t_\t_\t_\t_\t_\n\n"
    )


def test_the_output_passes_the_validator_but_for_its_tree(run, model, tmp_path):
    udtools = pytest.importorskip("udtools")
    text = "Le chat aime 10\n000 du marche\u0301. Le chien\ttrouve les chats.\n\n- Oui!"
    written = run("tag", "-m", model, "--to", "conllu", stdin=text).stdout
    rows = [line.split("\t") for line in written.split("\n")]
    for row in rows:
        if row[0].isdigit():
            row[6:8] = ("0", "root") if row[0] == "1" else ("1", "dep")
    (tmp_path / "a.conllu").write_text("\n".join(map("\t".join, rows)), "utf-8")
    state = udtools.Validator(lang="ud", level=2).validate_files([str(tmp_path / "a.conllu")])
    assert state.passed()


def test_annotate_gives_offsets_and_json_lines_the_same(run, model, tagger):
    text = "Le chat cherche 10 000. Les chiens trouvent le livre du village."
    first, second = tagger.annotate(text)
    assert (first.text, second.start) == ("Le chat cherche 10 000.", 24)
    assert [token.text for token in first.tokens] == ["Le", "chat", "cherche", "10 000", "."]
    parts = [(t.text, text[t.start : t.end]) for t in second.tokens if t.multiword]
    assert parts == [("de", "du"), ("le", "du")]
    record = json.loads(run("tag", "-m", model, "--to", "jsonl", stdin=text).stdout)
    written = [token for own in record["sentences"] for token in own["tokens"]]
    assert [type(first.tokens[0])(**token) for token in written] == first.tokens + second.tokens


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*"aZ1.,'-(猫 \n\0é\u0301\u200d👩🏽", " du ", "www.", "@"]), max_size=30
    )
)
def test_every_character_is_in_one_token(tagger, pieces):
    text = "".join(pieces)
    found = tagger.annotate(text, language="fr")
    spans = sorted({(token.start, token.end) for own in found for token in own.tokens})
    assert "".join("".join(text[a:b] for a, b in spans).replace("\0", "").split()) == "".join(
        text.replace("\0", "").split()
    )


def test_a_text_is_annotated_alike_alone_and_in_a_batch(tagger):
    texts = ["chat", "", "Le chat aime 10 000.", "000 du marché, 3.5 fois... 10", "(猫猫)"]
    alone = [own for text in texts for own in tagger.annotate(text, language="fr")]
    assert tagger.annotate(texts, language="fr") == alone


def test_what_training_never_showed_is_split_by_plain_rules(tagger):
    text = "Le chat, d'abord, aime 3,5 👩🏽‍✈️👍🏿 (www.example.org/a)! Le chien aime le chat."
    first, _ = tagger.annotate(text)
    expected = "Le chat , d'abord , aime 3,5 👩🏽‍✈️ 👍🏿 ( www.example.org/a ) !"
    assert [token.text for token in first.tokens] == expected.split()


def test_a_quotation_mark_alone_is_no_sentence(tagger):
    found = tagger.annotate("Le chat aime le chien. « Le chien aime le chat. »\n\n)")
    assert [own.text[0] + own.text[-1] for own in found] == ["L.", "«»", "))"]


def test_conllu_input_gets_the_tags_alone_unless_layers_asks(run, model):
    gold = treebank(3, seed=2)
    rows = [line.split("\t") for line in gold.split("\n")]
    blank = "\n".join("\t".join(row[:2] + ["_"] * 4 + row[6:]) if row[0] else "" for row in rows)
    tag = ("tag", "-m", model, "--from", "conllu")
    written = run(*tag, stdin=blank).stdout
    assert columns(written, 3) == columns(gold, 3)
    assert set(columns(written, 2, 4, 5)) == {"_ _ _"}
    assert run(*tag, "--layers", "upos,XPOS,feats,lemma", stdin=blank).stdout == gold


def test_one_layer_runs_no_other(model):
    tagger = trk.Tagger(model, tagset="xpos")
    assert tagger.tag([["Le", "chat"]]) == [["DE", "NO"]]
    assert [*tagger.annotator._layers] == ["xpos"]
    assert tagger.annotate("Le chat", layers="lemma")[0].tokens[0][-4:] == (None, None, None, "le")


def test_layers_narrows_training_and_any_weighting_learns_them(folder):
    model = trk.train(folder, weighting="hmm", layers=["upos", "feats"])
    assert trk.Tagger(model).layers == ["upos", "feats"]
    assert trk.Tagger(model).annotate("les chats")[0].tokens[1].feats == "Number=Plur"
    with pytest.raises(trk.UsageError, match="no layer lemma"):
        trk.Tagger(model).annotate("les chats", layers="lemma")
    with pytest.raises(trk.TrkError, match="no xpos to learn"):
        trk.train([(["a"], ["X"])], layers="xpos")
    with pytest.raises(trk.UsageError, match="lemma"):
        trk.train(folder, layers="lemmas")


@pytest.mark.parametrize(("column", "old", "new"), [(6, "", ""), (4, "ADP", "CONJ")])
def test_the_tags_go_to_the_column_that_was_learned(run, tmp_path, column, old, new):
    gold = treebank(20).replace(old, new)
    (tmp_path / "a.conllu").write_text(gold, "utf-8")
    trk.train(tmp_path / "a.conllu", column=column, weighting="hmm").save(tmp_path / "m.trk")
    spoilt = gold.replace("Number=Plur" if column == 6 else "CONJ", "WRONG")
    assert run("tag", "-m", tmp_path / "m.trk", "--from", "conllu", stdin=spoilt).stdout == gold


def test_a_text_in_another_language_is_refused_unless_it_is_named(run, model, tagger):
    german = "Der Hund ist nicht mit uns in den Garten gegangen, weil er sich vor dir fürchtet."
    done = run("tag", "-m", model, stdin=german)
    assert (done.returncode, done.stdout) == (1, "")
    assert "in German, and the model is for French" in done.stderr
    assert trk.Tagger().annotate("Buy la carte de vin at Le Marché in Los Angeles de la Cruz")
    assert tagger.annotate(german, language="fr")
    assert tagger.annotate("Le chat aime «The Lord of the Rings» et le chien aime les livres.")


def test_a_continued_model_learns_the_new_and_keeps_the_old(model, tagger, tmp_path):
    new = treebank(15, seed=3).replace("chat\tchat\tNOUN\tNO", "chat\tfélin\tNUM\tNU")
    (tmp_path / "new.conllu").write_text(new, "utf-8")
    adapted = trk.Tagger(trk.train(tmp_path / "new.conllu", start=model))
    assert "held_out_accuracy" not in adapted.model.about
    assert adapted.model.about["data"][1:] == ["new.conllu"]
    words = [["Le", "chien", "aime", "le", "chat", "."]]
    assert (tagger.tag(words)[0][4], adapted.tag(words)[0][4]) == ("NOUN", "NUM")
    assert adapted.annotate("Le chien aime le chat.")[0].tokens[4].lemma == "félin"
    others = [s for s in parse_tagged(treebank(40, seed=4), "a.conllu") if "chat" not in s.words]
    assert adapted.tag([s.words for s in others]) == [s.tags for s in others]


def test_continuing_needs_the_same_tags_and_a_weighting_that_can(model):
    with pytest.raises(trk.TrkError, match="lacks the tags ADJ"):
        trk.train([(["le", "beau"], ["DET", "ADJ"])], start=model)
    with pytest.raises(trk.UsageError, match="cannot continue"):
        trk.train([(["a"], ["X"])], start=trk.train([(["a"], ["X"])], weighting="hmm"))


def test_continuing_in_another_language_needs_its_name(model):
    german = "Der Hund ist nicht mit uns in den Garten gegangen weil er sich vor dir fürchtet"
    data = [[(word, "NOUN") for word in german.split()]]
    with pytest.raises(trk.TrkError, match=r"data is in German, and .* is for French"):
        trk.train(data, start=model)
    assert trk.Tagger(trk.train(data, start=model, language="de")).annotate(german)
    with pytest.raises(trk.UsageError, match="'hmm' cannot continue"):
        trk.train(data, start=model, weighting="hmm", language="de")


def test_a_stream_has_the_language_of_its_opening(model):
    french = "Le chat aime le chien et il ne veut pas que nous soyons avec lui dans le jardin.\n\n"
    german = "Der Hund ist nicht mit uns in den Garten gegangen, weil er sich vor dir fürchtet."
    render = TagRenderer("slash", False, False, None, None, None, model=model)
    render([Record(Text(french * 3), "stdin", {})])
    assert "Hund/" in render([Record(Text(german), "stdin", {}, line=7)])[0].text
    with pytest.raises(trk.TrkError, match="in German"):
        render([Record(Text(german), "other.txt", {}, line=9)])


def test_features_are_scored_within_any_upos_that_was_chosen(tagger):
    layer = tagger.annotator.layer("feats")
    classes = np.array([tagger.tagset.index(tag.partition("|")[0]) for tag in layer.tagset])
    words = Sentences.of([["Les", "chats", "aiment", "le", "chien", "."]] * 2)
    forced = np.arange(len(words)) % len(tagger.tagset)
    nodes = layer.weigher(words, within=Refinement(forced, classes)).scores
    assert classes[nodes.tags].tolist() == forced.repeat(np.diff(nodes.bounds)).tolist()
    assert np.diff(nodes.bounds).min() > 0


def test_a_layer_scores_alike_whichever_ran_before_it(tagger):
    words = [["Les", "lapins", "chantent", "un", "vieux", "refrain", "du", "soir", "."]]
    for first, second in permutations(["upos", "xpos", "feats"], 2):
        shared, weigh = Sentences.of(words), tagger.annotator.layer(second).weigher
        tagger.annotator.layer(first).weigher(shared)
        np.testing.assert_equal(weigh(shared).scores, weigh(Sentences.of(words)).scores)


def test_layers_become_the_columns_of_a_table(run, model):
    done = run("tag", "-m", model, "--layers", "lemma,upos", stdin="Les chats aiment.")
    assert done.stdout.startswith("Les\tDET\tle\nchats\tNOUN\tchat\naiment\tVERB\taimer\n")


def test_a_tagset_that_the_model_lacks_is_refused(run, folder, tmp_path):
    trk.train(folder, layers="upos", weighting="hmm").save(tmp_path / "upos.trk")
    done = run("tag", "-m", tmp_path / "upos.trk", "--tagset", "xpos", stdin="Le chat.")
    assert (done.returncode, done.stdout) == (2, "")
    assert "has no layer xpos" in done.stderr


@pytest.mark.parametrize(
    ("text", "chances", "ends"),
    [
        ("an open source Java engine.", {"source": 0.8, ".": 0.6}, ["."]),
        ("Best wishes I left.", {"wishes": 0.9, ".": 1}, ["wishes", "."]),
        ("no stops Here at all", {"stops": 0.6}, ["stops"]),
        ("Dose Use Risks It works.", {"Dose": 0.6, "Use": 0.6, "Risks": 0.4}, ["Risks"]),
        ("Dose Use\n\nRisks It works.", {"Dose": 0.6, "Risks": 0.4}, ["Dose"]),
    ],
)
def test_an_end_with_no_mark_needs_more_certainty_in_prose(text, chances, ends):
    atoms = Atoms(Batch([text], "en", verbatim=True), {})
    words = np.array(atoms.types)[atoms.type_of]
    found = sentence_ends(atoms, np.array([chances.get(word, 0) for word in words]))
    assert words[found].tolist() == ends


def test_the_dev_split_beside_a_file_is_held_out(folder, tmp_path):
    for split, text in [("train", treebank(20)), ("dev", treebank(9).replace("PUNCT", "NOUN"))]:
        (tmp_path / f"a.{split}.conllu").write_text(text, "utf-8")
    about = trk.train(tmp_path / "a.train.conllu", layers="upos", weighting="hmm").about
    assert about["sentences"] == 20
    assert 80 < about["held_out_accuracy"] < 90


def test_a_damaged_layer_is_refused_in_one_line(tagger):
    model, text = tagger.model, "Les lapins aiment le chat du voisin."
    for name, array in model.arrays.items():
        missing = {key: value for key, value in model.arrays.items() if key != name}
        if name.startswith(("tokens/", "lemma/")):
            with pytest.raises(trk.TrkError):
                trk.Tagger(model._replace(arrays=missing)).annotate(text)
        if name.startswith("lemma/"):
            with pytest.raises(trk.TrkError):
                trk.Tagger(model._replace(arrays=missing | {name: array[:1]})).annotate(text)
