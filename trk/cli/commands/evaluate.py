"""trk evaluate"""

import json
import os
import sys
from contextlib import ExitStack, redirect_stdout
from typing import Any

import click

from trk.cli import comparison_options
from trk.cli.progress import progress_bar
from trk.cli.reports.tables import show
from trk.errors import TrkError, UsageError
from trk.evaluation.evaluate import ROUGE_REFERENCES, evaluate
from trk.evaluation.score_tables import score_tables
from trk.formats.atomic_write import atomic_write
from trk.formats.sources import STDIN


@click.command("evaluate")
@click.option("--corpus", required=True, metavar="NAME|PATH", help="See `trk corpora`.")
@click.option("--predictions", multiple=True, metavar="FILE", help="Another tool's output.")
@click.option("--folds", type=click.IntRange(2), metavar="K", help="Cross-validate by document.")
@click.option("-n", "--sentences", type=click.IntRange(1), metavar="N", help="Keep N sentences.")
@click.option("--retrain", is_flag=True, help="Train on the train split, even for a bundled model.")
@click.option(
    "--rouge",
    type=click.Choice(ROUGE_REFERENCES),
    help="Pool the references, or take the best one.  [default: pooled]",
)
@click.option("--items", metavar="FILE", help="Write each item's output and scores, as JSON Lines.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 512), default=1, metavar="N", help="Processes."
)
@comparison_options.choices
def command(corpus: str, items: str | None, to: str, **options: Any) -> None:
    """Score systems on a corpus, each with an interval and a paired test against the first.

    Repeat an option to compare its values. With none, the rows are the papers' and trk's default.

    \b
    Examples:
      trk evaluate --corpus sample
      trk evaluate --corpus susanne
      trk evaluate --corpus news-writers --system lead --system trk -s 'bm25:k1=0.9|1.2'
      trk evaluate --corpus conll2000 --damping 0 --damping default
    """
    with ExitStack() as stack, progress_bar("evaluating") as advance:
        # Opened first, so that a bad path is refused before the work and not after it.
        file = items and stack.enter_context(atomic_write(_checked(items), "the items"))
        stack.enter_context(redirect_stdout(sys.stderr))  # a plugin's prints are no part of it
        report = evaluate(corpus, keep_going=True, progress=advance, **options)
        if file:
            lines = (json.dumps(item, ensure_ascii=False) + "\n" for item in report.items())
            file.writelines(line.encode(errors="backslashreplace") for line in lines)
    if (scores := report.to_dict())["rows"]:
        show(to, scores, *score_tables(scores))
    if report.failures:
        raise TrkError("; ".join(report.failures))


def _checked(path: str) -> str:
    """A slip in typing must not cost the user a corpus, predictions or a model."""
    if path == STDIN:
        raise UsageError("--items takes the name of a file, for stdout has the report")
    if os.path.isfile(path):
        with open(path, "rb") as file:
            if not b'{"system": '.startswith(file.read(11)):
                raise UsageError(f"{path} holds something else; give --items a new name")
    return path
