"""trk train"""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

import click

from trk.cli import data_options, options
from trk.cli.progress import progress_bar
from trk.cli.terminal import tell
from trk.errors import TrkError, UsageError
from trk.evaluation.corpus import open_corpus
from trk.formats.corpora.datasets import DataOptions
from trk.formats.sources import STDIN
from trk.learning import DEFAULT_WEIGHTING
from trk.plugins.methods import Weighting
from trk.tagging.layers import LAYERS
from trk.training import train


@click.command("train")
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True), metavar="[FILE]...")
@click.option("--corpus", "corpora", multiple=True, metavar="NAME", help="Use its train split.")
@click.option("-o", "--output", required=True, metavar="MODEL", help="The file to write.")
@click.option(
    "--weighting",
    cls=options.MethodOption,
    kind=Weighting,
    default=DEFAULT_WEIGHTING,
    show_default=True,
)
@click.option(
    "--layers",
    metavar="NAMES",
    help=f"For tag: what to learn, of {','.join(LAYERS)}.  [default: all that the data has]",
)
@click.option("--continue", "start", metavar="MODEL", help="For tag: a model to adapt to the data.")
@data_options.reading
@options.language
@data_options.tagger
@data_options.seed
def command(
    files: tuple[str, ...],
    corpora: tuple[str, ...],
    output: str,
    weighting: str,
    layers: str | None,
    start: str | None,
    language: str | None,
    tagger: str | None,
    seed: int,
    **given: Any,
) -> None:
    """Fit a model to tagged sentences, or to texts with references or keyphrases.

    From a treebank it learns tokens, sentences, tags, features and lemmas.

    \b
    Examples:
      trk train --corpus sample --task tag -o tagger.trk
      trk train treebank.conllu -o annotator.trk
      trk train corrections.conllu --continue annotator.trk -o adapted.trk
      trk train treebank.conllu --tagset xpos --weighting hmm -o hmm.trk
      trk train news.jsonl papers.jsonl -o summaries.trk
    """
    _check_output(output, files)
    if not files and not corpora:
        files = (STDIN,)
        if sys.stdin.isatty():
            tell("reading training data from the terminal; end with Ctrl-D")
    reading = DataOptions(**given)
    with progress_bar("reading") as advance:
        hinted = reading._replace(task=reading.task or data_options.implied_task([weighting]))
        opened = [open_corpus(spec, hinted, advance) for spec in corpora]
        datasets = [corpus.read("train") for corpus in opened]
        with_dev = [
            c
            for c, data in zip(opened, datasets, strict=True)
            if "dev" in c.splits and data.task == "tag"
        ]
        model = train(
            [*datasets, *files],
            weighting=weighting,
            layers=layers,
            dev=[corpus.read("dev") for corpus in with_dev] or None,
            start=start,
            language=language,
            tagger=tagger,
            seed=seed,
            progress=lambda done, total: advance(done, total, "training"),
            **reading._asdict(),
        )
    model.save(output)
    if "held_out_accuracy" in model.about:
        tell(f"{model.about['held_out_accuracy']}% of the tags of held-out words were right")
    tell(f"wrote {output}; use it with `trk {model.task} -m {output}`")


def _check_output(output: str, files: tuple[str, ...]) -> None:
    """Before the training, which may be long."""
    path = Path(os.path.realpath(output))
    if output == STDIN:
        raise UsageError("-o takes the name of a file; a model cannot go to stdout")
    if path in [Path(os.path.realpath(file)) for file in files]:
        raise UsageError(f"{output} is training data; give -o another name")
    if os.path.isdir(path) or not os.access(path.parent, os.W_OK):
        raise TrkError(f"{output}: cannot write the model there; name a file in a writable folder")
