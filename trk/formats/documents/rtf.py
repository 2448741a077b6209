"""The paragraphs of a Rich Text file, as TextEdit and WordPad save notes."""

import re

from striprtf.striprtf import rtf_to_text

from trk.errors import TrkError
from trk.formats.documents.prose import Paragraph, join_paragraphs
from trk.text.documents import Text


def read_rtf(source: str) -> Text:
    if not source.lstrip().startswith("{\\rtf"):
        raise TrkError("not Rich Text, for it does not begin with {\\rtf; try --from text")
    # Without the keyword, a link's address is not added to its words.
    source = re.sub(r'HYPERLINK(?=\s*\\?")', "", source)
    text = rtf_to_text(source, errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the pairs
    lines = [" ".join(line.split()) for line in text.split("\n")]
    return join_paragraphs(Paragraph(line) for row in lines for line in _cells(row))


def _cells(line: str) -> list[str]:
    """striprtf ends each cell of a table with a bar."""
    return [cell.strip() for cell in line.split("|")] if line.endswith("|") else [line]
