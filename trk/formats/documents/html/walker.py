"""Walks through HTML, and gathers its visible text into paragraphs."""

# ruff: noqa: SIM905
from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cache, partial

from selectolax.lexbor import LexborHTMLParser, LexborNode

from trk.formats.documents import prose
from trk.formats.documents.html.blocks import UNRANKED, Block, Box, mark_data
from trk.formats.documents.html.elements import formula, is_note_mark, is_unread, parse_html
from trk.formats.documents.html.styles import class_rules, look_of

_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_BLOCK_TAGS = {
    *_HEADINGS,
    *"address article aside blockquote body caption center dd details dialog div dl dt".split(),
    *"fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p".split(),
    *"pre search section summary table td th tr ul listing plaintext xmp".split(),
}
_CODE_CLASS = re.compile(r"lang|highlight|code|brush|prettyprint|programlisting", re.IGNORECASE)
_ITEM_MARK = re.compile(r"^ *[*•o+-] +(?=\S)", re.MULTILINE)
_SECTION_LABEL = re.compile(r"(?:\w+ )?(?:[\d.]+|[IVX]+|[A-Z]\.)[ .:]")  # "PART II: ", "A. "
_BULLET = re.compile(r"[•·●▪◦■]\s*")
# A <noscript> with more text than this holds the page, and not a plea to turn scripts on.
_MAX_NOTICE_CHARACTERS = 1000
_MAX_SCRIPT_CHARACTERS = 30
_SHORT_LINE = 40
# Past this share of linked text, a paragraph is a link.
_LINK_SHARE = 0.6


def find_blocks(source: str, linked_rules: dict[str, str] | None = None) -> list[Block]:
    """The paragraphs, without hidden or deleted text, code and the marks of notes."""
    page = parse_html(source)
    own_rules = class_rules("".join(style.text() for style in page.css("style")))
    walker = _Walker(ChainMap(own_rules, linked_rules or {}))
    if body := page.body:
        # Not recursion, for each tag that a page forgets to close nests it deeper.
        visits = [walker.visit(body)]
        while visits:
            if child := next(visits[-1], None):
                visits.append(walker.visit(child))
            else:
                visits.pop()
    return walker.blocks


