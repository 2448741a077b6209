"""trk evaluate"""

from pathlib import Path
from typing import Any

import click

from trk.cli import comparison_options
from trk.cli.progress import progress_bar
from trk.cli.reports.scores import score_tables
from trk.cli.reports.tables import show
from trk.errors import TrkError, UsageError
from trk.evaluation.corpus import open_corpus
from trk.evaluation.experiment import Experiment
from trk.formats.sources import source_name


@click.command("evaluate")
@click.option("--corpus", required=True, metavar="NAME|PATH", help="See `trk corpora`.")
@click.option("--predictions", multiple=True, metavar="FILE", help="Another tool's output.")
@click.option("--folds", type=click.IntRange(2), metavar="K", help="Cross-validate by document.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 512), default=1, metavar="N", help="Processes."
)
@comparison_options.choices
def command(
    corpus: str,
    predictions: tuple[str, ...],
    folds: int | None,
    jobs: int,
    split: str | None,
    to: str,
    **given: Any,
) -> None:
    """Score systems on a corpus, each with an interval and a paired test against the first.

    Repeat an option to compare its values. With none, the rows are the papers' and trk's default.

    \b
    Examples:
      trk evaluate --corpus sample
      trk evaluate --corpus susanne
      trk evaluate --corpus news-writers --system lead --system trk -s bm25
      trk evaluate --corpus conll2000 --damping 0 --damping default
    """
    chosen, reading, conditions = comparison_options.sort_options(given)
    results, failures = [], []
    with progress_bar("reading") as advance:
        opened = open_corpus(corpus, reading, advance)
        experiment = Experiment(opened, split, folds, advance, jobs=jobs, **conditions)
        entries = experiment.entries(chosen) if any(chosen) or not predictions else []
        from_files = [
            (Path(source_name(path)).name, experiment.read_predictions(path, reading))
            for path in predictions
        ]
        for number, entry in enumerate(entries):
            advance(number, len(entries), entry.label)
            try:
                results.append((entry.label, experiment.predict(entry)))
            except UsageError:
                raise
            except TrkError as error:  # one missing tool should not waste the other rows
                failures.append(f"{entry.label}: {error}")
        advance(0, 0, "scoring")
        report = experiment.report(results + from_files)
    if report["rows"]:
        show(to, report, *score_tables(report))
    if failures:
        raise TrkError("; ".join(failures))
