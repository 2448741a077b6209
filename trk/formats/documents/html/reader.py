"""The body of a web page: all the prose in and around its article, less the boilerplate."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from trk.errors import TrkError
from trk.formats.documents.html.blocks import Block, Box, find_blocks, paragraphs_of
from trk.formats.documents.html.boilerplate import is_marked_boilerplate, is_named_boilerplate
from trk.formats.documents.html.outline import pick_article
from trk.formats.documents.prose import ends_sentence, join_paragraphs
from trk.text.documents import Text

# The article is the innermost element with this share of what trafilatura picks.
ARTICLE_SHARE = 0.9
# A part beside the article with this share of its text in menus holds teasers.
TEASER_LINK_SHARE = 0.25


def read_html(source: str) -> Text:
    blocks = find_blocks(source)
    text = join_paragraphs(paragraphs_of(_Page(blocks).body() if blocks else []))
    if source.strip() and not text.text:
        raise TrkError("no article in this page; if scripts fill it in, save it from a browser")
    return text


class _Page:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        boxes: dict[Box, None] = {}
        for block in blocks:
            boxes.update(dict.fromkeys(block.box.lineage(known=boxes)))
        self.boxes = list(boxes)  # each after its parent
        self.whole = self.boxes[0]
        self.picked = pick_article(blocks) or {b for b in blocks if not b.is_menu_entry}

    def body(self) -> list[Block]:
        boilerplate = self._boilerplate()
        shown = {block for block in self.blocks if block.box not in boilerplate}
        weight = self._summing(self.picked & shown)
        spine = [box for box in self.boxes if weight(box) >= ARTICLE_SHARE * weight(self.whole) > 0]
        *around, article = [box for box in spine if box.end - box.start > 1] or [self.whole]
        kept = {block for block in shown if not (block.is_data or block.is_menu_entry)}
        kept -= set(self._strays(shown, set(around), article))
        kept -= set(self._idle_headings(kept, article))
        kept.update(self._title(kept))
        return [block for block in self.blocks if block in kept]

    def _summing(self, chosen: Iterable[Block]) -> Callable[[Box], int]:
        """A function that counts a box's characters among the chosen, in constant time."""
        chosen = set(chosen)
        sums = [0, *accumulate(len(block.text) * (block in chosen) for block in self.blocks)]
        return lambda box: sums[min(box.end, len(self.blocks))] - sums[box.start]

    def _boilerplate(self) -> set[Box | None]:
        picked = self._summing(self.picked)
        prose = self._summing(block for block in self.blocks if block.is_prose)
        sentences = self._summing(block for block in self.blocks if ends_sentence(block.text))
        titles = self._summing(block for block in self.blocks if block.level == 1)
        # A box around the whole article may have any name, or be a <nav> that was never closed.
        wrappers = {
            box
            for box in self.boxes
            if (titles(box) or box.tag == "main") and prose(box) > prose(self.whole) / 2
        }
        for box in reversed(self.boxes):
            if box in wrappers and box.parent:
                wrappers.add(box.parent)
        found: set[Box | None] = set()
        for box in self.boxes:
            is_minor = picked(box) <= picked(self.whole) / 2
            if box not in wrappers and (
                box.parent in found
                or is_marked_boilerplate(box)
                or (
                    is_minor
                    and is_named_boilerplate(box, self.blocks[box.start], sentences(box) > 0)
                )
            ):
                found.add(box)
        return found

    def _strays(self, shown: set[Block], around: set[Box], article: Box) -> Iterator[Block]:
        """What lies beside the article and is not more of it. Each part is judged as a whole."""
        size = self._summing(shown)
        prose = self._summing(block for block in shown if block.is_prose)
        menus = self._summing(block for block in shown if block.is_menu_entry)
        kinds = {box.kind for box in (*around, article) if box.kind[1:] != ("div", None)}
        for box in self.boxes:
            is_beside = box.parent in around and box not in around and box is not article
            if is_beside and box.kind not in kinds:  # a second <article> is like the first
                own = self.blocks[box.start : box.end]
                if menus(box) > TEASER_LINK_SHARE * size(box):
                    yield from (
                        b for b in own if not (b.level or (b.is_prose and b in self.picked))
                    )
                elif prose(box) < size(box) / 2:
                    yield from (b for b in own if not (b.level or b.is_prose or b.is_item))

    def _idle_headings(self, kept: set[Block], article: Box) -> Iterator[Block]:
        """The headings that head only what is left out."""
        # From the end back: the least level met since a kept paragraph, and whether the paragraph
        # met last was left out.
        least, heads_gap = 0, False
        for place, block in reversed(list(enumerate(self.blocks))):
            if not block.level:
                heads_gap = block not in kept and not block.is_data
                least = 99 if block in kept else least
            elif block in kept:
                is_outside = not article.start <= place < article.end
                is_empty = block.level >= least
                if (is_empty and (heads_gap or is_outside)) or (is_outside and block.is_link):
                    yield block
                least, heads_gap = min(least, block.level), False

    def _title(self, kept: set[Block]) -> list[Block]:
        """The last <h1> before the text, though it is in a banner."""
        titles: list[Block] = []
        for block in self.blocks:
            if block in kept and (block.level or block.is_prose):
                is_repeat = titles and (block.level == 1 or block.text == titles[0].text)
                return [] if is_repeat else titles
            if block.level == 1 and not block.is_link:
                titles = [block]
        return []