class _Walker:
    def __init__(self, rules: Mapping[str, str]) -> None:
        self.look = cache(partial(look_of, rules))
        self.blocks: list[Block] = []
        self.box = self.common = Box("html", {}, None, 0)
        self.cell: Box | None = None
        self.table: list[Block] = []  # the paragraphs of the innermost table
        self.level = self.cell_count = 0
        self.in_link = self.in_bold = self.opens_item = self.line_may_end = False
        # The paragraph so far, and how many of its characters are linked, not bold, on this line.
        self.parts: list[str] = []
        self.linked = self.plain = self.line_length = 0

    def visit(self, node: LexborNode) -> Iterator[LexborNode]:
        """Read an element. Each child element is yielded, to be read before this one goes on."""
        tag, attributes = node.tag or "", node.attributes
        styled_as, is_bold = self.look(attributes.get("style"), attributes.get("class"))
        if is_unread(node, attributes, styled_as):
            return
        tag = styled_as if styled_as and tag in ("span", "font", "div") else tag
        if tag not in _BLOCK_TAGS and self._read_whole(node, tag):
            return
        outer = self.box, self.table, self.cell, self.level, self.in_link, self.in_bold
        if tag in _BLOCK_TAGS:
            self._end_paragraph()
        box = self.box = Box(tag, attributes, self.box, len(self.blocks))
        self.table = [] if tag == "table" else self.table
        cells_before = self.cell_count
        if tag in ("td", "th"):
            self.cell, self.cell_count = box, self.cell_count + 1
        self.level = _HEADINGS.get(tag) or self.level or 2 * (attributes.get("role") == "heading")
        self.in_link |= tag == "button" or (tag == "a" and "href" in attributes)
        self.in_bold |= is_bold or tag in ("b", "strong")
        self.opens_item |= tag == "li"
        if tag in ("pre", "listing", "plaintext", "xmp"):
            self._read_preformatted(node)
        elif tag == "noscript":
            body = LexborHTMLParser(node.text()).body
            if body and len(body.text(strip=True)) > _MAX_NOTICE_CHARACTERS:
                yield body
        else:
            for child in node.iter(include_text=True):
                if child.is_text_node:
                    self._add(child.text_content or "")
                elif child.is_element_node:
                    yield child
        if tag in _BLOCK_TAGS:
            self._end_paragraph()
        box.end = len(self.blocks) + bool(self.parts)
        self.opens_item &= tag != "li"
        if tag == "table":
            mark_data(self.table, self.cell_count - cells_before)
            self.cell_count = cells_before
        self.box, self.table, self.cell, self.level, self.in_link, self.in_bold = outer

    def _read_whole(self, node: LexborNode, tag: str) -> bool:
        """Read an inline element that is more than its text, and say whether this was one."""
        before = self.parts[-1] if self.parts else ""
        if tag == "br":
            self._break_line()
        elif tag == "img":
            alt = node.attributes.get("alt") or ""
            is_glyph = len(alt) == 1 or not any(map(str.isalnum, alt))  # a drop capital, an emoji
            self._add(alt if is_glyph else " ")
        elif tag == "math":
            self._add(formula(node))
        elif tag in ("sup", "sub") and len(text := node.text()) <= _MAX_SCRIPT_CHARACTERS:
            if not node.css_matches("a[href*='#']"):
                self._add((prose.superscript if tag == "sup" else prose.subscript)(text, before))
        else:
            return tag == "a" and is_note_mark(node)
        return True

    def _add(self, text: str) -> None:
        if not (bare := text.strip()):
            self.parts += [text] if self.parts and text else []
            return
        if self.line_may_end and not bare[0].islower():
            self._end_paragraph()
        if not self.parts:
            self.common = self.box
        while self.common.end >= 0 and self.common.parent:
            self.common = self.common.parent
        self.parts.append(text)
        self.line_may_end = False
        self.line_length += len(bare)
        self.linked += self.in_link * len(bare)
        self.plain += (not self.in_bold) * len(bare)

    def _break_line(self) -> None:
        """A <br> may end a paragraph or merely wrap a sentence."""
        tail = "".join(self.parts[-4:]).rstrip()
        last_word = tail[-_SHORT_LINE:].rpartition(" ")[2]
        is_label = self.line_length < _SHORT_LINE and not last_word.islower()
        stands_alone = is_label or not self.plain or self.linked >= self.line_length
        self.line_may_end = not self.level and (stands_alone or prose.ends_sentence(tail))
        self.line_length = 0
        self._add(" ")

    def _end_paragraph(self) -> None:
        if not self.parts:
            return
        text = " ".join("".join(self.parts).replace("\u00ad", "").split())
        if bullet := _BULLET.match(text):
            text, self.opens_item = text[bullet.end() :], True
        if any(map(str.isalnum if self.level else str.isalpha, text)):
            is_link = self.linked > _LINK_SHARE * len(text)
            stands_out = not self.plain or (text.isupper() and _SECTION_LABEL.match(text))
            is_title = bool(stands_out) and not (self.opens_item or is_link)
            level = self.level or UNRANKED * (is_title and prose.could_be_heading(text))
            is_item = self.opens_item and not level
            is_prose = prose.is_prose(text) and not (is_link and _is_headline(text))
            self.blocks.append(
                Block(text, self.common, self.cell, level, is_item, is_link, is_prose)
            )
            self.table.append(self.blocks[-1])
            self.opens_item = False
        self.parts, self.line_may_end = [], False
        self.linked = self.plain = self.line_length = 0

    def _read_preformatted(self, node: LexborNode) -> None:
        code = node.css_first("code")
        is_code = code and code.text(strip=True) == node.text(strip=True)
        if is_code or _CODE_CLASS.search(node.attributes.get("class") or ""):
            return
        for line_break in node.css("br"):
            line_break.replace_with("\n")
        node.strip_tags(["del", "s", "strike", "script", "style"])
        passages = prose.preformatted_prose(node.text())
        for passage in passages:
            lead, *items = _ITEM_MARK.split(passage)
            is_title = len(passage.split()) <= 8 and not re.search("[\n:/]", passage)
            self.in_bold = is_title and not prose.ends_sentence(passage)
            for text in (lead, *(prose.BULLET + item for item in items)):
                self._add(text)
                self._end_paragraph()


def _is_headline(text: str) -> bool:
    return not prose.ends_sentence(text) or prose.could_be_heading(text)
