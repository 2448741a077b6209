"""Readers of tagged corpora, one file a layout."""

from __future__ import annotations

import re
from pathlib import Path
from unicodedata import normalize

from trk.errors import TrkError, UsageError, unknown_name
from trk.formats.corpora.tagged import columns, conllu, slash, susanne, trees
from trk.formats.corpora.tagged.column_layout import SAMPLE_LINES, column_layout
from trk.formats.corpora.tagged.sentence import MalformedLine, TaggedSentence, sentences_of
from trk.formats.sources import PathLike

__all__ = ["EXTENSIONS", "LAYOUTS", "TaggedSentence", "extension", "layout_of", "parse_tagged"]

LAYOUTS = {
    "conllu": conllu.read,
    "columns": columns.read,
    "tsv": columns.read,
    "slash": slash.read,
    "trees": trees.read,
    "susanne": susanne.read,
}
EXTENSIONS = {".conllu": "conllu", ".mrg": "trees"}
_LINE_END = re.compile("\r?\r?\n|\r")
# A file is in the first layout whose pattern starts at least half of its first lines.
_TYPICAL_LINES = {
    "conllu": r"\d+([-.]\d+)?(\t[^\t]*){9}\s*$|# (sent_id|text) =",
    "susanne": rf"{susanne.REFERENCE.pattern}|<doc file=|<g/>|([^\t]+\t){{2}}[A-Z]\S*\t[-AES]\s*$",
    "trees": r"\s*(\(\s*)+[^\s()]+(\s*$|\s+\(|\s+[^\s()]+\))|\*x\*",
    "slash": r"\s*\S+/[^\s/]+(\s*$|\s+\S+/[^\s/])",
}


def extension(path: PathLike) -> str:
    return Path(str(path).lower().removesuffix(".gz")).suffix


def parse_tagged(
    text: str,
    name: str,
    layout: str | None = None,
    tagset: str | None = None,
    column: int | None = None,
) -> list[TaggedSentence]:
    """`tagset` (upos or xpos) or `column` (from 1) chooses among a word's tags."""
    if not text.strip():
        return []
    lines = _LINE_END.split(normalize("NFC", text))
    layout = layout or layout_of(text, name)
    if layout not in LAYOUTS:
        raise unknown_name("layout", layout, LAYOUTS)
    events = LAYOUTS[layout](lines, name, _tag_column(name, layout, tagset, column))
    try:
        sentences = list(sentences_of(events, name))
    except MalformedLine as error:
        raise TrkError(f"{name}, {error} (read as {layout})") from None
    if sentences and all(tag == "_" for sentence in sentences for tag in sentence.tags):
        raise TrkError(f"{name}: every tag is `_`; choose others with --tagset or --column")
    return sentences


def layout_of(text: str, name: str) -> str:
    """By the extension, or else by the first lines."""
    if layout := EXTENSIONS.get(extension(name)):
        return layout
    lines = _LINE_END.split(text.lstrip(), 2 * SAMPLE_LINES)[: 2 * SAMPLE_LINES]
    sample = [line[:1000] for line in lines if line.strip()][:SAMPLE_LINES]
    for layout, pattern in _TYPICAL_LINES.items():
        if 2 * sum(bool(re.match(pattern, line)) for line in sample) >= len(sample):
            return layout
    if len(sample) > 1 and column_layout(lines).width > 1:
        return "columns"
    raise TrkError(
        f"{name}: not a tagged corpus in a layout that trk knows; "
        f"to find the faulty line, give --from {'|'.join(LAYOUTS)}"
    )


def _tag_column(name: str, layout: str, tagset: str | None, column: int | None) -> int | None:
    if tagset is None:
        if column is not None and (column < 2 or layout in ("slash", "trees")):
            raise UsageError(f"{name}: read as {layout}, it has no tags in column {column}")
        return column
    if tagset not in conllu.TAGSETS:
        raise unknown_name("tagset", tagset, conllu.TAGSETS)
    if column is not None:
        raise UsageError("give either --tagset or --column, not both")
    if layout != "conllu":
        raise UsageError(f"{name}: --tagset is for CoNLL-U, and this is {layout}; try --column")
    return conllu.TAGSETS[tagset]
