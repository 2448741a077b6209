"""trk keywords"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

from trk.cli import options, pipeline
from trk.cli.pipeline import Layout, Output
from trk.errors import UsageError
from trk.formats.chunks import InputOptions
from trk.formats.fields import json_line
from trk.formats.records import Record
from trk.keyphrases.extractor import Extractor, Keyword, PhraseRanking, Topic
from trk.parallel import Job

F = TypeVar("F", bound=Callable[..., Any])
EXAMPLES = """\b
Examples:
  trk keywords paper.pdf
  trk keywords -n 5 --query safety report.md
  trk keywords --merge --min-words 2 reviews/
  trk keywords --field abstract --to jsonl papers.jsonl.gz
"""


def _phrase_file(name: str, description: str) -> Callable[[F], F]:
    return click.option(
        name, type=options.FILE, metavar="FILE", callback=options.lines_of, help=description
    )


@click.command("keywords", epilog=EXAMPLES)
@click.option("-n", "--top", type=int, default=10, show_default=True, metavar="N", help="Keep N.")
@click.option("--min-words", type=int, default=1, metavar="N", help="No phrase has fewer words.")
@click.option("--max-words", type=int, metavar="N", help="No phrase has more words.")
@_phrase_file("--exclude", "Phrases to drop, one a line. Their words may stay in other phrases.")
@_phrase_file("--candidates", "Rank only these phrases, one a line.")
@click.option(
    "--merge",
    is_flag=True,
    help="Give the topics of all the documents, each with the number of those that have it.",
)
@options.query
@click.option(
    "--tagger",
    type=options.FILE,
    metavar="MODEL",
    callback=options.model_path,
    help="A tagging model that finds the phrases, in place of the bundled word classes.",
)
@options.ranking_for("keywords")
@options.stop_words
@options.inputs()
@options.output(["text", "jsonl"])
@options.graph
@options.workers
def command(
    files: tuple[str, ...],
    source_format: str | None,
    encoding: str | None,
    field: str | None,
    merge: bool,
    graph: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Print each text's keyphrases, best first.

    With no FILE, or for -, reads stdin. A FILE may be gzipped, or be a folder.
    """
    settings |= {"merge": merge, "graphs": graph is not None}
    job, layout = Job(KeywordRenderer, settings), Layout(headers=settings["to"] == "text")
    reading = InputOptions(source_format, encoding, field)
    pipeline.run(
        job, files, reading, layout, jobs=jobs, scheduler=scheduler, graph=graph, merge=merge
    )


class KeywordRenderer:
    def __init__(self, to: str, merge: bool, graphs: bool, **settings: Any) -> None:
        if merge and graphs:
            raise UsageError(
                "--merge ranks each document on a graph of its own; drop --graph or --merge"
            )
        self.extractor = Extractor(**settings)
        self.as_text, self.merge, self.graphs = to == "text", merge, graphs

    def __call__(self, records: list[Record]) -> list[Output]:
        texts = [record.text for record in records]
        if self.merge:
            topics = self.extractor.merge(texts)
            return [Output(self._topics(topics, records), topics.notes)]
        outputs = {
            ranking.number: self._output(ranking, records[ranking.number])
            for ranking in self.extractor.rankings(texts)
        }
        notes = self.extractor.nothing().notes
        return [
            outputs.get(i) or Output(self._keywords([], record), notes)
            for i, record in enumerate(records)
        ]

    def _output(self, ranking: PhraseRanking, record: Record) -> Output:
        output = Output(self._keywords(ranking.keywords, record), ranking.notes)
        if not self.graphs:
            return output
        from trk.formats.graphs import labelled_graph

        return output._replace(
            graphs=[labelled_graph(ranking.graph, ranking.labels, ranking.scores)]
        )

    def _keywords(self, keywords: list[Keyword], record: Record) -> str:
        if self.as_text:
            return "".join([f"{keyword.text}\n" for keyword in keywords])
        return record.json_line(
            keywords=[
                {"text": text, "score": score, "spans": [record.locate(*span) for span in spans]}
                for text, score, spans in keywords
            ]
        )

    def _topics(self, topics: list[Topic], records: list[Record]) -> str:
        if self.as_text:
            return "".join([f"{topic.text}\t{topic.documents}\n" for topic in topics])
        ids = [record.id for record in records]
        return json_line({"id": ids, "keywords": [topic._asdict() for topic in topics]})
