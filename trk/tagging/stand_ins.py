"""Shows a model the marks that it never met as marks that it knows: `，` as `,`, `(` as `-LRB-`."""

from collections.abc import Iterable, Mapping

import numpy as np

from trk.arrays import Bools, positions
from trk.tagging.sentences import Sentences

# How the Penn Treebank, and the corpora that follow it, spell some marks.
ESCAPES = {
    **dict(zip(["-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"], "()[]{}", strict=True)),
    "``": '"',
    "''": '"',
}
OPENING_QUOTE, CLOSING_QUOTE = "``", "''"
# Marks that do the same work, and then those that come nearest to it.
_ALIKE = (
    (". 。 ． । ۔", ""),
    ("! ！", ". 。"),
    ("? ？ ؟", ". 。"),
    (", ， ،", ""),
    ("、", ", ，"),
    ("; ； ؛", ", ，"),
    (": ：", ", ，"),
    ("( （ -LRB-", ""),
    (") ） -RRB-", ""),
    ("[ -LSB- 【", "( （ -LRB-"),
    ("] -RSB- 】", ") ） -RRB-"),
    ("{ -LCB-", "( （ -LRB-"),
    ("} -RCB-", ") ） -RRB-"),
    ("“ « „ 「 ``", '"'),
    ("” » 」 ''", '"'),
    ('"', "“ « 「 ``"),
    ("— – --", "-"),
    ("… ...", ""),
)


def find_stand_ins(words: Iterable[str]) -> dict[str, str]:
    """For the training words. The entry for `/` is there if they spell it `\\/`."""
    known = set(words)
    found: dict[str, str] = {}
    for alike, near in _ALIKE:
        if stand_in := next(filter(known.__contains__, [*alike.split(), *near.split()]), None):
            found |= {mark: stand_in for mark in alike.split() if mark not in known}
    return found | ({"/": "\\/"} if any("\\/" in word for word in known) else {})


def unescaped(word: str) -> str:
    return ESCAPES.get(word) or word.replace("\\/", "/").replace("\\*", "*")


def with_stand_ins(
    sentences: Sentences, stand_ins: Mapping[str, str], opens: Bools | None = None
) -> Sentences:
    """`opens` tells for each word if, by the spacing, it would be an opening quotation mark.

    Without it, straight quotation marks open and close by turns.
    """
    if stand_ins.keys().isdisjoint(sentences.types) and "/" not in stand_ins:
        return sentences
    types, type_of = [*map(stand_ins.get, sentences.types, sentences.types)], sentences.type_of
    if "/" in stand_ins:
        types = [word if "\\" in word else word.replace("/", "\\/") for word in types]
    if stand_ins.get('"') == OPENING_QUOTE and '"' in sentences.types:
        marks = (type_of == sentences.types.index('"')).nonzero()[0]
        by_turns = positions(marks.searchsorted(sentences.bounds)) % 2 == 0
        type_of = type_of.copy()
        type_of[marks[np.logical_not(by_turns if opens is None else opens[marks])]] = len(types)
        types.append(CLOSING_QUOTE)
    return Sentences(types, type_of, sentences.bounds)
