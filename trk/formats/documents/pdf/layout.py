"""Turns a PDF's lines into paragraphs: where each ends, and which are headings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

from trk.formats.documents.pdf.hyphenation import HYPHENS, Unwrapper
from trk.formats.documents.pdf.lines import Line
from trk.formats.documents.prose import (
    BULLET,
    Paragraph,
    could_be_heading,
    ends_sentence,
    is_prose,
)
from trk.text.characters import UNSPACED, kind_of

# Lengths on the page are in multiples of the type size.
SAME_SIZE = 0.06
PARAGRAPH_GAP = 1.25  # times the usual distance between lines
INDENT = 0.7
# A table's row spreads its characters this many times wider than prose does.
SPARSE = 1.7
MIN_HEADING_SIZE = 0.87
# A line under this share of the usual width was ended by the writer.
SHORT_LINE = 0.75
_MAYBE_WIDE = re.compile("[^\x00-\u2e7f]")
_ITEM = re.compile(r"[•‣◦▪●·■▶►➢✓\uf0a7\uf0b7\uf0d8\uf0fc]\s*|(?=\(?\d{1,2}[.)]\s|\[\d+\]\s)")
_SECTION_NUMBER = re.compile(r"(?:[1-9A-Z]\d?(?:\.\d\d?)+\.?|[IVX]+\.) [^\W\d_a-z]")
_CAPTION = re.compile(
    r"(?i)(?:fig|tab|abb|рис|таб|listing|algorithm|[图表図])\w*\.? ?\d[\d.-]*[:.：]"
)


def find_paragraphs(lines: list[Line]) -> list[Paragraph]:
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
    wide = sum(kind_of(character) == UNSPACED for character in _MAYBE_WIDE.findall(line.text))
    return abs(line.right - line.left) / line.size / (len(line.text) + wide)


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
    # In mid-sentence, only a line that is far too short ends a paragraph.
    if not is_closed and step > 0:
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
