"""The paragraphs of a Rich Text file, as it reads with all tracked changes accepted.

striprtf decodes the text, but knows nothing of its looks and skips notes and text boxes. So the
source is first marked with stand-ins for HTML tags, and the HTML reader does the rest.
"""

import re
from html import escape

from striprtf.striprtf import rtf_to_text

from trk.errors import TrkError
from trk.formats.documents.html.blocks import paragraphs_of
from trk.formats.documents.html.walker import find_blocks
from trk.formats.documents.prose import join_paragraphs
from trk.text.documents import Text

_TOKEN = re.compile(r"\\([a-z]++)(-?\d++)? ?|\\[^a-z]|[{}]|[^\\{}]++")
# striprtf skips a group that opens so.
_ASIDE = re.compile(r"\{(?:\\\*)?\\(?:footnote|shptxt)\b")
_LOOKS = {"b": "b", "super": "sup", "sub": "sub", "strike": "s", "striked": "s"}
_LOOKS |= {"deleted": "del", "v": "del"}  # \v is hidden
_RESETS = {"plain": {"b", "sup", "sub", "s", "del"}, "nosupersub": {"sup", "sub"}}
# Noncharacters, which no text holds, stand for the brackets of a tag.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_LOOKS_MARK = re.compile(f"{_OPEN}([a-z ]*){_CLOSE}")


def read_rtf(source: str) -> Text:
    if not source.lstrip().startswith("{\\rtf"):
        raise TrkError("not Rich Text, for it does not begin with {\\rtf; try --from text")
    # Without the keyword, a link's address is not added to its words.
    source = re.sub(r'HYPERLINK(?=\s*\\?")', "", source)
    text = rtf_to_text(_marked(source), errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the pairs
    return join_paragraphs(paragraphs_of(find_blocks(_as_html(text))))


def _marked(source: str) -> str:
    """The source with a mark wherever the looks change, and its notes and boxes at the end."""
    body: list[str] = []
    asides: list[str] = []
    # For each open group: its looks, and where its text goes.
    groups: list[tuple[frozenset[str], list[str]]] = [(frozenset(), body)]
    skipped_to = 0
    for token in _TOKEN.finditer(source):
        looks, parts = groups[-1]
        if token.start() < skipped_to:
            continue
        if aside := token[0] == "{" and _ASIDE.match(source, token.start()):
            groups.append((frozenset(), asides))
            asides.append("{\\par " + _mark(frozenset()))
            skipped_to = aside.end()
            continue
        word = token[1]
        if token[0] == "{":
            groups.append(groups[-1])
        elif token[0] == "}" and len(groups) == 2:
            break
        elif token[0] == "}" and groups[1:]:
            groups.pop()
        elif word in _LOOKS:
            changed = looks - {_LOOKS[word]} if token[2] == "0" else looks | {_LOOKS[word]}
            groups[-1] = changed, parts
        elif word in _RESETS:
            groups[-1] = looks - _RESETS[word], parts
        parts.append("\\par " if word in ("cell", "nestcell") else token[0])
        if groups[-1][0] != looks and groups[-1][1] is parts:
            parts.append(_mark(groups[-1][0]))
    return "".join([*body, *asides, "}"])


def _mark(looks: frozenset[str]) -> str:
    return f"{_OPEN}{' '.join(sorted(looks))}{_CLOSE}"


def _as_html(text: str) -> str:
    pieces = ["", *_LOOKS_MARK.split(escape(text, quote=False))]
    parts = ["<p>"]
    for looks, run in zip(pieces[::2], pieces[1::2], strict=True):
        opening = "".join(f"<{tag}>" for tag in looks.split())
        closing = "".join(f"</{tag}>" for tag in reversed(looks.split()))
        parts.append("<p>".join(line and opening + line + closing for line in run.split("\n")))
    return "".join(parts)
