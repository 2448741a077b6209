"""What the commands that read documents share: files in, in batches, and output as it is ready.

This process moves bytes, and cuts tables into rows. A `Handler`, here or in a worker, parses,
ranks and formats them.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import Any, NamedTuple

from trk.cli.terminal import tell
from trk.errors import TrkError
from trk.formats.chunks import Chunk, InputOptions
from trk.formats.reading import InputFiles
from trk.formats.records import Record, parse
from trk.formats.sources import CHUNK_BYTES, STDIN, check_size
from trk.parallel import Job, run_batches
from trk.text.characters import one_clean_line

# In characters, so that a batch of empty records is bounded too.
RECORD_COST = 16
Parsed = Record | TrkError
Chunks = Sequence[Chunk | Parsed]


class Output(NamedTuple):
    """What one record gives: text for stdout, notes for stderr, and graphs for --graph.

    It has `failed` if part of the record was bad, which the notes then tell.
    """

    text: str
    notes: Sequence[str] = ()
    graphs: Sequence[Any] = ()
    failed: bool = False


# What a command's Job makes. It returns an output a record; under `merge`, one for them all.
Renderer = Callable[[list[Record]], list[Output]]


class Layout(NamedTuple):
    """`headers` names each output where there are several. The other two enclose all of them."""

    headers: bool = False
    opening: str = ""
    closing: str = ""


class Done(NamedTuple):
    output: bytes
    messages: list[str]
    graphs: list[tuple[Any, str]]
    failed: bool


class Handler:
    def __init__(
        self, job: Job, field: str | None, headers: bool, one_file: bool, merge: bool
    ) -> None:
        self.render: Renderer = job.make(**job.settings)
        self.field, self.headers, self.one_file, self.merge = field, headers, one_file, merge

    def __call__(self, chunks: Chunks) -> Done:
        gc.collect(1)  # the last batch's arrays are large, and cycles may hold them
        texts, messages, graphs, failed = [], [], [], False
        parsed = self._records(chunks)
        groups = [_all_of(parsed)] if self.merge else _grouped(parsed, 2 * CHUNK_BYTES)
        for result in chain.from_iterable(map(self._results, groups)):
            if isinstance(result, TrkError):
                messages.append(str(result))
                failed = True
                continue
            record, output = result
            if self._needs_header(record):
                texts.append(f"\n==> {one_clean_line(str(record.id))} <==\n")
            texts.append(output.text)
            failed |= output.failed
            messages += [note if self.merge else f"{record.place}: {note}" for note in output.notes]
            graphs += [(graph, str(record.id)) for graph in output.graphs]
        # Half a character can only be in a JSON string, where this escape is its right spelling.
        return Done("".join(texts).encode(errors="backslashreplace"), messages, graphs, failed)

    def _records(self, chunks: Chunks) -> Iterator[Parsed]:
        for chunk in chunks:
            if not isinstance(chunk, Chunk):
                yield chunk
            elif not (self.one_file and not chunk.data):
                yield from parse(chunk, self.field)

    def _results(self, parsed: list[Parsed]) -> list[tuple[Record, Output] | TrkError]:
        records = [item for item in parsed if isinstance(item, Record)]
        if self.merge and records:
            faults = [item for item in parsed if isinstance(item, TrkError)]
            return [*faults, *zip(records, self.render(records), strict=False)]
        results = iter(self._rendered(records))
        return [item if isinstance(item, TrkError) else next(results) for item in parsed]

    def _rendered(self, records: list[Record]) -> list[tuple[Record, Output] | TrkError]:
        """A refused batch is halved until the records at fault stand alone."""
        try:
            return list(zip(records, self.render(records), strict=True)) if records else []
        except TrkError as error:
            if len(records) == 1:
                return [TrkError(f"{records[0].place}: {error}")]
        half = len(records) // 2
        return self._rendered(records[:half]) + self._rendered(records[half:])

    def _needs_header(self, record: Record) -> bool:
        begins_file = record.line == 1 and not self.one_file
        return self.headers and not self.merge and (begins_file or record.numbered)


def run(
    job: Job,
    files: Sequence[str],
    reading: InputOptions,
    layout: Layout,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    graph: str | None = None,
    merge: bool = False,
    needs_records: str | None = None,
) -> None:
    """Print each record's output in order. If any was bad, report it, go on, and exit 1.

    `needs_records` names an option in use that only records with fields can serve.
    """
    paths = list(files) or [STDIN]
    inputs = InputFiles(paths, reading, needs_records)
    graph_file = _graph_file(graph, inputs.files)
    settings = {"job": job, "field": reading.field, "headers": layout.headers, "merge": merge}
    batches = inputs.batches()
    results = run_batches(
        Job(Handler, settings | {"one_file": inputs.is_one_file}),
        _as_one(batches) if merge else _tables_in_rows(batches, inputs.reading),
        jobs,
        scheduler,
    )
    if skipped := inputs.skipped_note():
        tell(skipped)
    if STDIN in paths and os.isatty(0):
        tell("reading from the terminal: type or paste text, then Ctrl-D; or give a FILE")
    printer, failed = _Printer(layout), False
    with closing(results):
        for done in results:
            printer.write(done.output)
            for message in done.messages:
                tell(message)
            for labelled, document in done.graphs:
                graph_file.add(labelled, document)
            failed |= done.failed
    printer.close()
    if graph_file and (graph_file.union or not failed):
        graph_file.write()
    if failed:
        sys.exit(1)


class _Printer:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.has_begun = layout, False

    def write(self, output: bytes) -> None:
        if output and not self.has_begun:
            self.has_begun = True
            if self.layout.headers and output.startswith(b"\n==> "):
                output = output[1:]
            output = self.layout.opening.encode() + output
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()

    def close(self) -> None:
        if self.has_begun:
            self.write(self.layout.closing.encode())


def _tables_in_rows(batches: Iterable[Chunks], reading: InputOptions) -> Iterator[Chunks]:
    """A long table is parsed here, so that workers share its rows, and output starts early."""
    for batch in batches:
        last = batch[-1]  # a long chunk ends its batch
        if isinstance(last, Chunk) and len(last.data) > CHUNK_BYTES:
            reader = reading.reader(last.format)
            if reader.records and not reader.by_line:
                yield batch[:-1]
                yield from _grouped(parse(last, reading.field), CHUNK_BYTES)
                continue
        yield batch


def _grouped(parsed: Iterable[Parsed], characters: int) -> Iterator[list[Parsed]]:
    group, size = [], 0
    for item in parsed:
        group.append(item)
        size += _cost(item)
        if size >= characters:
            yield group
            group, size = [], 0
    if group:
        yield group


def _all_of(parsed: Iterable[Parsed]) -> list[Parsed]:
    """Packed files can hold far more text than their size tells."""
    items, size = [], 0
    for item in parsed:
        items.append(item)
        check_size(size := size + _cost(item), "--merge")
    return items


def _cost(item: Parsed) -> int:
    return RECORD_COST + (len(item.text.text) if isinstance(item, Record) else 0)


def _as_one(batches: Iterable[Chunks]) -> Iterator[Chunks]:
    chunks: list[Chunk | Parsed] = []
    size = 0
    for batch in batches:
        chunks += batch
        size += sum(len(chunk.data) for chunk in batch if isinstance(chunk, Chunk))
        check_size(size, "--merge")
    yield chunks


def _graph_file(path: str | None, inputs: list[str]) -> Any:
    if path is None:
        return None
    from trk.formats.graphs import GraphFile

    return GraphFile(path, [0 if source == STDIN else source for source in inputs])
