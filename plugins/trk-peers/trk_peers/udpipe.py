"""UDPipe 1 without its parser: a GRU tokenizer, and MorphoDiTa for tags and lemmas."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import trk
from trk_peers.tools import tool


def fit(sentences: Sequence[Any], raw: bool, *, epochs: int = 100, iterations: int = 20) -> Any:
    """`epochs` are the tokenizer's and `iterations` the tagger's. The defaults are UDPipe's."""
    ud = tool("ufal.udpipe", "ufal.udpipe")
    error, reader, parsed = (
        ud.ProcessingError(),
        ud.InputFormat.newConlluInputFormat(),
        ud.Sentences(),
    )
    reader.setText("".join(_conllu(sentence, raw) for sentence in sentences))
    while reader.nextSentence(sentence := ud.Sentence(), error):
        parsed.append(sentence)
    tokenizer = f"epochs={epochs}" if raw else "none"
    tagger = f"iterations={iterations}" + ("" if raw else ";use_lemma=0;provide_lemma=0")
    _check(error)
    trained = ud.Trainer.train(
        "morphodita_parsito", parsed, ud.Sentences(), tokenizer, tagger, "none", error
    )
    _check(error)
    with TemporaryDirectory() as folder:  # it loads a model only from a file
        Path(folder, "model").write_bytes(trained)
        return ud.Model.load(str(Path(folder, "model")))


def tag(sentences: list[list[str]], model: Any) -> list[list[str]]:
    """UDPipe 1. With --raw, it finds the words and gives every layer."""
    text = "".join("\n".join([*words, "", ""]) for words in sentences)
    blocks = _process(model, text, "vertical").strip().split("\n\n")
    return [[row.split("\t")[4] for row in rows.split("\n") if row[0] != "#"] for rows in blocks]


def annotate(text: str, model: Any) -> str:
    return _process(model, text, "tokenize")


def _process(model: Any, text: str, layout: str) -> str:
    ud = tool("ufal.udpipe", "ufal.udpipe")
    error = ud.ProcessingError()
    pipeline = ud.Pipeline(model, layout, ud.Pipeline.DEFAULT, ud.Pipeline.NONE, "conllu")
    output: str = pipeline.process(text, error)
    _check(error)
    return output


def _conllu(sentence: Any, raw: bool) -> str:
    """A treebank's own lines for raw text. Else the words, with the scored tags as XPOS."""
    if raw and hasattr(sentence, "lines"):
        return "\n".join([*(line.rstrip() for line in sentence.lines), "", ""])
    rows = enumerate(zip(sentence.words, sentence.tags, strict=True), 1)
    return "".join(f"{n}\t{word}\t_\t_\t{tag}" + "\t_" * 5 + "\n" for n, (word, tag) in rows) + "\n"


def _check(error: Any) -> None:
    if error.occurred():
        raise trk.PluginError(f"UDPipe: {error.message}")
