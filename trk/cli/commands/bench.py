"""trk bench"""

import platform
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from trk.cli import comparison_options
from trk.cli.progress import Advance, progress_bar
from trk.cli.reports.speeds import speed_tables
from trk.cli.reports.tables import show
from trk.errors import TrkError, UsageError
from trk.evaluation.bench import measures as bench
from trk.evaluation.bench import plot
from trk.evaluation.bench.timing import CLOCKS, Stopwatch
from trk.evaluation.comparison import Choices, entry, every_entry, named_entries
from trk.evaluation.corpus import open_corpus
from trk.evaluation.evaluate import implied_task, sort_options
from trk.evaluation.experiment import Experiment
from trk.formats.corpora.datasets import DataOptions
from trk.plugins.methods import TASKS

MEASURES = ("batch", "single", "further", "growth", "start")
Step = tuple[str, Callable[[], Iterable[bench.Measurement]]]


@click.command("bench")
@click.option(
    "--corpus", metavar="NAME|PATH", help="To train, score and time on.  [default: sample]"
)
@click.option(
    "--text", "texts", multiple=True, metavar="NAME|PATH", help="Time on all of this one."
)
@click.option(
    "--measure",
    "measures",
    multiple=True,
    type=click.Choice(MEASURES),
    help="One call for all, one an item, a further question, a growing text, or processes.",
)
@click.option(
    "--sentences", type=click.IntRange(100), default=7400, metavar="N", help="Grow to this."
)
@click.option("--repeats", type=click.IntRange(1), default=5, metavar="N", help="Warm passes.")
@click.option(
    "--timeout", type=click.IntRange(1, 86400), default=600, metavar="S", help="For a row."
)
@click.option(
    "--clock", type=click.Choice([*CLOCKS]), default="wall", help="cpu suits a busy machine."
)
@click.option("--plot", "picture", metavar="FILE", help="Draw the results, as PNG, SVG or PDF.")
@comparison_options.choices
def command(
    corpus: str | None,
    texts: tuple[str, ...],
    measures: tuple[str, ...],
    sentences: int,
    repeats: int,
    timeout: int,
    clock: str,
    picture: str | None,
    split: str | None,
    to: str,
    **given: Any,
) -> None:
    """Time trk and its rivals, each in a fresh process on one core, with quality beside speed.

    Repeat an option to compare its values. With none, every task and method is timed.

    \b
    Examples:
      trk bench --plot speed.png
      trk bench --corpus news-writers -s bm25 --system summa --measure single
      trk bench --corpus ewt --text conll2000 --system trk --system rustling
    """
    chosen, reading, conditions = sort_options(given)
    implied = implied_task(chosen, conditions)
    measures = measures or (("batch",) if any(chosen) else ("batch", "growth", "start"))
    if picture:
        plot.check_plot(picture, measures)
    watch = Stopwatch(repeats, timeout, clock)
    with progress_bar("reading") as advance:
        steps: list[Step] = []
        for task in [reading.task] if corpus or reading.task or implied else TASKS:
            opened = open_corpus(corpus or "sample", reading._replace(task=task), advance, implied)
            experiment = Experiment(opened, split, **conditions)
            items = _items_of(texts, experiment.data.task, advance)
            rig = bench.Bench(experiment, items or experiment.data.items, watch)
            steps += _steps(rig, chosen, measures, items, sentences)
        if "start" in measures:
            steps.append(("start", partial(_start, rig if corpus else None, chosen, watch)))
        records, failures = _run(steps, advance, strict=any(chosen))
    machine = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    report = {
        "machine": machine,
        "corpus": f"{opened.name}, {experiment.split}",
        "clock": clock,
        "rows": bench.with_ratios(records),
        "skipped": failures,
    }
    if records:
        show(to, report, *speed_tables(report))
    if picture:
        plot.plot(records, picture)
    if failures and (any(chosen) or not records):
        raise TrkError("; ".join(failures))


def _items_of(corpora: Iterable[str], task: str, advance: Advance) -> list[Any]:
    opened = [open_corpus(spec, DataOptions(task), advance) for spec in corpora]
    return [item for corpus in opened for item in corpus.whole().items]


def _run(steps: list[Step], advance: Advance, strict: bool) -> tuple[list[Any], list[str]]:
    """The measurements, and a line for each step that failed. If `strict`, bad usage stops all."""
    records, failures = list[bench.Measurement](), []
    for number, (label, step) in enumerate(steps):
        advance(number, len(steps), label)
        try:
            records.extend(step())  # keeps the sizes that came before a refusal
        except TrkError as error:
            if isinstance(error, UsageError) and strict:
                raise
            failures.append(f"{label}: {error}")
    return records, failures


def _steps(
    rig: bench.Bench, chosen: Choices, measures: Iterable[str], pool: list[Any], sentences: int
) -> Iterator[Step]:
    task = rig.experiment.task.name
    for measure in (each for each in measures if each != "start"):
        named = named_entries(task, chosen)
        if measure == "growth":
            pool = pool or rig.experiment.corpus.whole().items
            for row in named or [entry()]:
                yield f"{task} growth {row.label}", partial(rig.growth, row, pool, sentences)
        else:
            for row in named or every_entry(task):
                yield f"{task} {measure} {row.label}", partial(getattr(rig, measure), row)


def _start(
    rig: bench.Bench | None, chosen: Choices, watch: Stopwatch
) -> Iterator[bench.Measurement]:
    """On the corpus's text of median length, or else on the sample's article."""
    texts = [item.text for item in rig.items if hasattr(item, "text")] if rig else []
    with TemporaryDirectory() as folder:
        article = Path(folder, "article.txt") if texts else bench.ARTICLE
        if texts:
            article.write_text(sorted(texts, key=len)[len(texts) // 2], "utf-8")
        yield from bench.start(article, chosen.system, watch)
