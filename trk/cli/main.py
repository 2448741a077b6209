"""The `trk` command. It imports a subcommand only to run it, and turns errors into one line."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

import trk
from trk.cli.terminal import tell
from trk.errors import TrkError, UsageError, one_line, unknown_name

COMMANDS = (
    "summarize",
    "keywords",
    "tag",
    "read",
    "train",
    "evaluate",
    "bench",
    "plugins",
    "corpora",
    "inspect",
)
EXAMPLES = """\b
Examples:
  trk summarize -n 3 article.txt
  trk keywords paper.pdf
  echo "Time flies like an arrow." | trk tag
  trk evaluate --corpus susanne
  eval "$(_TRK_COMPLETE=bash_source trk)"    # completion; or zsh_source
"""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        gc.disable()  # imports make many objects and no garbage
        try:
            return import_module(f"trk.cli.commands.{cmd_name}").command
        finally:
            gc.freeze()  # later collections skip them, the one at exit too
            gc.enable()

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            raise unknown_name("command", args[0], COMMANDS)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Click would print "Aborted!" for one, and exit 1, which means bad input, for both.
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            _end_by(signal.SIGINT)
        except BrokenPipeError:
            _end_by(getattr(signal, "SIGPIPE", signal.SIGTERM))


def _end_by(number: signal.Signals) -> NoReturn:
    """End as the signal would have ended a C program, so that a shell's loop stops too."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)


def _use_plugins(ctx: click.Context, option: click.Parameter, files: tuple[str, ...]) -> None:
    if files:
        from trk.plugins.registry import use_files

        for fault in use_files(files):
            if not ctx.resilient_parsing:
                tell(fault)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=EXAMPLES,
)
@click.version_option(trk.__version__, prog_name="trk")
@click.option(
    "--plugin",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    callback=_use_plugins,
    expose_value=False,
    help="Use a Python file as a plugin.",
)
def cli() -> None:
    """Summarize, tag and find keyphrases, by ranking text on graphs."""


def main() -> None:
    # trk's matrices are small: BLAS threads cost more to start than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if sys.stdout is None:
            raise TrkError("stdout is closed; to discard the output, redirect it to /dev/null")
        cli(prog_name="trk")
    except TrkError as error:
        tell(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except (OSError, MemoryError) as error:
        tell("out of memory; give less text" if isinstance(error, MemoryError) else one_line(error))
        os._exit(1)  # a plain exit would try to write the lost output again
