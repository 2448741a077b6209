"""trk summarize"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

from trk.cli import options, pipeline, terminal
from trk.cli.pipeline import Layout, Output
from trk.errors import UsageError
from trk.formats.chunks import InputOptions
from trk.formats.fields import json_line
from trk.formats.records import Record
from trk.parallel import Job
from trk.summaries.summarizer import Summarizer
from trk.summaries.summary import Extract, SentenceRanking, Summary

EXAMPLES = """\b
Examples:
  trk summarize -n 3 article.txt
  trk summarize -w 100 --query "side effects" paper.pdf
  trk summarize --merge --sources --query "who approves leave?" policies/
  trk summarize -s bm25 --to html README.md > why.html
  trk summarize --merge -n 5 reviews/*.txt
  zcat news.jsonl.gz | trk summarize --from jsonl --to jsonl -j 4
"""
# Shows the ranking, if there is any sentence, of one record or of several merged.
View = Callable[[SentenceRanking | None, list[Record]], str]


@click.command("summarize", epilog=EXAMPLES)
@click.option("-n", "--sentences", type=int, metavar="N", help="Keep N sentences.")
@click.option("-w", "--words", type=int, metavar="N", help="Keep whole sentences, up to N words.")
@click.option("--characters", type=int, metavar="N", help="The same, up to N characters.")
@click.option("--tokens", type=int, metavar="N", help="The same, up to N tokens of --tokenizer.")
@click.option(
    "--tokenizer", metavar="NAME|FILE", help="A Hugging Face model, or its tokenizer.json."
)
@click.option("-r", "--ratio", type=float, metavar="R", help="Keep this share of the sentences.")
@click.option(
    "--sections", is_flag=True, help="Give each heading with its own sentences; -n is for each."
)
@options.query
@click.option("--query-field", metavar="NAME", help="Take each record's question from this field.")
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
@options.inputs()
@options.output(["text", "jsonl", "html"])
@click.option("--sources", is_flag=True, help="End each line with its file, and page or time.")
@click.option("--explain", is_flag=True, help="Show every sentence's score, and why.")
@options.graph
@options.workers
def command(
    files: tuple[str, ...],
    source_format: str | None,
    encoding: str | None,
    field: str | None,
    query_field: str | None,
    to: str,
    sources: bool,
    explain: bool,
    merge: bool,
    graph: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Print the sentences that best sum up each text, or that bear on a question.

    With no length, the summary is a gist: a fifth of a short text, and a few hundred words of a
    long one.

    With no FILE, or for -, reads stdin. A FILE may be gzipped, or be a folder.
    """
    if query_field is not None and (merge or settings["query"] is not None):
        raise UsageError("--query-field cannot go with --query or --merge; use --query for all")
    if sources and (explain or to != "text"):
        raise UsageError("--sources is for plain text output; the other forms tell the sources")
    view, layout = view_for(to, explain, merge)
    rendering = {"view": _as_cited_lines if sources else view, "graphs": graph is not None}
    job = Job(SummaryRenderer, rendering | {"merge": merge, "query_field": query_field} | settings)
    pipeline.run(
        job,
        files,
        InputOptions(source_format, encoding, field),
        layout,
        jobs=jobs,
        scheduler=scheduler,
        graph=graph,
        merge=merge,
        needs_records=None if query_field is None else "--query-field",
    )


class SummaryRenderer:
    def __init__(
        self, view: View, merge: bool, graphs: bool, query_field: str | None = None, **settings: Any
    ) -> None:
        self.summarizer = Summarizer(queried=query_field is not None, **settings)
        self.view, self.merge, self.graphs, self.query_field = view, merge, graphs, query_field

    def __call__(self, records: list[Record]) -> list[Output]:
        groups = [records] if self.merge else [[record] for record in records]
        outputs = {
            ranking.document.number: self._output(ranking, groups[ranking.document.number])
            for ranking in self._rankings(records)
        }
        return [outputs.get(i) or Output(self.view(None, group)) for i, group in enumerate(groups)]

    def _rankings(self, records: list[Record]) -> Iterator[SentenceRanking]:
        texts = [record.text for record in records]
        if self.query_field is None:
            return self.summarizer.rankings(texts, self.merge)
        queries = [record.string(self.query_field) for record in records]
        return self.summarizer.queried_rankings(texts, queries)

    def _output(self, ranking: SentenceRanking, records: list[Record]) -> Output:
        if self.view is _as_cited_lines:  # the sources take of the budget too
            ranking = ranking.within(self.summarizer.length, partial(_cited, records=records))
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


def _as_cited_lines(ranking: SentenceRanking | None, records: list[Record]) -> str:
    return f"{_cited(ranking.summary(), records)}\n" if ranking and ranking.chosen else ""


def _cited(summary: Summary, records: list[Record]) -> str:
    return "\n".join(
        f"{line}  [{records[sentence.source].citation(sentence.start)}]"
        for line, sentence in zip(summary.lines, summary.sentences, strict=True)
    )


def _as_record(ranking: SentenceRanking | None, records: list[Record], merged: bool) -> str:
    summary = ranking.summary() if ranking else Summary([])
    sentences = [_fields(each, records[each.source], merged) for each in summary.sentences]
    written = {"summary": summary.text, "sentences": sentences}
    if merged:
        return json_line({"id": [record.id for record in records]} | written)
    return records[0].json_line(**written)


def _fields(sentence: Extract, record: Record, merged: bool) -> dict[str, Any]:
    fields = sentence._asdict()
    fields["start"], fields["end"] = record.locate(sentence.start, sentence.end)
    fields |= {"source": record.id if merged else None, "labelled": None}
    return {name: value for name, value in fields.items() if value is not None}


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
