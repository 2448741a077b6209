"""A progress bar on stderr, drawn only if that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Advance(Protocol):
    def __call__(self, done: int, total: int, label: str | None = None) -> None: ...


@contextmanager
def progress_bar(label: str) -> Iterator[Advance]:
    """Gives `advance(done, total)`, which also takes a new label. The bar goes when done."""
    if not sys.stderr.isatty():
        yield lambda done, total, label=None: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total, label=None: bar.update(
            task, completed=done, total=total or None, description=label
        )
