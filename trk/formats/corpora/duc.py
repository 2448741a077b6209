"""The single-document task of DUC 2002: docs/DOCSET/DOCNO, and a perdocs file a summarizer."""

import html
import re
from pathlib import Path

from trk.errors import TrkError
from trk.formats.corpora.datasets import read_text
from trk.formats.corpora.examples import LabelledText

_FLAGS = re.DOTALL | re.IGNORECASE
_SUMMARY = re.compile(r'<SUM\b[^>]*?\bDOCREF\s*=\s*"([^"]*)"[^>]*>(.*?)</SUM>', _FLAGS)
_BODY = re.compile(r"<(LP|LEADPARA|TEXT)>(.*?)</\1>", _FLAGS)


def is_duc(path: Path) -> bool:
    return (path / "docs").is_dir() and any(path.rglob("perdocs"))


def read_duc(folder: Path, encoding: str | None = None) -> list[LabelledText]:
    """Each summarized document once, though it be in two docsets, with all its summaries."""
    files = {file.name.upper(): file for file in sorted(folder.glob("docs/*/*"))}
    references: dict[str, list[str]] = {}
    for perdocs in sorted(folder.rglob("perdocs")):
        for given, summary in _SUMMARY.findall(read_text(perdocs, encoding)):
            name = "".join(given.split()).upper()
            if name not in files:
                raise TrkError(f"{perdocs}: it summarizes {name}, which is not under {folder}/docs")
            if summary := _plain(summary):
                references.setdefault(name, []).append(summary)
    if not references:
        raise TrkError(f'{folder}: no perdocs file holds a <SUM DOCREF="...">')
    return [
        LabelledText(name, _body(files[name], encoding), summaries)
        for name, summaries in sorted(references.items())
    ]


def _body(file: Path, encoding: str | None) -> str:
    parts = [part for _, part in _BODY.findall(read_text(file, encoding))]
    if not parts:
        raise TrkError(f"{file}: it has no <TEXT>; is it a DUC document?")
    # Paragraphs are marked up, indented, or in the San Jose Mercury News joined by semicolons.
    breaks = r"(?i)</?P>|\n[ \t]+|\n\s*\n"
    if file.name.upper().startswith("SJMN"):
        breaks += r"|(?<=[.!?\"')]);|;(?=\s\s|\s*$)"
    paragraphs = (paragraph for part in parts for paragraph in re.split(breaks, part))
    return "\n\n".join(filter(None, map(_plain, paragraphs)))


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", " ", markup)).split())
