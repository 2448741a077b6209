"""The options by which `evaluate` and `bench` choose what to compare."""

from typing import Any

import click

from trk.cli import data_options, options
from trk.cli.reports.tables import output_option
from trk.formats.corpora.datasets import SPLITS
from trk.plugins.methods import Similarity, System, Weighting
from trk.tagging.tagger import DIRECTIONS


def _number(text: str) -> float | None:
    return None if text == "default" else float(text)


def _repeatable(*names: str, help: str, **settings: Any) -> options.Decorator:
    return click.option(*names, multiple=True, help=help, **settings)


choices = options.together(
    _repeatable("--system", cls=options.MethodOption, kind=System, help="Or `trk`: its default."),
    _repeatable(
        "-s",
        "--similarity",
        cls=options.MethodOption,
        kind=Similarity,
        help="Sweep with k1=0.9|1.2.",
    ),
    _repeatable("--weighting", cls=options.MethodOption, kind=Weighting, help=""),
    _repeatable(
        "-m", "--model", metavar="MODEL", help="A model made by `trk train`, or `bundled`."
    ),
    _repeatable("--direction", type=click.Choice(DIRECTIONS), help="Of the tagger's walk."),
    _repeatable("--damping", type=_number, metavar="D", help="0 to 0.99, or `default`."),
    _repeatable("--diversity", type=_number, metavar="D", help="0 to 1, or `default`."),
    _repeatable("--backend", type=click.Choice(["numpy", "networkx"]), help="[default: numpy]"),
    click.option("--split", type=click.Choice(SPLITS), help="[default: test]"),
    click.option(
        "-w",
        "--words",
        type=click.IntRange(1),
        metavar="N",
        help="Cut summaries here.  [default: the corpus's budget, or 100]",
    ),
    click.option("-r", "--ratio", type=float, metavar="R", help="Or keep this share of sentences."),
    click.option(
        "--raw", is_flag=True, help="Tag raw text, and score words, sentences and layers."
    ),
    data_options.reading,
    options.language,
    data_options.tagger,
    data_options.seed,
    output_option,
)
