"""What `train`, `evaluate` and `bench` share in choosing and reading labelled data."""

from collections.abc import Iterable

import click

from trk.cli import options
from trk.evaluation.comparison import Choices
from trk.formats.corpora.datasets import RECORD_LAYOUTS
from trk.formats.corpora.examples import ANSWER_FIELDS
from trk.formats.corpora.tagged import LAYOUTS
from trk.formats.corpora.tagged.conllu import TAGSETS

reading = options.together(
    click.option("--task", type=click.Choice([*ANSWER_FIELDS]), help="[default: from the data]"),
    click.option(
        "--from",
        "layout",
        type=click.Choice(
            [*dict.fromkeys([*LAYOUTS, "jsonl", *RECORD_LAYOUTS])], case_sensitive=False
        ),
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
    click.option("--field", metavar="NAME", help="A record's text.  [default: text, or tokens]"),
    click.option("--answer-field", metavar="NAME", help="Its references, keyphrases or tags."),
    click.option("--encoding", metavar="NAME", help="[default: detected]"),
)
seed = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="[default: 0]"
)
tagger = click.option("--tagger", metavar="MODEL", help="For keywords: a model for `trk tag`.")


def implied_task(weightings: Iterable[str]) -> str | None:
    """The task, if only one has all of these names."""
    return Choices(weighting=tuple(weightings)).implied_task()
