"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

Decorator = Callable[[Any], Any]


def together(*options: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


model = click.option("-m", "--model", metavar="MODEL", help="A model made by `trk train`.")
backend = click.option(
    "--backend",
    type=click.Choice(["numpy", "networkx"]),
    default="numpy",
    show_default=True,
    help="The PageRank to run; networkx is the slow reference.",
)
damping = click.option(
    "--damping",
    type=float,
    metavar="D",
    help="The chance of following an edge, 0 to 0.99.  [default: the weighting's]",
)
language = click.option(
    "-l", "--language", metavar="CODE", help="A code or a name.  [default: detected]"
)
ranking = together(
    click.option("--weighting", metavar="NAME", help="See `trk plugins`.  [default: learned]"),
    model,
    backend,
    damping,
    language,
)
workers = together(
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 512),
        default=1,
        metavar="N",
        help="Worker processes.",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Send the batches to this Dask scheduler."),
)
