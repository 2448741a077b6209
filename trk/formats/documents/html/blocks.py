"""The visible paragraphs of HTML, each with the element that holds it."""

# ruff: noqa: SIM905
from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from trk.formats.documents import prose
from trk.formats.documents.html.styles import class_rules, look_of

_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
# The level of a paragraph that is a heading only by its looks.
_UNRANKED = 7
_BLOCK_TAGS = {
    *_HEADINGS,
    *"address article aside blockquote body caption center dd details dialog div dl dt".split(),
    *"fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p".split(),
    *"pre search section summary table td th tr ul listing plaintext xmp".split(),
}
_UNREAD_TAGS = {
    *"script style template title svg canvas iframe video audio noembed noframes".split(),
    *"select textarea datalist del s strike rt rp annotation annotation-xml".split(),
}
_UNREAD_CLASS = re.compile(
    r"(?:^|\s)(?:sr-only|visually-?hidden|screen-reader-text|headerlink|mw-editsection|katex-html"
    r"|pagenum|noteref|footnote-ref(?:erence)?|footnote-back(?:ref)?|pagebreak)(?!\S)"
)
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


def find_blocks(source: str, linked_rules: dict[str, str] | None = None) -> list[Block]:
    """The paragraphs, without hidden or deleted text, code and the marks of notes."""
    page = LexborHTMLParser(source, scripting=True)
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
        self.level = 0
        self.in_link = self.in_bold = self.opens_item = self.line_may_end = False
        # The paragraph so far, and how many of its characters are linked, not bold, on this line.
        self.parts: list[str] = []
        self.linked = self.plain = self.line_length = 0

    def visit(self, node: LexborNode) -> Iterator[LexborNode]:
        """Read an element. Each child element is yielded, to be read before this one goes on."""
        tag, attributes = node.tag or "", node.attributes
        styled_as, is_bold = self.look(attributes.get("style"), attributes.get("class"))
        if tag in _UNREAD_TAGS or _is_unread(node, attributes, styled_as):
            return
        tag = styled_as if styled_as and tag in ("span", "font", "div") else tag
        if tag not in _BLOCK_TAGS and self._read_whole(node, tag):
            return
        outer = self.box, self.table, self.cell, self.level, self.in_link, self.in_bold
        if tag in _BLOCK_TAGS:
            self._end_paragraph()
        box = self.box = Box(tag, attributes, self.box, len(self.blocks))
        self.table = [] if tag == "table" else self.table
        self.cell = box if tag in ("td", "th") else self.cell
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
            _mark_data(self.table)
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
            self._add(_formula(node))
        elif tag in ("sup", "sub") and len(text := node.text()) <= _MAX_SCRIPT_CHARACTERS:
            if not node.css_matches("a[href*='#']"):
                self._add((prose.superscript if tag == "sup" else prose.subscript)(text, before))
        else:
            return tag == "a" and _is_note_mark(node)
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
            level = self.level or _UNRANKED * (is_title and prose.could_be_heading(text))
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
        is_code = (code := node.css_first("code")) and code.text(strip=True) == node.text(
            strip=True
        )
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


def _is_unread(node: LexborNode, attributes: dict[str, str | None], styled_as: str) -> bool:
    if styled_as == "del":
        return not (node.tag == "span" and node.css_matches("math"))  # drawn by an image
    if not attributes:
        return False
    if attributes.get("hidden", "until-found") != "until-found":
        return True
    return bool(_UNREAD_CLASS.search(f"{attributes.get('class')} {attributes.get('epub:type')}"))


def _is_headline(text: str) -> bool:
    return not prose.ends_sentence(text) or prose.could_be_heading(text)


def _is_note_mark(link: LexborNode) -> bool:
    """Whether this links to a note, back from one, or to its own heading."""
    if "#" not in (link.attributes.get("href") or ""):
        return False
    text = link.text().strip()
    is_bracketed = text[:1] + text[-1:] == "[]" and text[1:-1].isdigit()
    is_raised = len(text) <= 3 and link.css_matches("sup")
    return is_bracketed or is_raised or not text.strip("#¶↩↑^*†🔗\ufe0e\ufe0f")


def _formula(node: LexborNode, depth: int = 0) -> str:
    """MathML on one line."""
    children = [child for child in node.iter() if child.tag not in _UNREAD_TAGS]
    if not children or depth > 50:
        return node.text(strip=True)
    first, *rest = parts = [_formula(child, depth + 1) for child in children]
    if node.tag == "mfrac":
        return "/".join(part if part.isalnum() else f"({part})" for part in parts)
    if node.tag in ("msup", "msubsup") and rest:
        base = "".join(parts[:-1])
        return base + prose.superscript(rest[-1], base[-1:])
    return "√" * (node.tag == "msqrt") + first + "".join(rest)


def _mark_data(blocks: list[Block]) -> None:
    """In a table of several rows and columns, a cell without prose is data."""
    cells = {block.cell for block in blocks if block.cell}
    rows = {cell.parent for cell in cells}
    if any(cell.tag == "th" for cell in cells) or 1 < len(rows) < len(cells):
        with_prose = {block.cell for block in blocks if block.is_prose}
        for block in blocks:
            block.is_data |= block.cell not in with_prose and block.level in (0, _UNRANKED)
