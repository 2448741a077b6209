"""Turns a PDF's lines into paragraphs: running headers go, and wraps and hyphens are mended."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from trk.formats.documents.pdf.hyphenation import HYPHENS, Unwrapper
from trk.formats.documents.prose import BULLET, Paragraph
from trk.text.characters import UNSPACED, kind_of

# Lengths on the page are in multiples of the type size.
SAME_SIZE = 0.06
PARAGRAPH_GAP = 1.25  # times the usual distance between lines
INDENT = 0.7
MARGIN_GAP = 1.7
# A table's row spreads its characters this many times wider than prose does.
SPARSE = 1.7
MAX_HEADING_CHARACTERS = 150
# A line under this share of the usual width was ended by the writer.
SHORT_LINE = 0.75
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d+)?\W*", re.I)
_ITEM = re.compile(r"[•‣◦▪●·\uf0b7]\s*|(?=\(?\d{1,2}[.)]\s|\[\d+\]\s)")
_SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’)\]]*$")
_DOT_LEADER = re.compile(r"(?:\. ?){6}\s*\w{1,5}$")  # in a table of contents


class Line(NamedTuple):
    """Places are in points, from the bottom left of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool = False
    is_code: bool = False


def find_paragraphs(pages: list[list[Line]]) -> Iterator[Paragraph]:
    lines = _without_code(_without_running_lines(pages))
    lines = [line for line in lines if not _DOT_LEADER.search(line.text)]
    if not lines:
        return
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    unwrap = Unwrapper([line.text for line in lines])
    usual_pitch = sorted(map(_pitch, lines))[len(lines) // 2]
    for block in _resumed(list(_blocks(lines)), body_size):
        if len(lines) > 10 and all(_pitch(line) > SPARSE * usual_pitch for line in block):
            continue
        text = unwrap([line.text for line in block])
        if (item := _ITEM.match(text)) and item[0]:
            text = BULLET + text[item.end() :]
        stands_out = block[0].size > body_size * (1 + SAME_SIZE) or block[0].is_bold
        is_heading = stands_out and len(text) <= MAX_HEADING_CHARACTERS and text[-1:] != "."
        yield Paragraph(text, is_heading)


def _pitch(line: Line) -> float:
    wide = sum(kind_of(character) == UNSPACED for character in line.text if character > "\u2e7f")
    return abs(line.right - line.left) / line.size / (len(line.text) + wide)


def _without_running_lines(pages: list[list[Line]]) -> list[Line]:
    """Drop page numbers, and lines that recur at one height in the top or bottom margin."""
    margins = [_margin_lines(page) for page in pages]
    counts = Counter(key for margin in margins for key in set(map(_running_key, margin)))
    # A header that names the chapter may be alone of its kind, but not at its height.
    heights: Counter[tuple[int, float]] = Counter()
    for (_, place), count in counts.items():
        heights[place] += count if count > 1 else 0
    enough = max(2, len(pages) // 4)
    return [
        line
        for page, margin in zip(pages, margins, strict=True)
        for line in page
        if line not in margin
        or not (heights[_running_key(line)[1]] >= enough or _PAGE_NUMBER.fullmatch(line.text))
    ]


def _running_key(line: Line) -> tuple[str, tuple[int, float]]:
    return re.sub(r"\d+", "#", line.text), (round(line.baseline), line.size)


def _margin_lines(page: list[Line]) -> set[Line]:
    """The first and last one or two rows of a page, if a gap sets them apart."""
    found: set[Line] = set()
    downwards = sorted(page, key=lambda line: -line.baseline)
    for inwards in (downwards[:5], downwards[:-6:-1]):
        for count, (outer, inner) in enumerate(pairwise(inwards), 1):
            if abs(outer.baseline - inner.baseline) > MARGIN_GAP * outer.size:
                found.update(inwards[:count])
                break
            if abs(inwards[0].baseline - inner.baseline) > MARGIN_GAP * outer.size:
                break
    return found


def _without_code(lines: list[Line]) -> list[Line]:
    prose = [line for line in lines if not line.is_code]
    return prose if len(prose) > len(lines) / 5 else lines  # else it is a typescript


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    steps = Counter(round((a.baseline - b.baseline) / b.size, 1) for a, b in pairwise(lines))
    leading = next((step for step, _ in steps.most_common() if 0.8 < step < 2.6), 1.2)
    if tighter := [s for s, count in steps.items() if 1 < s < leading and count > len(lines) / 8]:
        leading = min(tighter)
    short = SHORT_LINE * sorted(line.right - line.left for line in lines)[len(lines) // 2]
    block, right = [lines[0]], lines[0].right
    for above, line in pairwise(lines):
        if _starts_block(above, line, leading, max(right, above.left + short)):
            yield block
            block = []
        same_column = block and above.baseline - line.baseline >= 0
        right = max(right, line.right) if same_column else line.right
        block.append(line)
    yield block


def _starts_block(above: Line, line: Line, leading: float, right: float) -> bool:
    step = (above.baseline - line.baseline) / line.size
    if abs(step) < 0.6 and line.left >= above.right - line.size:
        return False  # PDFium ends a line at a superscript
    ends_sentence = bool(_SENTENCE_END.search(above.text))
    runs_on = 0 < step <= PARAGRAPH_GAP * leading and not ends_sentence and line.text[0].islower()
    if abs(above.size - line.size) > SAME_SIZE * line.size or step > PARAGRAPH_GAP * leading:
        return not runs_on
    if (item := _ITEM.match(line.text)) and (item[0] or ends_sentence):
        return True
    if line.text[0].islower() or above.text[-1] in HYPHENS:
        return False
    if above.is_bold != line.is_bold and (above.is_bold or ends_sentence):
        return True
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 3) / len(line.text)
    if step < 0:  # a new column or page
        return above.right + next_word < right
    is_indented = line.left - above.left > INDENT * line.size
    return above.right + next_word < max(right, line.right) or (ends_sentence and is_indented)


def _resumed(blocks: list[list[Line]], body_size: float) -> list[list[Line]]:
    """Rejoin a paragraph that a footnote or a caption interrupted in mid-sentence."""
    joined: list[list[Line]] = []
    unfinished = None
    for block in blocks:
        is_body = abs(block[0].size - body_size) <= SAME_SIZE * body_size
        if is_body and unfinished and block[0].text[0].islower():
            unfinished += block
            block = unfinished
        else:
            joined.append(block)
        if is_body:
            is_open = len(block) > 1 and not _SENTENCE_END.search(block[-1].text)
            unfinished = block if is_open else None
    return joined
