"""Prints a report as tables for a terminal, as Markdown or as JSON."""

import json
import sys
from typing import Any

import click

from trk.table import Table as Table
from trk.table import printable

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


def show(to: str, data: Any, *tables: Table) -> None:
    """Print `data` if `to` is json, and otherwise the tables."""
    if to == "json":
        click.echo(json.dumps(data, indent=2, ensure_ascii=False))
    elif to == "markdown":
        click.echo("\n\n".join(table.markdown() for table in tables))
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
        console.print(printable(table.title), style="bold")
    grid = [[*map(printable, row)] for row in (table.columns, *table.rows)]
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
        console.print(printable(note), style="dim", soft_wrap=True)


def _side_by_side(widths: list[int], room: int) -> list[list[int]]:
    """The columns in groups that fit the terminal. Each group repeats the first column."""
    groups = [[0]]
    for column in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[i] + 2 for i in [*groups[-1], column]) > room:
            groups.append([0])
        groups[-1].append(column)
    return groups
