"""Rewrites commands.md from each command's --help."""

from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import click

from trk.cli.main import cli
from trk.plugins import registry

PAGE = Path(__file__).with_name("commands.md")
OPENING = """# Commands

Each command's `--help`. To regenerate this page, run `python docs/write_commands.py`.
"""


def sections(command: click.Command, name: str, parent: click.Context | None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=98, **command.context_settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from sections(command.get_command(context, child), child, context)


def page() -> str:
    """The same whatever plugins are installed."""
    built_in = [offer for offer in registry.catalogue().offers if offer.plugin == "trk"]
    with patch.object(registry, "catalogue", lambda: registry.Catalogue(built_in, [])):
        return "\n".join([OPENING, *sections(cli, "trk", None)])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
