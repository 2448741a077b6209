"""Cuts a text into blocks that no sentence crosses: paragraphs, headings and list items."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trk.text.languages import stop_words

BULLET = re.compile(r"\s*[-*+•‣◦▪●·]\s+(?=\S)")
NUMBER = re.compile(r"\s*\(?(?:\d{1,2}|[a-z])[.)]\s+(?=\S)")
# A Markdown heading, a table row, a code fence or a rule, as they turn up in plain text.
_MARKUP = re.compile(r"\s*(?:#{1,6}\s|\||```|[-=_*~]{3,}\s*$)")
# Text is wrapped at a width between these, if it is wrapped at all.
MIN_WRAP, MAX_WRAP = 50, 160
SHORT_LINE = 0.7


def find_blocks(text: str, language: str, lines: bool = False) -> Iterator[tuple[int, str]]:
    """Each block's offset and text. With `lines`, each line is a block."""
    start = 0
    paragraph: list[str] = []
    for line in [*text.splitlines(keepends=True), "\n"]:
        blank = line.isspace()
        if paragraph and (blank or lines):
            for block in _cut(paragraph, language) if len(paragraph) > 1 else paragraph:
                yield start, block
                start += len(block)
            paragraph = []
        if blank:
            start += len(line)
        else:
            paragraph.append(line)


def _cut(lines: list[str], language: str) -> Iterator[str]:
    """Join the lines of a paragraph wherever the line end is only a wrap."""
    width = max(len(line.strip()) for line in lines)
    items = [bool(BULLET.match(line) or NUMBER.match(line)) for line in lines]
    is_list = sum(items) > 1
    first = 0
    for i in range(1, len(lines)):
        above, below = lines[i - 1].strip(), lines[i].strip()
        if (
            (items[i] and (is_list or above[-1] in ".:!?"))
            or _MARKUP.match(above)
            or _MARKUP.match(below)
            or (
                items[first]
                and below[0].isupper()
                and lines[i][0] == below[0]
                and is_list
                and _may_end(above, language)
            )
            or (_ends_early(above, below, width) and _may_end(above, language))
        ):
            yield "".join(lines[first:i])
            first = i
    yield "".join(lines[first:])


def _ends_early(above: str, below: str, width: int) -> bool:
    """Whether the writer ended this line, and not the margin."""
    if below[0].islower() or width < MIN_WRAP:
        return False
    return width > MAX_WRAP or len(above) + len(below.split(None, 1)[0]) < SHORT_LINE * width


def _may_end(line: str, language: str) -> bool:
    return line[-1] not in ",-–(" and line.rsplit(None, 1)[-1] not in stop_words(language)
