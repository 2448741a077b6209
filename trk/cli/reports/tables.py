"""Prints a report as tables for a terminal, as Markdown or as JSON."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

# A pipe has no width to fit, and a wrapped cell would defeat grep.
PIPE_WIDTH = 10_000
# Only cells this wide or wider are wrapped, so that a number is never broken.
UNWRAPPED = 28

output_option = click.option(
    "--to",
    type=click.Choice(["table", "json", "markdown"]),
    default="table",
    show_default=True,
    help="The form of the report.",
)


class Table(NamedTuple):
    """Cells are plain text, never markup. `notes` go under the table."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    notes: Sequence[str] = ()


def show(to: str, data: Any, *tables: Table) -> None:
    """Print `data` if `to` is json, and otherwise the tables."""
    if to == "json":
        click.echo(json.dumps(data, indent=2, ensure_ascii=False))
    elif to == "markdown":
        click.echo("\n\n".join(map(_markdown, tables)))
    else:
        for number, table in enumerate(tables):
            if number:
                click.echo()
            _draw(table)


def _draw(table: Table) -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table as RichTable

    terminal = sys.stdout.isatty()
    console = Console(
        force_terminal=terminal,
        width=None if terminal else PIPE_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    )
    if table.title:
        console.print(_printable(table.title), style="bold")
    grid = [[*map(_printable, row)] for row in (table.columns, *table.rows)]
    widths = [min(max(map(cell_len, cells)), UNWRAPPED) for cells in zip(*grid, strict=True)]
    for number, shown in enumerate(_side_by_side(widths, console.width)):
        drawn = RichTable(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
        )
        for column in shown:
            wraps = widths[column] == UNWRAPPED
            drawn.add_column(grid[0][column], overflow="fold", no_wrap=not wraps)
        for row in grid[1:]:
            drawn.add_row(*(row[column] for column in shown))
        with console.capture() as captured:
            console.print(drawn)
        click.echo("\n" * bool(number) + "\n".join(map(str.rstrip, captured.get().splitlines())))
    for note in table.notes:
        console.print(_printable(note), style="dim", soft_wrap=True)


def _side_by_side(widths: list[int], room: int) -> list[list[int]]:
    """The columns in groups that fit the terminal. Each group repeats the first column."""
    groups = [[0]]
    for column in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[i] + 2 for i in [*groups[-1], column]) > room:
            groups.append([0])
        groups[-1].append(column)
    return groups


def _markdown(table: Table) -> str:
    rows = [table.columns, ["---"] * len(table.columns), *table.rows]
    grid = "\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in rows)
    title = [f"**{_escaped(table.title)}**"] if table.title else []
    return "\n\n".join([*title, grid, *map(_escaped, table.notes)])


def _escaped(text: str) -> str:
    return re.sub(r"([\\|*_`<]|\](?=\())", r"\\\1", _printable(text))


def _printable(text: str) -> str:
    """Control characters in a name or a tag must not reach the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
