"""Knows menus, banners, comments and the like by their tags, roles and names."""

# ruff: noqa: SIM905
from __future__ import annotations

import re

from trk.formats.documents.html.blocks import Block, Box

_TAGS = {"nav", "aside", "footer", "menu", "dialog", "search", "figcaption", "caption"}
_ROLES = set("navigation banner contentinfo complementary search menu dialog alertdialog".split())
_NAMES = set(
    """ad ads advert advertisement banner bio breadcrumb breadcrumbs byline caption catlinks comment
    commentlist comments consent cookie cookies copyright credit disqus footer gdpr hatnote masthead
    menu modal nav navbar navbox navigation newsletter pager pagination paywall popup printfooter
    promo pullquote recommended reflist related respond share sharing sidebar signup social
    sponsored subscribe tags teaser thumbcaption toc toolbar tooltip
    comentarios commentaires commenti kommentare publicidad publicite werbung""".split()
)
# A byline may have these names, but so may a paragraph about an author.
_BYLINE_NAMES = {"author", "authors", "auteur", "autor", "signature", "dateline", "meta"}
_NOTE_NAMES = {"note", "footnote", "footnotes", "admonition", "callout", "warning", "tip"}
_WORD = re.compile(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])")
# These classes say what an element has or is about, not what it is.
_TRAIT = re.compile(r"(?<!\S)(?:tag|category|has|with|no)[-_]\S*")


def is_marked_boilerplate(box: Box) -> bool:
    """Whether HTML's own tags or roles say that this is no part of the body."""
    if box.tag == "aside" and _NOTE_NAMES & _names(box, "class", "role", "epub:type"):
        return False
    if box.tag == "header":
        return box.parent is not None and box.parent.tag == "body"
    return box.tag in _TAGS or box.attributes.get("role") in _ROLES


def boilerplate_names(box: Box, first: Block, has_sentences: bool) -> set[str]:
    """The words of the class or id that suggest so. `first` is the box's first paragraph."""
    if not box.attributes:
        return set()
    identifier = _names(box, "id")
    # An id may be made from a heading's words, as in <section id="related-work">.
    if first.level and identifier <= _words(first.text) and identifier != {"comments"}:
        identifier = set()
    suspect = _NAMES if has_sentences else _NAMES | _BYLINE_NAMES
    return suspect & (identifier | _names(box, "class"))


def _names(box: Box, *attributes: str) -> set[str]:
    return _words(_TRAIT.sub("", " ".join(box.attributes.get(name) or "" for name in attributes)))


def _words(text: str) -> set[str]:
    return set(map(str.lower, _WORD.findall(text)))
