"""The little CSS that changes what a text says: hidden, struck, raised, lowered and bold type."""

from __future__ import annotations

import re
from collections.abc import Mapping

_TAGS = {
    "del": re.compile(r"display:none|visibility:hidden|text-decoration[\w-]*:[^;]*line-through"),
    "sup": re.compile(r"vertical-align:super|position:relative;top:-0?\.\d+em"),
    "sub": re.compile(r"vertical-align:sub"),
    "span": re.compile(r"display:inline(?!-)"),
}
_BOLD = re.compile(r"font-weight:(?:bold|[6-9]00)")
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")
# What a class hides may show on another screen, or after a click on "Read more".
_HIDING = re.compile(r"display|visibility")


def class_rules(stylesheet: str) -> dict[str, str]:
    """The declarations of each class that is a selector by itself, as word processors write."""
    rules = {}
    for rule in stylesheet.split("}"):
        selectors, _, declarations = rule.partition("{")
        for selector in selectors.rpartition("*/")[2].split(","):
            if found := _CLASS_SELECTOR.fullmatch(selector.strip()):
                rules[found[1]] = _HIDING.sub("", declarations)
    return rules


def look_of(rules: Mapping[str, str], style: str | None, classes: str | None) -> tuple[str, bool]:
    """The tag that an element's style amounts to, if any, and whether it is bold."""
    declared = [rules.get(name, "") for name in (classes or "").split()]
    css = "".join(";".join([*declared, style or ""]).lower().split())
    tag = next((tag for tag, rule in _TAGS.items() if rule.search(css)), "")
    return tag, bool(_BOLD.search(css))
