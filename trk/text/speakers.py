"""Finds the labels that say who speaks in a transcript or a chat."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_DAY = r"\d{1,4}[./-]\d\d?[./-]\d{1,4},?[ T]|(?:Today|Yesterday)[ ]at[ ]"
_STAMP = rf"[\[(]?(?:{_DAY})?{_TIME}[\])]?"
_WORD = r"[\w.'’@-]{1,24}+"
_NAME = rf"(?!\d){_WORD}(?: (?!\d+:\d){_WORD}){{0,4}}+"
_LABEL = rf"""(?x)(?P<before>\u200e?{_STAMP}[ \t]+(?:-[ ])?)?+(?:
        <[@+]?(?P<nick>{_WORD})>[ ]
      | From[ ]+(?P<sender>(?-x:{_NAME.removesuffix("+")}))[ ]+[Tt]o[ ][^:\n]{{1,60}}:  # Zoom
      | (?P<name>(?-x:{_NAME}))(?:
            (?:,|[ ][—–-])?[ \t]*+(?P<after>{_STAMP})(?::|[ \t]*+(?=\n))
          | (?:[ ]\([^()\n]{{1,40}}\))?(?:[ ]?:(?=\s)|：)
          | (?(before)(?P<alone>(?:\#\d+)?[ \t]*+(?=\n\S))|(?!))  # a time and a name on their line
        )
    )"""
# Lower-case words that a name may hold.
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "le", "of", "the", "van", "von"}
_NUMBERED = re.compile(r"speaker[ _]\w+", re.IGNORECASE)
_LIST_BELOW = re.compile(r"[ \t\r]*+\n\s*+[-*•] ")
MAX_LABEL, MAX_LABEL_WORDS = 80, 7
MIN_TURNS_EACH = 1.5
MAX_MEAN_TURN = 2000  # characters


class Label(NamedTuple):
    """It `is_certain` if it could hardly be anything else: it has a time, or is `Speaker 2`."""

    start: int
    end: int
    name: str
    is_certain: bool


def possible_labels(text: str) -> list[Label]:
    """Whatever looks like a label at the start of a line, be it `Ann:` or `Note:`."""
    labels = []
    text = text.replace("\r", "\n").replace("\xa0", " ").replace("\u202f", " ")
    for found in filter(None, (_pattern().match(text, start) for start in _marked_lines(text))):
        name = found["name"] or found["nick"] or found["sender"]
        words = name.split()
        if len(words) == 1 or not any(w.islower() and w not in _PARTICLES for w in words):
            # A time and a name alone may be an item of an agenda.
            is_timed = found["before"] and found["alone"] is None
            is_certain = bool(is_timed or _NUMBERED.fullmatch(name))
            labels.append(Label(found.start(), found.end(), name, is_certain))
    return labels


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(_LABEL)


def _marked_lines(text: str) -> list[int]:
    """The starts of the lines with an early colon or `>`: far quicker than to try every line."""
    starts = set()
    for mark in ":：>":
        line_end = 0
        while line_end >= 0 and (at := text.find(mark, line_end)) >= 0:
            start = text.rfind("\n", line_end, at) + 1
            if at - start <= MAX_LABEL and text[start:at].count(" ") <= MAX_LABEL_WORDS:
                starts.add(start)
            line_end = text.find("\n", at)
    return sorted(starts)


def find_labels(text: str) -> list[Label]:
    """The labels, if the text is a conversation: speakers return, and open many paragraphs."""
    labels = possible_labels(text)
    if len(labels) < 2:
        return []
    # Under a label on a line of its own, `Yes: very.` is speech.
    turns = Counter(label.name for label in labels)
    labels[1:] = [
        label
        for before, label in pairwise(labels)
        if turns[label.name] > 1 or label.is_certain or text[before.end : label.start].strip()
    ]
    if 2 * sum(bool(_LIST_BELOW.match(text, label.end)) for label in labels) > len(labels):
        return []  # they are headings, such as `Fixes:` in release notes
    names = {label.name for label in labels}
    all_certain = all(label.is_certain for label in labels)
    if not all_certain and len(labels) < MIN_TURNS_EACH * len(names):
        return []
    paragraphs = max(map(text.count, ("\n\n", "\r\n\r\n", ".\n", ".\r")))
    # The more often speakers return, the longer a turn may be, as in an earnings call.
    each = 1 if len(names) == 1 else min(max(len(labels) / len(names), 3), 10)
    is_dense = paragraphs <= each * len(labels) and len(text) <= MAX_MEAN_TURN * len(labels)
    return labels if is_dense else []


def blanked(text: str, labels: Iterable[Label]) -> str:
    """The text with a paragraph break of the same length in place of each label."""
    parts, kept_from = [], 0
    for start, end, *_ in labels:
        parts += [text[kept_from:start], "\n\n".ljust(end - start)]
        kept_from = end
    return "".join([*parts, text[kept_from:]])
