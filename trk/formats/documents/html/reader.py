"""The body of a web page: all the prose in and around its article, less the boilerplate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from trk.errors import TrkError
from trk.formats.documents.html.blocks import Block, Box, paragraphs_of
from trk.formats.documents.html.boilerplate import boilerplate_names, is_marked_boilerplate
from trk.formats.documents.html.outline import pick_article
from trk.formats.documents.html.walker import find_blocks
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
        kept -= set(self._strays(shown, [*around, article]))
        kept -= set(self._idle_headings(kept, article))
        kept.update(self._title(kept))
        return [block for block in self.blocks if block in kept]

    def _summing(self, chosen: Iterable[Block]) -> Callable[[Box], int]:
        """A function that counts a box's characters among the chosen, in constant time."""
        chosen = set(chosen)
        sums = [0, *accumulate(len(block.text) * (block in chosen) for block in self.blocks)]
        return lambda box: sums[min(box.end, len(self.blocks))] - sums[box.start]

    def _boilerplate(self) -> set[Box | None]:
        exempt, named = self._exempt(), self._named()
        found: set[Box | None] = set()
        for box in self.boxes:
            is_suspect = box in named or is_marked_boilerplate(box)
            if box.parent in found or (is_suspect and box not in exempt):
                found.add(box)
        return found

    def _exempt(self) -> set[Box | None]:
        """A box around the whole article may have any name, or be a <nav> that was never closed.

        And a <header> with a title and no links opens the article, not the site.
        """
        prose = self._summing(block for block in self.blocks if block.is_prose)
        titles = self._summing(block for block in self.blocks if block.level == 1)
        links = self._summing(block for block in self.blocks if block.is_link)
        found: set[Box | None] = set()
        for box in reversed(self.boxes):
            holds_most = prose(box) > prose(self.whole) / 2
            holds_article = holds_most and (titles(box) or box.tag == "main")
            if holds_article or box in found:
                found |= {box, box.parent}
            elif box.tag == "header" and titles(box) and not links(box):
                found.add(box)
        return found

    def _named(self) -> set[Box]:
        """The boxes named like boilerplate, unless alone or together they hold the article."""
        picked = self._summing(self.picked)
        sentences = self._summing(block for block in self.blocks if ends_sentence(block.text))
        half = picked(self.whole) / 2
        names = {
            box: boilerplate_names(box, self.blocks[box.start], sentences(box) > 0)
            for box in self.boxes
            if picked(box) <= half
        }
        held: Counter[str] = Counter()
        for box, own in names.items():
            held.update(dict.fromkeys(own, picked(box)))
        return {box for box, own in names.items() if any(held[name] <= half for name in own)}

    def _strays(self, shown: set[Block], spine: list[Box]) -> Iterator[Block]:
        """What lies beside the article and is not more of it. Each part is judged as a whole.

        `spine` has the boxes from the <body> down to the article.
        """
        size = self._summing(shown)
        prose = self._summing(block for block in shown if block.is_prose)
        menus = self._summing(block for block in shown if block.is_menu_entry)
        lone_links = self._summing(block for block in shown if block.is_link and not block.is_item)
        depths: dict[Box | None, int] = {box: depth for depth, box in enumerate(spine)}
        marked = max((depths[box] for box in spine if box.tag in ("main", "article")), default=0)
        # A second <article> is like the first, but bare <div>s have nothing in common.
        kinds = {box.kind for box in spine if box.kind[1:] != ("div", None)}
        for box in self.boxes:
            depth = depths.get(box.parent, len(spine))
            if depth >= len(spine) - 1 or box in depths or box.kind in kinds:
                continue
            own = [block for block in self.blocks[box.start : box.end] if not block.level]
            # Outside what the page itself calls its article, one "Read more" or "Reply" will do.
            is_extra = depth < marked and lone_links(box) and prose(box) < prose(spine[-1])
            if is_extra or menus(box) > TEASER_LINK_SHARE * size(box):
                yield from (block for block in own if not (block.is_prose and block in self.picked))
            elif prose(box) < size(box) / 2:
                yield from (block for block in own if not (block.is_prose or block.is_item))
            yield from (block for block in own if "©" in block.text[:20])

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
                if is_outside + is_empty + block.is_link > 1 or (is_empty and heads_gap):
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
