"""The `trk` command. It imports a subcommand only to run it, and turns errors into one line."""

from __future__ import annotations

import os
import sys
from importlib import import_module

import click

import trk
from trk.errors import TrkError, UsageError

COMMANDS = (
    "summarize",
    "keywords",
    "tag",
    "train",
    "evaluate",
    "bench",
    "plugins",
    "corpora",
    "inspect",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"trk.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(trk.__version__, prog_name="trk")
@click.option(
    "--plugin",
    "plugin_files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    help="Use a Python file as a plugin.",
)
def cli(plugin_files: tuple[str, ...]) -> None:
    """Summarize, tag and find keyphrases, by ranking text on graphs."""
    if plugin_files:
        from trk.plugins.registry import use_files

        for fault in use_files(plugin_files):
            click.echo(f"trk: {fault}", err=True)


def main() -> None:
    # trk's matrices are small: BLAS threads cost more to start than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        cli(prog_name="trk")
    except TrkError as error:
        click.echo(f"trk: {error}", err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)
