"""trk summarize"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from trk.cli import options, pipeline, terminal
from trk.cli.pipeline import Layout, Output
from trk.errors import UsageError
from trk.formats.chunks import FORMATS, InputOptions
from trk.formats.records import Record, json_line
from trk.parallel import Job
from trk.summaries.summarizer import Summarizer
from trk.summaries.summary import SentenceRanking, Summary

EXAMPLES = """\b
Examples:
  trk summarize -n 3 article.txt
  trk summarize -w 100 --query "side effects" paper.pdf
  trk summarize -s bm25 --to html README.md > why.html
  trk summarize --merge -n 5 reviews/*.txt
  zcat news.jsonl.gz | trk summarize --from jsonl --to jsonl -j 4
"""
# Shows the ranking, if there is any sentence, of one record or of several merged.
View = Callable[[SentenceRanking | None, list[Record]], str]


@click.command("summarize", epilog=EXAMPLES)
@click.option("-n", "--sentences", type=int, metavar="N", help="Keep N sentences.")
@click.option("-w", "--words", type=int, metavar="N", help="Keep whole sentences, up to N words.")
@click.option("-r", "--ratio", type=float, metavar="R", help="Keep this share.  [default: 0.2]")
@options.query
@click.option("--merge", is_flag=True, help="Make one summary of all the documents.")
@click.option(
    "--diversity",
    type=float,
    metavar="D",
    help="How hard to avoid repeats, 0 to 1.  [default: the weighting's]",
)
@options.similarity
@options.ranking_for("summarize")
@options.stop_words
@options.inputs(FORMATS)
@options.output(["text", "jsonl", "html"])
@click.option("--explain", is_flag=True, help="Show every sentence's score and strongest links.")
@options.graph
@options.workers
def command(
    files: tuple[str, ...],
    source_format: str | None,
    encoding: str | None,
    field: str,
    to: str,
    explain: bool,
    merge: bool,
    graph: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Print the sentences that best sum up each text.

    With no FILE, or for -, reads stdin. Files may be gzipped.
    """
    view, layout = view_for(to, explain, merge)
    job = Job(
        SummaryRenderer, {"view": view, "merge": merge, "graphs": graph is not None, **settings}
    )
    reading = InputOptions(source_format, encoding, field)
    pipeline.run(
        job, files, reading, layout, jobs=jobs, scheduler=scheduler, graph=graph, merge=merge
    )


class SummaryRenderer:
    def __init__(self, view: View, merge: bool, graphs: bool, **settings: Any) -> None:
        self.summarizer = Summarizer(**settings)
        self.view, self.merge, self.graphs = view, merge, graphs

    def __call__(self, records: list[Record]) -> list[Output]:
        groups = [records] if self.merge else [[record] for record in records]
        outputs = {
            ranking.document.number: self._output(ranking, groups[ranking.document.number])
            for ranking in self.summarizer.rankings([r.text for r in records], self.merge)
        }
        return [outputs.get(i) or Output(self.view(None, group)) for i, group in enumerate(groups)]

    def _output(self, ranking: SentenceRanking, records: list[Record]) -> Output:
        graphs = [_labelled_graph(ranking, records)] if self.graphs else []
        return Output(self.view(ranking, records), ranking.notes, graphs)


def view_for(to: str, explain: bool, merge: bool) -> tuple[View, Layout]:
    if explain:
        if to != "text":
            raise UsageError(f"--explain writes text, so it cannot go with --to {to}")
        from trk.cli.views.explanation import explanation

        view = partial(explanation, width=terminal.columns(), colour=terminal.wants_colour())
        return view, Layout(headers=True)
    if to == "html":
        from trk.cli.views import page

        return page.section, Layout(False, *page.frame())
    if to == "jsonl":
        return partial(_as_record, merged=merge), Layout()
    return _as_lines, Layout(headers=True)


def _as_lines(ranking: SentenceRanking | None, records: list[Record]) -> str:
    return f"{ranking.summary().text}\n" if ranking and ranking.chosen else ""


def _as_record(ranking: SentenceRanking | None, records: list[Record], merged: bool) -> str:
    summary = ranking.summary() if ranking else Summary([])
    sentences: list[dict[str, Any]] = []
    for index, rank, score, start, end, text, source in summary.sentences:
        start, end = records[source].locate(start, end)
        sentences.append(
            {"index": index, "rank": rank, "score": score, "start": start, "end": end, "text": text}
        )
        if merged:
            sentences[-1]["source"] = records[source].id
    fields = {"id": [record.id for record in records]} if merged else records[0].fields
    return json_line(fields | {"summary": summary.text, "sentences": sentences})


def _labelled_graph(ranking: SentenceRanking, records: list[Record]) -> Any:
    from trk.formats.graphs import labelled_graph

    sentences = ranking.every_sentence()
    return labelled_graph(
        ranking.graph,
        [sentence.text for sentence in sentences],
        ranking.scores,
        rank=[sentence.rank for sentence in sentences],
        document=[str(records[sentence.source].id) for sentence in sentences],
    )
