"""trk read"""

from __future__ import annotations

from functools import partial

import click

from trk.cli import options, pipeline
from trk.cli.pipeline import Layout, Output, Renderer
from trk.formats.chunks import InputOptions
from trk.formats.records import Record
from trk.parallel import Job

EXAMPLES = """\b
Examples:
  trk read report.pdf
  trk read --to jsonl mail.mbox papers/ > documents.jsonl
"""
# So that a document cannot drive the terminal. A space each keeps the offsets true.
_CONTROLS = {code: " " for code in [*range(0x20), *range(0x7F, 0xA0)] if chr(code) not in "\t\n\r"}


@click.command("read", epilog=EXAMPLES)
@options.inputs()
@options.output(["text", "jsonl"])
@options.workers
def command(
    files: tuple[str, ...],
    source_format: str | None,
    encoding: str | None,
    field: str | None,
    to: str,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Print the text that the other commands find in each file.

    With no FILE, or for -, reads stdin. A FILE may be gzipped, or be a folder.
    """
    reading, layout = InputOptions(source_format, encoding, field), Layout(headers=to == "text")
    pipeline.run(Job(_renderer, {"to": to}), files, reading, layout, jobs=jobs, scheduler=scheduler)


def _renderer(to: str) -> Renderer:
    return partial(_outputs, to)


def _outputs(to: str, records: list[Record]) -> list[Output]:
    if to == "jsonl":
        return [Output(record.json_line(text=record.text.text)) for record in records]
    texts = [record.text.text.translate(_CONTROLS) for record in records]
    return [Output(text if text.endswith("\n") or not text else f"{text}\n") for text in texts]
