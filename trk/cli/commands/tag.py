"""trk tag"""

from __future__ import annotations

import re
from functools import partial
from itertools import groupby
from typing import Any

import click

from trk.cli import options, pipeline
from trk.cli.pipeline import Layout, Output
from trk.errors import UsageError
from trk.formats.chunks import EXTENSIONS, FORMATS, LINES, PARAGRAPHS, InputOptions, named_format
from trk.formats.records import Record
from trk.formats.tokenized import BadRow, sifted
from trk.parallel import Job
from trk.tagging.output import writers
from trk.tagging.output.tagged import Tagged
from trk.tagging.passages import read_passages
from trk.tagging.tagger import DIRECTIONS, TAGSETS, Tagger
from trk.text.languages import language_code

EXAMPLES = """\b
Examples:
  echo "Time flies like an arrow." | trk tag
  trk tag --tagset xpos --to jsonl article.html
  trk tag -m turkish.trk treebank.conllu > tagged.conllu
  echo "They can fish ." | trk tag --from tokens --explain
"""
# A long stretch with no blank line is cut where a line plainly ends a sentence.
PROSE = re.compile(PARAGRAPHS.pattern + rb'|.{32768,}[^\s.]{5}[.!?]"?\r?\n', re.DOTALL)
STREAMS = dict.fromkeys(["jsonl", "lines", "tokens"], LINES) | dict.fromkeys(
    ["tsv", "conllu"], PARAGRAPHS
)
OWN_EXTENSIONS = {".conllu": "conllu", ".tsv": "tsv"}


@click.command("tag", epilog=EXAMPLES)
@click.option(
    "--tagset",
    type=options.OneOf(TAGSETS),
    help="The bundled model's tags, and the CoNLL-U column to fill.  [default: upos]",
)
@click.option(
    "--direction",
    type=options.OneOf(DIRECTIONS),
    default="combined",
    show_default=True,
    help="Walk from left to right, from right to left, or both.",
)
@options.ranking_for("tag")
@options.inputs([*FORMATS, "tokens", "tsv", "conllu"])
@click.option(
    "--to",
    type=options.OneOf(["slash", "tsv", "conllu", "jsonl"]),
    help="Output format.  [default: conllu for CoNLL-U, else slash]",
)
@click.option("--explain", is_flag=True, help="Show each word's candidates and their scores.")
@options.graph
@options.workers
def command(
    files: tuple[str, ...],
    source_format: str | None,
    encoding: str | None,
    field: str,
    to: str | None,
    explain: bool,
    graph: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Tag each word, with its part of speech or with the tags of your own model.

    With no FILE, or for -, reads stdin and answers as it goes. Files may be gzipped.
    """
    if explain and to not in (None, "jsonl"):
        raise UsageError(f"--explain prints a table, or goes with --to jsonl; leave out --to {to}")
    # A text is one record of JSON Lines, with offsets from its start, so then it is read whole.
    streams = STREAMS if to == "jsonl" else STREAMS | {"text": PROSE}
    reading = InputOptions(source_format, encoding, field, streams, EXTENSIONS | OWN_EXTENSIONS)
    if to is None and not explain:
        formats = {named_format(path, reading) for path in files or ["-"]}
        to = "conllu" if formats == {"conllu"} else "slash"
    job = Job(TagRenderer, {"to": to, "explain": explain, "graphs": graph is not None, **settings})
    layout = Layout(headers=to in (None, "slash"))
    pipeline.run(job, files, reading, layout, jobs=jobs, scheduler=scheduler, graph=graph)


class TagRenderer:
    def __init__(
        self,
        to: str | None,
        explain: bool,
        graphs: bool,
        tagset: str | None,
        language: str | None,
        **settings: Any,
    ) -> None:
        self.tagger = Tagger(tagset=tagset or "upos", **settings)
        # Not detected: the pieces of a stream must all be split alike.
        self.language = language_code(language or "en")
        if self.language != "en" and settings["model"] is None:
            raise UsageError(
                "the bundled tagger is for English; run `trk train`, and give -m MODEL"
            )
        self.graphs = graphs
        views: dict[str | None, Any] = {
            "slash": writers.as_slash,
            "tsv": writers.as_tsv,
            "conllu": partial(writers.as_conllu, tagset=tagset),
            "jsonl": partial(writers.as_jsonl, explain=explain),
            None: writers.as_explanation,
        }
        self.view = views[to]

    def __call__(self, records: list[Record]) -> list[Output]:
        outputs = []
        for _, group in groupby(records, lambda record: record.format):
            alike = list(group)
            try:
                outputs += self._outputs(alike)
            except BadRow:
                outputs += map(self._sound_part, alike)
        return outputs

    def _outputs(self, alike: list[Record]) -> list[Output]:
        tagged = Tagged(self.tagger, read_passages(alike, self.language))
        return [
            Output(self.view(tagged, i, record), graphs=tagged.graphs(i) if self.graphs else ())
            for i, record in enumerate(alike)
        ]

    def _sound_part(self, record: Record) -> Output:
        sentences, faults = sifted(record)
        outputs = self._outputs(sentences) if sentences else []
        graphs = [graph for output in outputs for graph in output.graphs]
        return Output("".join([output.text for output in outputs]), faults, graphs, bool(faults))
