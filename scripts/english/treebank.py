"""Paragraphs of annotated sentences, read from CoNLL-U and written to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple


class Word(NamedTuple):
    form: str
    space_after: bool = True
    # A later word of a multiword token, such as the n't of don't.
    is_clitic: bool = False
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"


Sentence = list[Word]
Paragraph = list[Sentence]


def read_conllu(path: Path) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for block in path.read_text("utf-8").strip().split("\n\n"):
        if not paragraphs or "# newpar" in block or "# newdoc" in block:
            paragraphs.append([])
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        paragraphs[-1].append(list(_words(rows)))
    return paragraphs


def _words(rows: list[list[str]]) -> Iterator[Word]:
    first, last, token_misc = 0, 0, ""
    for number, form, lemma, upos, xpos, feats, *_, misc in rows:
        if "-" in number:
            first, last = map(int, number.split("-"))
            token_misc = misc
        elif "." not in number:
            place = int(number)
            space = place >= last and "SpaceAfter=No" not in (token_misc if place == last else misc)
            yield Word(form, space, first < place <= last, lemma, upos, xpos, feats)


def write_conllu(path: Path, paragraphs: Iterable[Paragraph]) -> None:
    path.write_text(as_conllu(paragraphs), "utf-8")


def as_conllu(paragraphs: Iterable[Paragraph]) -> str:
    return "".join(
        "# newpar\n" + "".join("\n".join(_lines(sentence)) + "\n\n" for sentence in paragraph)
        for paragraph in paragraphs
    )


def _lines(sentence: Sentence) -> Iterator[str]:
    yield "# text = " + "".join(word.form + " " * word.space_after for word in sentence).strip()
    start = 0
    while start < len(sentence):
        end = start + 1
        while end < len(sentence) and sentence[end].is_clitic:
            end += 1
        token = sentence[start:end]
        misc = "_" if token[-1].space_after else "SpaceAfter=No"
        if len(token) > 1:
            yield "\t".join([f"{start + 1}-{end}", "".join(w.form for w in token), *"_" * 7, misc])
            misc = "_"
        for number, word in enumerate(token, start + 1):
            labels = word.lemma, word.upos, word.xpos, word.feats
            yield "\t".join([str(number), word.form, *labels, *"___", misc])
        start = end
