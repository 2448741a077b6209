"""trk keywords"""

from __future__ import annotations

from typing import Any

import click

from trk.cli import options, pipeline
from trk.cli.pipeline import Layout, Output
from trk.formats.chunks import FORMATS, InputOptions
from trk.formats.records import Record
from trk.keyphrases.extractor import Extractor, Keyword, PhraseRanking
from trk.parallel import Job
from trk.text.characters import one_clean_line

EXAMPLES = """\b
Examples:
  trk keywords paper.pdf
  trk keywords -n 5 --query safety report.md
  trk keywords -l fr --tagger french.trk article.txt
  trk keywords --field abstract --to jsonl papers.jsonl.gz
"""


@click.command("keywords", epilog=EXAMPLES)
@click.option("-n", "--top", type=int, default=10, show_default=True, metavar="N", help="Keep N.")
@options.query
@click.option(
    "--tagger",
    type=options.FILE,
    metavar="MODEL",
    callback=options.model_path,
    help="A tagging model that finds the phrases, for a language other than English.",
)
@options.ranking_for("keywords")
@options.stop_words
@options.inputs(FORMATS)
@options.output(["text", "jsonl"])
@options.graph
@options.workers
def command(
    files: tuple[str, ...],
    source_format: str | None,
    encoding: str | None,
    field: str,
    to: str,
    graph: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Print each text's keyphrases, best first.

    With no FILE, or for -, reads stdin. Files may be gzipped.
    """
    job = Job(KeywordRenderer, {"to": to, "graphs": graph is not None, **settings})
    reading, layout = InputOptions(source_format, encoding, field), Layout(headers=to == "text")
    pipeline.run(job, files, reading, layout, jobs=jobs, scheduler=scheduler, graph=graph)


class KeywordRenderer:
    def __init__(self, to: str, graphs: bool, **settings: Any) -> None:
        self.extractor = Extractor(**settings)
        self.view = _as_lines if to == "text" else _as_record
        self.graphs = graphs

    def __call__(self, records: list[Record]) -> list[Output]:
        outputs = {
            ranking.number: self._output(ranking, records[ranking.number])
            for ranking in self.extractor.rankings([record.text for record in records])
        }
        return [outputs.get(i) or Output(self.view([], record)) for i, record in enumerate(records)]

    def _output(self, ranking: PhraseRanking, record: Record) -> Output:
        output = Output(self.view(ranking.keywords, record), ranking.keywords.notes)
        if not self.graphs:
            return output
        from trk.formats.graphs import labelled_graph

        return output._replace(
            graphs=[labelled_graph(ranking.graph, ranking.labels, ranking.scores)]
        )


def _as_lines(keywords: list[Keyword], record: Record) -> str:
    return "".join([f"{one_clean_line(keyword.text)}\n" for keyword in keywords])


def _as_record(keywords: list[Keyword], record: Record) -> str:
    return record.json_line(
        keywords=[
            {"text": text, "score": score, "spans": [record.locate(*span) for span in spans]}
            for text, score, spans in keywords
        ]
    )
