"""A page's paragraphs, each with the element that holds it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from trk.formats.documents import prose

# The level of a paragraph that is a heading only by its looks.
UNRANKED = 7


@dataclass(eq=False, slots=True)
class Box:
    """An element. Its paragraphs are those from `start` to `end` among the page's."""

    tag: str
    attributes: dict[str, str | None]
    parent: Box | None
    start: int
    end: int = -1

    @property
    def kind(self) -> tuple[Box | None, str, str | None]:
        return self.parent, self.tag, self.attributes.get("class")

    def lineage(self, known: Container[Any]) -> list[Box]:
        """The boxes from the <body> down to this one, less those that are known."""
        boxes, box = [], self
        while box.parent and box not in known:
            boxes.append(box)
            box = box.parent
        return boxes[::-1]


@dataclass(eq=False, slots=True)
class Block:
    """A paragraph. `box` is the innermost element around it, and `level` is 0 but in a heading."""

    text: str
    box: Box
    cell: Box | None
    level: int
    is_item: bool
    is_link: bool
    is_prose: bool
    is_data: bool = False  # a table's label or figure

    @property
    def is_menu_entry(self) -> bool:
        return self.is_link and not (self.level or self.is_prose)

    @property
    def unlinked(self) -> int:
        return 0 if self.is_menu_entry else len(self.text)


def paragraphs_of(blocks: Iterable[Block]) -> Iterator[prose.Paragraph]:
    """A sentence that a page number or a figure broke in two is joined again."""
    parts: list[str] = []
    last = None
    for block in blocks:
        if last and not _runs_on(last, block):
            yield prose.Paragraph(" ".join(parts), last.level > 0)
            parts = []
        parts.append(prose.BULLET * block.is_item + block.text)
        last = block
    yield prose.Paragraph(" ".join(parts), bool(last and last.level))


def _runs_on(above: Block, below: Block) -> bool:
    is_open = above.is_prose and (above.text[-1].isalnum() or above.text[-1] == ",")
    return is_open and below.text[0].islower() and not (above.level or below.level or below.is_item)


def mark_data(table: list[Block], cell_count: int) -> None:
    """In a table of several rows and columns, a cell without prose is data.

    Where few cells are figures or empty, a clause with no full stop is prose too.
    """
    cells = {block.cell for block in table if block.cell}
    rows = {cell.parent for cell in cells}
    if any(cell.tag == "th" for cell in cells) or 1 < len(rows) < len(cells):
        is_wordy = len(cells) > 2 / 3 * cell_count
        with_prose = {
            block.cell
            for block in table
            if block.is_prose or (is_wordy and not block.is_link and prose.is_clause(block.text))
        }
        for block in table:
            block.is_data |= block.cell not in with_prose and block.level in (0, UNRANKED)
