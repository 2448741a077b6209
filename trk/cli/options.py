"""Options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any

import click

from trk.errors import unknown_name
from trk.formats.sources import decode, open_source, readable
from trk.plugins import registry
from trk.plugins.methods import Similarity, TaskName, Weighting
from trk.plugins.readers import Reader

Decorator = Callable[[Any], Any]


class OneOf(click.Choice[str]):
    """A choice that suggests the nearest name."""

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        return str(unknown_name("name", str(value), self.choices))


class MethodOption(click.Option):
    """An option that names a method. Plugins load only when help or completion lists them."""

    def __init__(self, *names: Any, kind: type, task: TaskName | None = None, **rest: Any) -> None:
        rest.setdefault("metavar", "NAME")
        super().__init__(*names, **rest)
        self.kind, self.task = kind, task

    def names(self) -> list[str]:
        return registry.catalogue().names(self.kind, self.task)

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        flags, description = super().get_help_record(ctx) or ("", "")
        return flags, f"{', '.join(self.names())}. {description}"

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        return click.Choice(self.names()).shell_complete(ctx, self, incomplete)


class FormatOption(MethodOption):
    """--from names a reader, or one of the formats that the command parses itself."""

    def __init__(self, *names: Any, own: Sequence[str], **rest: Any) -> None:
        super().__init__(*names, kind=Reader, **rest)
        self.own = own

    def names(self) -> list[str]:
        return list(dict.fromkeys([*(offer.name for offer in registry.readers()), *self.own]))


def together(*options: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def _language_codes(ctx: click.Context, option: click.Parameter, incomplete: str) -> list[str]:
    from trk.text.languages import NAMES

    return [name for name in (*NAMES, *NAMES.values()) if name.startswith(incomplete.lower())]


def _as_text(ctx: click.Context, option: click.Parameter, given: str | None) -> str | None:
    return given and readable(given)


def lines_of(ctx: click.Context, option: click.Parameter, path: str | None) -> list[str] | None:
    if path is None or ctx.resilient_parsing:
        return None
    with open_source(path) as stream:
        return decode(stream.read(), path).splitlines()


def _words_of(ctx: click.Context, option: click.Parameter, path: str | None) -> list[str]:
    return [word for line in lines_of(ctx, option, path) or [] for word in line.split()]


def model_path(ctx: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """A cluster's workers have working folders of their own."""
    return os.path.abspath(path) if path and ctx.params.get("scheduler") else path


# Checked when it is opened, so that a missing file is bad input and not bad usage.
FILE = click.Path(readable=False, allow_dash=True)

model = click.option(
    "-m",
    "--model",
    type=FILE,
    metavar="MODEL",
    callback=model_path,
    help="A model made by `trk train`.",
)
backend = click.option(
    "--backend",
    type=OneOf(["numpy", "networkx"]),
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
    "-l",
    "--language",
    metavar="CODE",
    shell_complete=_language_codes,
    help="A code or a name.  [default: detected]",
)
similarity = click.option(
    "-s",
    "--similarity",
    cls=MethodOption,
    kind=Similarity,
    help="Parameters follow the name: bm25:k1=1.2,b=0.75. With no --weighting, runs plain.",
)
query = click.option("--query", metavar="TEXT", callback=_as_text, help="Favour this subject.")
stop_words = click.option(
    "--stop-words",
    type=FILE,
    metavar="FILE",
    callback=_words_of,
    help="More words to ignore, separated by white space.",
)
graph = click.option(
    "--graph",
    type=FILE,
    metavar="FILE",
    help="Also write the ranked graph, as .graphml, .gexf, .gml or .json.",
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
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        is_eager=True,
        help="Send the batches to this Dask scheduler.",
    ),
)


def ranking_for(task: TaskName) -> Decorator:
    weighting = click.option(
        "--weighting", cls=MethodOption, kind=Weighting, task=task, help=" [default: learned]"
    )
    return together(weighting, model, backend, damping, language)


def inputs(own_formats: Sequence[str] = ()) -> Decorator:
    """The arguments `files`, `source_format`, `encoding` and `field`."""
    return together(
        click.argument("files", nargs=-1, type=FILE, metavar="[FILE]..."),
        click.option(
            "--from",
            "source_format",
            cls=FormatOption,
            own=own_formats,
            metavar="FORMAT",
            help=" [default: by the extension or the first bytes, else text]",
        ),
        click.option("--encoding", metavar="NAME", help="The input's.  [default: detected]"),
        click.option(
            "--field",
            metavar="NAME",
            callback=_as_text,
            help="The column or JSON field that holds the text; a.b if nested.  [default: text]",
        ),
    )


def output(formats: Sequence[str]) -> Decorator:
    """--to, whose default is the first of the formats."""
    return click.option(
        "--to", type=OneOf(formats), default=formats[0], show_default=True, help="Output format."
    )
