"""Splits a text into units: sentences, headings and list items."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sentencex import segment

from trk.text.blocks import BULLET, NUMBER, find_blocks

MAX_UNIT_CHARACTERS = 2_000
# sentencex takes quadratic time in what it is given at once.
WINDOW = 2 * MAX_UNIT_CHARACTERS
# sentencex never splits between two quotation marks. That suits a short quotation, but a long
# one, or a stray mark as in 6", would swallow sentences: those marks are hidden from it.
_QUOTATIONS = {
    '"': re.compile(r'"(?:(?<![^\s(\[—–:-]")(?=\S)[^"]{1,240}(?<=\S)"(?!\w))?'),
    "“": re.compile(r"“(?:[^“”]{1,240}”)?"),
}
_HIDDEN_CLOSER = re.compile(r"([.!?])[\0”]")
_WRAPS = re.compile(r"[^\S ]")


def split_sentences(
    text: str, language: str = "en", lines: bool = False
) -> Iterator[tuple[int, int, int]]:
    """Each unit's start, end, and the start of its block. With `lines`, each line is a unit."""
    for block_start, block in find_blocks(text, language, lines):
        bullet = None if lines else BULLET.match(block)
        content = block[bullet.end() :].rstrip() if bullet else block.rstrip()
        offset = block_start + (bullet.end() if bullet else 0)
        start = end = -1
        for piece in [content] if lines else _pieces(_for_splitter(content), language):
            trimmed = piece.strip()
            if trimmed:
                begin = offset if piece[0] == trimmed[0] else offset + piece.index(trimmed[0])
                if start < 0:
                    start = begin
                elif trimmed[0].isupper() or not _continues(text[start:end], trimmed):
                    yield from _bounded(text, start, end, block_start)
                    start = begin
                end = begin + len(trimmed)
            offset += len(piece)
        if start >= 0:
            yield from _bounded(text, start, end, block_start)


def _for_splitter(block: str) -> str:
    """The block with what misleads sentencex replaced, character for character."""
    if not block.isprintable():
        block = _WRAPS.sub(" ", block)
    if number := NUMBER.match(block):
        block = number[0].replace(".", ")") + block[number.end() :]
    for mark, quotation in _QUOTATIONS.items():
        if mark in block:
            block = quotation.sub(lambda found: found[0] if len(found[0]) > 1 else "\0", block)
    if "\0" in block:
        block = _HIDDEN_CLOSER.sub(r"X\1", block).replace("\0", "X")
    return block


def _pieces(block: str, language: str) -> list[str]:
    pieces: list[str] = []
    start = 0
    while len(block) - start > WINDOW:
        found = segment(language, block[start : start + WINDOW])
        # The window cut the last piece short, so the next window begins with it.
        pieces += found[:-1] or [found[0][: _cut_point(found[0], 0)]]
        start += sum(map(len, found[:-1])) or len(pieces[-1])
    return pieces + segment(language, block[start:])


def _continues(sentence: str, piece: str) -> bool:
    """Whether a split was at an abbreviation or a citation that sentencex does not know."""
    if len(sentence) > MAX_UNIT_CHARACTERS // 2:
        return False
    if piece[0] in ",;:)]" or not any(map(str.isalnum, piece)):
        return True
    return piece[0].islower() and piece.split(None, 1)[0].islower() and not sentence[0].islower()


def _bounded(text: str, start: int, end: int, block: int) -> Iterator[tuple[int, int, int]]:
    while end - start > MAX_UNIT_CHARACTERS:
        cut = _cut_point(text, start)
        yield start, start + len(text[start:cut].rstrip()), block
        start = cut
        while text[start].isspace():
            start += 1
    yield start, end, block


def _cut_point(text: str, start: int) -> int:
    """Where to cut an overlong unit: after a clause if possible, else after a word."""
    limit = start + MAX_UNIT_CHARACTERS
    for mark in ("; ", ", ", "，", " "):
        if (place := text.rfind(mark, start + MAX_UNIT_CHARACTERS // 2, limit)) >= 0:
            return place + 1
    return limit
