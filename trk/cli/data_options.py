"""What `train`, `evaluate` and `bench` share in choosing and reading labelled data."""

from collections.abc import Iterable

import click

from trk.cli import options
from trk.formats.corpora.tagged import LAYOUTS
from trk.formats.corpora.tagged.conllu import TAGSETS
from trk.plugins.hooks import PROJECT
from trk.plugins.methods import TASKS, System, Weighting
from trk.plugins.registry import catalogue

reading = options.together(
    click.option("--task", type=click.Choice(TASKS), help="[default: from the data]"),
    click.option(
        "--from",
        "layout",
        type=click.Choice([*LAYOUTS, "jsonl"], case_sensitive=False),
        help="The layout of the data.  [default: detected]",
    ),
    click.option(
        "--tagset",
        type=click.Choice([*TAGSETS], case_sensitive=False),
        help="Which tags of CoNLL-U.  [default: upos]",
    ),
    click.option(
        "--column",
        type=click.IntRange(2),
        metavar="N",
        help="The column of the tags, from 1.  [default: the last]",
    ),
    click.option("--encoding", metavar="NAME", help="[default: detected]"),
)
seed = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="[default: 0]"
)
tagger = click.option("--tagger", metavar="MODEL", help="For keywords: a model for `trk tag`.")


def implied_task(weightings: Iterable[str], systems: Iterable[str] = ()) -> str | None:
    """The task, if only one has all of these names."""
    named: list[tuple[type, str]] = [(Weighting, spec) for spec in weightings]
    named += [(System, spec) for spec in systems if spec != PROJECT]
    tasks = [
        task
        for task in TASKS
        if all(spec.partition(":")[0] in catalogue().names(kind, task) for kind, spec in named)
    ]
    return tasks[0] if len(tasks) == 1 else None
