"""Turns a PDF's lines into paragraphs: running headers go, and wraps and hyphens are mended."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from trk.formats.documents.pdf.hyphenation import HYPHENS, Unwrapper
from trk.formats.documents.prose import (
    BULLET,
    Paragraph,
    could_be_heading,
    ends_sentence,
    is_prose,
    preformatted_prose,
)
from trk.text.characters import UNSPACED, kind_of

# Lengths on the page are in multiples of the type size.
SAME_SIZE = 0.06
PARAGRAPH_GAP = 1.25  # times the usual distance between lines
INDENT = 0.7
MARGIN_GAP = 1.7
# A table's row spreads its characters this many times wider than prose does.
SPARSE = 1.7
MIN_HEADING_SIZE = 0.87
# A line under this share of the usual width was ended by the writer.
SHORT_LINE = 0.75
MIN_NUMBERED_LINES = 8
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d+)?\W*", re.I)
_LINE_NUMBER = re.compile(r"^\d{1,4}(?: |$)")
_ITEM = re.compile(r"[•‣◦▪●·■▶►➢✓\uf0a7\uf0b7\uf0d8\uf0fc]\s*|(?=\(?\d{1,2}[.)]\s|\[\d+\]\s)")
_SECTION_NUMBER = re.compile(r"(?:[1-9A-Z]\d?(?:\.\d\d?)+\.?|[IVX]+\.) [^\W\d_a-z]")
_CAPTION = re.compile(
    r"(?i)(?:fig|tab|abb|рис|таб|listing|algorithm|[图表図])\w*\.? ?\d[\d.-]*[:.：]"
)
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


def find_paragraphs(pages: list[list[Line]]) -> list[Paragraph]:
    lines = _without_code(_without_running_lines([*map(_without_line_numbers, pages)]))
    lines = [line for line in lines if not _DOT_LEADER.search(line.text)]
    if not lines:
        return []
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    unwrap = Unwrapper([line.text for line in lines])
    blocks = list(_blocks(lines))
    if len(lines) > 10:
        sparse = SPARSE * sorted(map(_pitch, lines))[len(lines) // 2]
        blocks = [block for block in blocks if any(_pitch(line) <= sparse for line in block)]
    return _without_labels([_paragraph(b, unwrap, body_size) for b in _resumed(blocks, body_size)])


def _paragraph(block: list[Line], unwrap: Unwrapper, body_size: float) -> Paragraph:
    texts = [line.text for line in block]
    if (item := _ITEM.match(texts[0])) and item[0]:
        texts[0] = BULLET + texts[0][item.end() :]
    parts = unwrap(texts)
    text, starts = "".join(parts), accumulate(map(len, parts[:-1]), initial=0)
    pages = tuple(zip([line.page for line in block], starts, strict=True))
    size = block[0].size / body_size
    stands_out = size > 1 + SAME_SIZE or all(line.is_bold for line in block)
    stands_out |= len(block) == 1 and (text.isupper() or bool(_SECTION_NUMBER.match(text)))
    is_other = size < MIN_HEADING_SIZE or text.startswith(BULLET) or _CAPTION.match(text)
    return Paragraph(text, stands_out and not is_other and could_be_heading(text), pages)


def _without_labels(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """What stands out in a figure, a table or a byline is no heading, for no prose follows it.

    The first heading is the title. One with a section's number needs no more proof.
    """
    title = next((paragraph for paragraph in paragraphs if paragraph.is_heading), None)
    reach = 0  # over how many more paragraphs the prose that follows can vouch for a heading
    for place, paragraph in reversed(list(enumerate(paragraphs))):
        if not paragraph.is_heading:
            is_text = is_prose(paragraph.text) or paragraph.text.startswith(BULLET)
            reach = 2 if is_text and not _CAPTION.match(paragraph.text) else reach - 1
        elif reach > 0 or paragraph is title or _SECTION_NUMBER.match(paragraph.text):
            reach = max(reach - 1, 0) or bool(_SECTION_NUMBER.match(paragraph.text))
        else:
            paragraphs[place] = paragraph._replace(is_heading=False)
    return paragraphs


def _pitch(line: Line) -> float:
    wide = sum(kind_of(character) == UNSPACED for character in line.text if character > "\u2e7f")
    return abs(line.right - line.left) / line.size / (len(line.text) + wide)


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


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    steps = Counter(round((a.baseline - b.baseline) / b.size, 1) for a, b in pairwise(lines))
    leading = next((step for step, _ in steps.most_common() if 0.8 < step < 2.6), 1.2)
    if tighter := [s for s, count in steps.items() if 1 < s < leading and count > len(lines) / 8]:
        leading = min(tighter)
    widths = sorted(line.right - line.left for line in lines)
    usual, long = widths[len(lines) // 2], widths[len(lines) * 9 // 10]
    block, right = [lines[0]], lines[0].right
    for above, line in pairwise(lines):
        short = SHORT_LINE * (usual if above.page == line.page else long)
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
    is_closed = _is_closed(above)
    runs_on = 0 < step <= PARAGRAPH_GAP * leading and not is_closed and line.text[0].islower()
    if abs(above.size - line.size) > SAME_SIZE * line.size or step > PARAGRAPH_GAP * leading:
        return not runs_on
    if (item := _ITEM.match(line.text)) and (item[0] or is_closed):
        return True
    if line.text[0].islower() or above.text[-1] in HYPHENS:
        return False
    if above.is_bold != line.is_bold and (above.is_bold or is_closed):
        return True
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 3) / len(line.text)
    if (
        not is_closed and step > 0
    ):  # in mid-sentence, only a line that is far too short ends a paragraph
        next_word = max(next_word, (1 - SHORT_LINE) * (right - above.left))
    if step < 0:  # a new column or page
        return above.right + next_word < right
    is_indented = line.left - above.left > INDENT * line.size
    return above.right + next_word < max(right, line.right) or (is_closed and is_indented)


def _is_closed(line: Line) -> bool:
    return ends_sentence(line.text) or line.text[-1] in ":："


def _resumed(blocks: list[list[Line]], body_size: float) -> Iterator[list[Line]]:
    """Rejoin a paragraph that a footnote or a figure interrupted in mid-sentence.

    What interrupted it on an earlier page goes before it, so that the pages stay in order.
    """
    unfinished: list[Line] = []
    asides: list[list[Line]] = []
    for block in blocks:
        first = block[0]
        is_body = abs(first.size - body_size) <= SAME_SIZE * body_size
        is_body &= not _CAPTION.match(first.text)
        is_label = len(block) == 1 and not (first.text[0].islower() or is_prose(first.text))
        if unfinished and (not is_body or (is_label and not _is_closed(first))):
            asides.append(block)
            continue
        if unfinished and _resumes(unfinished[-1], block, asides):
            yield from (aside for aside in asides if aside[0].page < first.page)
            asides = [aside for aside in asides if aside[0].page >= first.page]
            unfinished += block
        else:
            yield from filter(None, [unfinished, *asides])
            unfinished, asides = block, []
        if not (is_body and len(unfinished) > 1 and not _is_closed(unfinished[-1])):
            yield from (unfinished, *asides)
            unfinished, asides = [], []
    yield from filter(None, [unfinished, *asides])


def _resumes(last: Line, block: list[Line], asides: list[list[Line]]) -> bool:
    first = block[0]
    if first.text[0].islower():
        return True
    # A name may begin the rest, and many scripts have no lower case.
    was_cut = last.right - last.left > 0.9 * (first.right - first.left) and len(block) > 1
    has_moved = first.page > last.page or first.baseline > last.baseline
    follows_heading = first.is_bold or any(
        aside[0].size > last.size or aside[0].is_bold for aside in asides
    )
    return was_cut and has_moved and not follows_heading and not _ITEM.match(first.text)
