"""The lines of a page, and which of them are body text: not headers, numbers, contents or code."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from trk.formats.documents.prose import preformatted_prose

# In multiples of the type size.
MARGIN_GAP = 1.7
MIN_DROP_CAPITAL = 1.8
MIN_NUMBERED_LINES = 8
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d+)?\W*", re.I)
_LINE_NUMBER = re.compile(r"^\d{1,4}(?: |$)")
_DROP_CAPITAL = re.compile(r"[\"“‘«]?[A-ZÀ-ÞΑ-ΩА-Я]")
_DOT_LEADER = re.compile(r"(?:\. ?){6}\s*\w{1,5}$")  # in a table of contents


class Line(NamedTuple):
    """Places are in points, from the bottom left of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    page: int
    is_bold: bool = False
    is_code: bool = False


def body_lines(pages: list[list[Line]]) -> list[Line]:
    lines = _without_code(_without_running_lines([*map(_without_line_numbers, pages)]))
    return [line for line in lines if not _DOT_LEADER.search(line.text[-40:])]


def with_drop_capitals(page: list[Line]) -> list[Line]:
    """A large first letter is a line of its own, until it is joined to the top line beside it."""
    for capital in [line for line in page if _DROP_CAPITAL.fullmatch(line.text)][:20]:
        beside = [
            line
            for line in page
            if capital.size > MIN_DROP_CAPITAL * line.size
            and abs(line.left - capital.right) < 1.5 * line.size
            and -line.size < line.baseline - capital.baseline < 0.8 * capital.size
        ]
        if len(beside) > 1:
            first = max(beside, key=lambda line: line.baseline)
            gap = " " * _is_own_word(capital.text[-1], first.text, page)
            joined = first._replace(text=capital.text + gap + first.text, left=capital.left)
            page = [joined if line is first else line for line in page if line is not capital]
    return page


def _is_own_word(capital: str, rest: str, page: list[Line]) -> bool:
    """Tells `A salt` from `After` by the other words on the page."""
    words = Counter(re.findall(r"\w+", " ".join(line.text for line in page).lower()))
    following = re.split(r"\W", rest.lower())[0]
    is_known = words[following] > 1 and capital.lower() + following not in words
    return capital in "AIO" and is_known


def _without_line_numbers(page: list[Line]) -> list[Line]:
    """Manuscripts and court papers count their lines in the margin."""
    found = [_LINE_NUMBER.match(line.text) for line in page]
    numbers = [int(number[0]) for number in found if number]
    counted = sum(after == before + 1 for before, after in pairwise(numbers))
    if counted < max(MIN_NUMBERED_LINES, len(page) / 3):
        return page
    bare = [line._replace(text=_LINE_NUMBER.sub("", line.text)) for line in page]
    return [line for line in bare if line.text]


def _without_running_lines(pages: list[list[Line]]) -> list[Line]:
    """Drop page numbers, and lines that recur at one height in the top or bottom margin."""
    margins = [_margin_lines(page) for page in pages]
    counts = Counter(key for margin in margins for key in set(map(_running_key, margin)))
    # A header that names the chapter may be alone of its kind, but not at its height. The titles of
    # slides share a height too, but few of them recur.
    recurring: Counter[tuple[int, float]] = Counter()
    single: Counter[tuple[int, float]] = Counter()
    for (_, place), count in counts.items():
        (recurring if count > 1 else single)[place] += count
    enough = max(2, len(pages) // 4)

    def is_running(line: Line) -> bool:
        _, place = key = _running_key(line)
        is_usual = counts[key] >= enough or recurring[place] >= max(enough, 1.5 * single[place])
        return is_usual or bool(_PAGE_NUMBER.fullmatch(line.text))

    return [
        line
        for page, margin in zip(pages, margins, strict=True)
        for line in page
        if not (line in margin and is_running(line))
    ]


def _running_key(line: Line) -> tuple[str, tuple[int, float]]:
    return re.sub(r"\d+", "#", line.text), (round(line.baseline), line.size)


def _margin_lines(page: list[Line]) -> set[Line]:
    """The first and last one or two rows of a page, if a gap sets them apart or it is a number."""
    found: set[Line] = set()
    downwards = sorted(page, key=lambda line: -line.baseline)
    for inwards in (downwards[:5], downwards[:-6:-1]):
        found.update(line for line in inwards[:1] if line.text.isdigit() and len(page) > 1)
        for count, (outer, inner) in enumerate(pairwise(inwards), 1):
            if abs(outer.baseline - inner.baseline) > MARGIN_GAP * outer.size:
                found.update(inwards[:count])
                break
            if abs(inwards[0].baseline - inner.baseline) > MARGIN_GAP * outer.size:
                break
    return found


def _without_code(lines: list[Line]) -> list[Line]:
    if sum(line.is_code for line in lines) >= 0.8 * len(lines):  # a typescript
        return lines
    kept: list[Line] = []
    for is_code, group in groupby(lines, lambda line: line.is_code):
        run = list(group)
        if not is_code or preformatted_prose("\n".join(line.text for line in run)):
            kept += run
    return kept
