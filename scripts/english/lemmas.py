"""The table of lemmas: the treebank's, and WordNet's for the words that those would get wrong.

The teacher's own lemmas are no help here: it often misspells the stem of a verb that is new to it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from treebank import Paragraph, Word

from trk.arrays import Arrays
from trk.tagging.annotation.rewriter import Rewriter, fit_rewriter

_PLURAL = "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y"
_PAST = "ed>e ed>"
# For each inflected Penn tag: WordNet's part of speech, and its rules for taking off an ending.
INFLECTIONS = {
    "NNS": ("noun", _PLURAL),
    "VBZ": ("verb", "s> es> ies>y"),
    "VBD": ("verb", _PAST),
    "VBN": ("verb", _PAST),
    "VBG": ("verb", "ing>e ing>"),
    "JJR": ("adj", "er>e er>"),
    "JJS": ("adj", "est>e est>"),
}
MIN_NAME_COUNT = 5


class WordNet:
    def __init__(self, folder: Path) -> None:
        def rows(name: str) -> Iterator[list[str]]:
            return map(str.split, (folder / name).read_text("utf-8").splitlines())

        parts = {part for part, _ in INFLECTIONS.values()}
        self.lemmas = {part: {row[0] for row in rows(f"index.{part}")} for part in parts}
        self.irregular = {part: {row[0]: row[1:] for row in rows(f"{part}.exc")} for part in parts}

    def lemmas_of(self, form: str, xpos: str) -> list[str]:
        part, rules = INFLECTIONS[xpos]
        endings = (rule.split(">") for rule in rules.split())
        stems = [form.removesuffix(old) + new for old, new in endings if form.endswith(old)]
        return self.irregular[part].get(form, []) + [s for s in stems if s in self.lemmas[part]]


def by_frequency(paragraphs: Iterable[Paragraph]) -> list[tuple[Word, int]]:
    words = (word for paragraph in paragraphs for sentence in paragraph for word in sentence)
    return Counter(word._replace(space_after=True) for word in words).most_common()


def tags_of(word: Word) -> tuple[str, str]:
    """What the annotator looks a lemma up by, the finer first."""
    return f"{word.upos}|{word.feats}", word.upos


def fit_lemmas(gold: list[Paragraph], labelled: Iterable[Paragraph], wordnet: WordNet) -> Arrays:
    entries = [
        (word.form, tag, word.lemma)
        for word, count in by_frequency(gold)
        if word.lemma != "_"
        for tag in tags_of(word) * count
    ]
    guess = Rewriter(fit_rewriter(entries))
    known = {(form, tag.partition("|")[0]) for form, tag, _ in entries}
    added = {}
    for word, count in by_frequency(labelled):
        form = word.form.lower()
        if (form, word.upos) in known:
            continue
        if word.xpos in INFLECTIONS:
            lemmas = wordnet.lemmas_of(form, word.xpos)
            if lemmas and guess(form, tags_of(word)) not in lemmas:
                added.setdefault((form, tags_of(word)[0]), lemmas[0])
        elif word.xpos == "NNP" and word.form.istitle() and count >= MIN_NAME_COUNT:
            # A name keeps its capital in the lemma, however it was typed.
            added.setdefault((form, tags_of(word)[0]), word.form)
    return fit_rewriter([*entries, *((*key, lemma) for key, lemma in added.items())])
