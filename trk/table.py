"""A table of plain text, and its forms in Markdown and HTML."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple


class Table(NamedTuple):
    """Cells are plain text, never markup. `notes` go under the table."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    notes: Sequence[str] = ()

    def markdown(self) -> str:
        rows = [self.columns, ["---"] * len(self.columns), *self.rows]
        grid = "\n".join(f"| {' | '.join(map(_as_markdown, row))} |" for row in rows)
        title = [f"**{_as_markdown(self.title)}**"] if self.title else []
        return "\n\n".join([*title, grid, *map(_as_markdown, self.notes)])

    def html(self) -> str:
        head = f"<thead><tr>{_elements('th', self.columns)}</tr></thead>"
        body = "".join(f"<tr>{_elements('td', row)}</tr>" for row in self.rows)
        table = f"<table>{_elements('caption', [self.title])}{head}<tbody>{body}</tbody></table>"
        # A notebook would take the text between two dollar signs for a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">{table}{_elements("p", self.notes)}</div>'
        )


def printable(text: str) -> str:
    """Control characters in a name or a tag must not reach the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _as_markdown(text: str) -> str:
    return re.sub(r"([\\|*_`<]|\](?=\())", r"\\\1", printable(text))


def _elements(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)
