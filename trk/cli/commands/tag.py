"""trk tag"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import click

from trk.cli import options, pipeline
from trk.cli.pipeline import Layout, Output
from trk.errors import UsageError
from trk.formats.chunks import LINES, PARAGRAPHS, InputOptions, named_format
from trk.formats.records import Record
from trk.formats.tokenized import SPLITTERS, TSV_SENTENCES, BadRow, sifted
from trk.parallel import Job
from trk.tagging.language import SAMPLE_CHARACTERS
from trk.tagging.layers import LAYERS
from trk.tagging.output import writers
from trk.tagging.output.tagged import Tagged
from trk.tagging.passages import read_passages
from trk.tagging.tagger import DIRECTIONS, TAGSETS, Tagger
from trk.text.languages import language_code
from trk.text.span_tags import marks_spans

EXAMPLES = """\b
Examples:
  echo "Time flies like an arrow." | trk tag
  trk tag --tagset xpos --to jsonl article.html
  trk tag --to conllu article.txt
  trk tag --layers upos,lemma article.txt
  trk tag -m entities.trk --to spans news.txt
  trk tag -m turkish.trk treebank.conllu > tagged.conllu
  echo "They can fish ." | trk tag --from tokens --explain
"""
# A long stretch with no blank line is cut where a line plainly ends a sentence.
PROSE = re.compile(PARAGRAPHS.pattern + rb'|.{32768,}[^\s.]{5}[.!?]"?\r?\n', re.DOTALL)
STREAMS = dict.fromkeys(["jsonl", "lines", "tokens"], LINES) | {
    "tsv": TSV_SENTENCES,
    "conllu": PARAGRAPHS,
}
OWN_EXTENSIONS = {".conllu": "conllu", ".tsv": "tsv"}


@click.command("tag", epilog=EXAMPLES)
@click.option(
    "--tagset",
    type=options.OneOf(TAGSETS),
    help="Which of the model's tags, and the CoNLL-U column to fill.  [default: upos]",
)
@click.option(
    "--layers",
    metavar="NAMES",
    help=f"What to write to CoNLL-U, JSON Lines or TSV, of {','.join(LAYERS)}.  "
    "[default: all that the model has; for TSV, and for CoNLL-U input, the tags]",
)
@click.option(
    "--direction",
    type=options.OneOf(DIRECTIONS),
    default="combined",
    show_default=True,
    help="Walk from left to right, from right to left, or both.",
)
@options.ranking_for("tag")
@options.inputs(["tokens", "tsv", "conllu"])
@click.option(
    "--to",
    type=options.OneOf(["slash", "tsv", "conllu", "jsonl", "spans"]),
    help="Output format.  [default: conllu for CoNLL-U, tsv with --layers, else slash]",
)
@click.option("--explain", is_flag=True, help="Show each word's candidates and their scores.")
@options.graph
@options.workers
def command(
    files: tuple[str, ...],
    source_format: str | None,
    encoding: str | None,
    field: str | None,
    to: str | None,
    explain: bool,
    graph: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Tag each word, with its part of speech or with the tags of your own model.

    CoNLL-U and JSON Lines also give the features and the lemma, if the model has those.

    With no FILE, or for -, reads stdin and answers as it goes. A FILE may be gzipped, or be a
    folder.
    """
    if explain and to not in (None, "jsonl"):
        raise UsageError(f"--explain prints a table, or goes with --to jsonl; leave out --to {to}")
    # Offsets count from a text's start, so to write them it is read whole.
    streams = STREAMS if to in ("jsonl", "spans") else STREAMS | {"text": PROSE}
    reading = InputOptions(source_format, encoding, field, streams, OWN_EXTENSIONS)
    if to is None and not explain:
        formats = {named_format(path, reading) for path in files or ["-"]}
        to = "conllu" if formats == {"conllu"} else "tsv" if settings["layers"] else "slash"
    job = Job(TagRenderer, {"to": to, "explain": explain, "graphs": graph is not None, **settings})
    if settings["layers"] is not None and to not in ("conllu", "jsonl", "tsv"):
        raise UsageError("--layers goes with --to conllu, jsonl or tsv; for other tags, --tagset")
    layout = Layout(headers=to in (None, "slash"))
    pipeline.run(job, files, reading, layout, jobs=jobs, scheduler=scheduler, graph=graph)


class Opening(NamedTuple):
    """The first text of the input at `place`, as far as the record that began at `line`."""

    place: str
    line: int
    text: str


class TagRenderer:
    def __init__(
        self,
        to: str | None,
        explain: bool,
        graphs: bool,
        tagset: str | None,
        layers: str | None,
        language: str | None,
        **settings: Any,
    ) -> None:
        self.tagger = Tagger(tagset=tagset, **settings)
        self.annotator, self.language = self.tagger.annotator, language and language_code(language)
        self.layers = self.annotator.chosen_layers(layers)
        self.refilled_layers = [self.tagger.layer_name] if layers is None else self.layers
        if to == "spans" and not marks_spans(self.tagger.tagset):
            raise UsageError("--to spans needs a model of BIO tags, such as B-LOC; give -m MODEL")
        if self.language not in (None, "en") and settings["model"] is None:
            raise UsageError(
                "the bundled tagger is for English; run `trk train`, and give -m MODEL"
            )
        # In CoNLL-U the option may only name the column to fill.
        if tagset and to != "conllu" and self.tagger.layer_name in TAGSETS:
            self.annotator.chosen_layers([tagset])
        self.graphs = graphs
        self.opening = Opening("", 0, "")
        views: dict[str | None, Any] = {
            "slash": writers.as_slash,
            "tsv": partial(writers.as_tsv, layers=layers is not None),
            "jsonl": partial(writers.as_jsonl, explain=explain),
            "spans": writers.as_spans,
            None: writers.as_explanation,
        }
        if to == "conllu":  # its imports would slow every other start
            from trk.tagging.output.conllu import as_conllu

            views[to] = partial(as_conllu, tagset=tagset)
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
        raw = [] if alike[0].format in SPLITTERS else alike
        language = self.annotator.language_for(self._texts_to_check(raw), self.language)
        passages = read_passages(alike, language, self.annotator)
        layers = self.refilled_layers if alike[0].format == "conllu" else self.layers
        tagged = Tagged(self.annotator, self.tagger.layer_name, passages, layers)
        return [
            Output(self.view(tagged, i, record), graphs=tagged.graphs(i) if self.graphs else ())
            for i, record in enumerate(alike)
        ]

    def _texts_to_check(self, records: list[Record]) -> Iterator[str]:
        """A stream's language is that of its opening, so a later quotation is not refused."""
        for record in records:
            place, line, before = self.opening
            if record.numbered or record.place != place or record.line <= line:
                before = ""
            if len(before) < SAMPLE_CHARACTERS:
                yield (text := before + record.text.text)
                self.opening = Opening(record.place, record.line, text[:SAMPLE_CHARACTERS])

    def _sound_part(self, record: Record) -> Output:
        sentences, faults = sifted(record)
        outputs = self._outputs(sentences) if sentences else []
        graphs = [graph for output in outputs for graph in output.graphs]
        return Output("".join([output.text for output in outputs]), faults, graphs, bool(faults))
