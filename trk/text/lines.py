"""Tells the line ends that a writer meant, inside a paragraph, from those of a hard wrap."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trk.text.languages import stop_words

BULLETS = "-–*+•‣⁃◦▪●·"
_ITEM = re.compile(rf"(?:[{BULLETS}]|\(?(?:\d{{1,2}}|[a-z])[.)])\s")
_RUN_IN_ITEM = re.compile(rf"(?<!\S)(?:[{BULLETS}] ?)?(\d{{1,2}}|[a-z])(\.\)|[.)]) (?=(\w))")
# A turn in a chat, a line of a log, or a field of a letter's head.
_TURN = re.compile(r"\[?[\d/.-]* ?\d\d?:\d\d|<\w+> |[A-Z][\w-]*(?: [A-Z]\w*)?: ")
# A Markdown heading, a table row, a code fence or a rule, as they turn up in plain text.
_MARKUP = re.compile(r"#{1,6}\s|\||```|[-=_*~]{3,}$")
# Text is wrapped at a width between these, if it is wrapped at all.
MIN_WRAP, MAX_WRAP = 50, 160
SHORT_LINE = 0.7


def meant_breaks(paragraph: str, language: str, every_line: bool = False) -> Iterator[int]:
    """The offsets of the lines that begin a heading, a list item or a paragraph of their own."""
    raw_lines = paragraph.splitlines(keepends=True)
    lines = [line.strip() or "?" for line in raw_lines]
    width = max(map(len, lines))
    items = [bool(_ITEM.match(line)) for line in lines]
    is_list = sum(items) > 1
    turns = [bool(_TURN.match(line)) for line in lines]
    is_chat = sum(turns) > max(1, len(lines) / 4)
    is_roll = _is_roll(lines, width) and not paragraph.isupper()
    offset, in_item = 0, items[0]
    for i in range(1, len(lines)):
        above, below = lines[i - 1], lines[i]
        offset += len(raw_lines[i - 1])
        opens_item = items[i] and (is_list or above[-1] in ".:!?")
        marked = every_line or opens_item or (turns[i] and is_chat) or _is_markup(above, below)
        leaves_list = is_list and in_item and raw_lines[i][0].isupper()
        unwrapped = is_roll or leaves_list or _ends_early(above, below, width)
        if marked or (unwrapped and _may_end(above, language)):
            in_item = items[i]
            yield offset


def _is_roll(lines: list[str], width: int) -> bool:
    """A wrap would seldom fall before a capital on every line."""
    return len(lines) >= (3 if width < MIN_WRAP else 6) and all(line[0].isupper() for line in lines)


def _is_markup(above: str, below: str) -> bool:
    """Whether a quoted passage begins or ends here, or either line is Markdown."""
    return (above[0] == ">") != (below[0] == ">") or any(map(_MARKUP.match, (above, below)))


def run_in_items(text: str, start: int, end: int) -> Iterator[int]:
    """Where the later items begin, if a block is a list on one line: 1) Boil it 2) Add tea"""
    last = _RUN_IN_ITEM.match(text, start)
    if not last or not last[3].isupper():
        return
    for item in _RUN_IN_ITEM.finditer(text, last.end(), end):
        successor = str(int(last[1]) + 1) if last[1].isdecimal() else chr(ord(last[1]) + 1)
        is_next = item.group(1, 2) == (successor, last[2]) and item[3].isupper()
        if is_next and not follows_name(text, item.start()):
            yield (last := item).start()


def follows_name(text: str, place: int) -> bool:
    """Whether a number here belongs to the word before it, as in "Table 2"."""
    word = text[max(0, place - 20) : place].rstrip().rpartition(" ")[2]
    return word.isalpha() and word.istitle()


def _ends_early(above: str, below: str, width: int) -> bool:
    if below[0].islower() or width < MIN_WRAP:
        return False
    return width > MAX_WRAP or len(above) + len(below.split(None, 1)[0]) < SHORT_LINE * width


def _may_end(line: str, language: str) -> bool:
    return line[-1] not in ",-–(" and line.rsplit(None, 1)[-1] not in stop_words(language)
