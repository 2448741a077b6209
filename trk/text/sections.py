"""The parts of a text: where its sections begin, and which parts are not its own prose."""

import re
from bisect import bisect_right

import numpy as np

from trk.arrays import Bools
from trk.text import characters as kind
from trk.text.documents import Batch, Text

MAX_HEADING_WORDS = 14
# A notice with no heading after it this soon is taken to be one paragraph long.
MAX_NOTICE_CHARACTERS = 6_000

_LINE = re.compile(
    r"""\n[ \t]*(?=[A-Z`~\#\d])(?:
      (?P<fence>```|~~~)
    | (?:\#+\s|\d[\d.]{0,8}\s{1,4})?
      (?: (?P<list>(?:(?:Normative|Informative)\ )?References|REFERENCES|Bibliography|BIBLIOGRAPHY
            |Works\s[Cc]ited|Literatur(?:verzeichnis)?|Références|Referencias|Referências
            |Einzelnachweise|Weblinks|Bibliographie|Bibliografía|Bibliografia
            |External\ [Ll]inks|Further\ [Rr]eading|See\ [Aa]lso)
        | (?P<notice>Acknowledge?ments?|ACKNOWLEDGE?MENTS?|About\ the\ [Aa]uthors?
            |Author(?:['’]s|s['’])\ Address(?:es)?|Status\ of\ [Tt]his\ (?:Memo|[Dd]ocument)
            |(?:Full\ )?Copyright(?:\ Notice|\ Statement)?|SIGNATURES
            |Table\ of\ [Cc]ontents|(?:TABLE\ OF\ )?CONTENTS|(?:LIST\ OF\ )?ILLUSTRATIONS
            # In a contract, a numbered "License" is part of the matter.
            |(?<![\d.]\s)(?:Licen[cs]e|LICEN[CS]E|Disclaimer|DISCLAIMER)
            |(?:(?:Special|Cautionary|Note|SPECIAL|CAUTIONARY|NOTE)[\w ]{1,40})?
             (?i:forward.looking\ (?:statements|information)))
      )[ \t\r:.]*(?=\n)
    | Appendix | APPENDIX | \#+\s | [A-Z][a-z]+(?:\ [A-Za-z]+){0,2}\r?(?=\n\r?\n)  # a heading
    )""",
    re.VERBOSE,
)
_PARAGRAPH = re.compile(r"\s*.*?(?:\n\s*\n|$)", re.DOTALL)
_NEXT_HEADING = re.compile(r"\n\r?\n[ \t]*[A-Z\d#][^\n]{0,80}(?<![.,;:\r])\r?\n\r?\n")
# Electronic books fence their matter off from the publisher's notices.
_BOOK_START, _BOOK_END = re.compile(r"\*\*\* ?START OF .*"), re.compile(r"\*\*\* ?END OF ")


def non_prose_spans(text: Text) -> list[tuple[int, int]]:
    """Fenced code, lists of references, licences and other notices: in order, and disjoint."""
    if "\n" not in text.text:
        return []
    spans: list[tuple[int, int]] = []
    for start, end in sorted([*_titled_spans(text), *_around_book(text.text)]):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def set_aside(batch: Batch) -> list[int]:
    """The starts and ends of those spans in the batch, in turn and in order."""
    return [
        offset + limit
        for text, offset in zip(batch.texts, batch.offsets.tolist(), strict=False)
        for span in non_prose_spans(text)
        for limit in span
    ]


def marked_headings(batch: Batch) -> Bools:
    """The units that open a heading by their format's word: (sentences,)."""
    starts = [
        offset + start
        for text, offset in zip(batch.texts, batch.offsets.tolist(), strict=False)
        for start in text.headings
    ]
    marked = np.zeros(len(batch) + 1, bool)
    marked[batch.ends.searchsorted(starts, "right")] = True
    return marked[:-1]


def headings(batch: Batch) -> Bools:
    """The marked headings; in a text with hardly any, also short lines with no full stop."""
    marked, kinds = batch.shared(marked_headings), batch.words.kinds
    first, last = kinds[batch.starts], kinds[batch.ends - 1]
    guessed = batch.opens_block & np.append(batch.opens_block[1:], True) & ~batch.bulleted
    guessed &= (batch.word_counts <= MAX_HEADING_WORDS) & (first != kind.LOWER)
    guessed &= (first != kind.QUOTE) & ((last >= kind.DIGIT) | (last == kind.CLOSING))
    is_plain = np.array([len(text.headings) < 2 and not text.speakers for text in batch.texts])
    return marked | (guessed & is_plain[batch.text_of])


def _titled_spans(text: Text) -> list[tuple[int, int]]:
    spans, fence, references = [], None, None
    for found in _LINE.finditer(f"\n{text.text}"):
        start = found.start()
        if found["fence"] and fence is None:
            fence = start
        elif found["fence"] and fence is not None:
            spans.append((fence, found.end() - 1))
            fence = None
        elif fence is None:
            if references is not None and not found["list"]:
                spans.append(_up_to_heading(text, references, start))
                references = None
            # Early in a text, such a line is in a table of contents.
            if found["list"] and references is None and start > len(text.text) // 3:
                references = start
            if found["notice"]:
                spans.append(_up_to_heading(text, start, _notice_end(text, start, found.end() - 1)))
    if references is not None:
        spans.append(_up_to_heading(text, references, len(text.text)))
    return spans


def _notice_end(text: Text, title: int, start: int) -> int:
    limit, following = start + MAX_NOTICE_CHARACTERS, bisect_right(text.headings, title)
    marked = text.headings[max(following - 1, 0) : following + 1]  # its own and the next
    if len(marked) == 2 and marked[0] == title and marked[1] <= limit:
        return marked[1]
    if heading := _NEXT_HEADING.search(text.text, start, limit):
        return heading.start()
    paragraph = _PARAGRAPH.match(text.text, start, limit)
    return paragraph.end() if paragraph else start


def _up_to_heading(text: Text, start: int, end: int) -> tuple[int, int]:
    following = bisect_right(text.headings, start)
    return start, min([end, *text.headings[following : following + 1]])


def _around_book(text: str) -> list[tuple[int, int]]:
    if "*" not in text or not (opening := _BOOK_START.search(text)):
        return []
    closing = _BOOK_END.search(text, opening.end())
    return [(0, opening.end()), *([(closing.start(), len(text))] if closing else [])]
