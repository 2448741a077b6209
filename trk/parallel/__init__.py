"""Runs one job over many batches, in order: here, in worker processes or on a Dask cluster."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from threading import Lock, Thread
from typing import Any, NamedTuple

from trk.errors import UsageError
from trk.formats.reading import each_text
from trk.plugins import registry
from trk.text.documents import as_text

# Batches in flight for each worker: enough to keep it busy, and a bound on memory.
QUEUE_DEPTH = 3
# Enough to spread NumPy's cost a call, and little enough to stay in the processor's cache.
BATCH_CHARACTERS = 1 << 19
# Workers get smaller batches, so that a small corpus and a slow method still keep them all busy.
WORKER_CHARACTERS = 1 << 17


class Job(NamedTuple):
    """`make(**settings)` is the function that handles a batch. Each process makes it once."""

    make: Callable[..., Callable[[Any], Any]]
    settings: dict[str, Any]


def run_batches(
    job: Job, batches: Iterable[Any], jobs: int = 1, scheduler: str | None = None
) -> Generator[Any]:
    """Each batch's result, in order. Bad settings are refused here, before any batch is read."""
    if jobs < 1:
        raise UsageError(f"jobs must be at least 1, not {jobs}")
    handle = job.make(**job.settings)
    if scheduler is None and jobs == 1:
        return (handle(batch) for batch in batches)
    from trk.parallel.cluster import on_cluster
    from trk.parallel.processes import in_processes

    task = partial(_handle, os.urandom(16).hex(), job, registry.files_in_use())
    return _in_order(
        on_cluster(task, scheduler) if scheduler else in_processes(task, jobs), batches
    )


def map_texts(job: Job, texts: Iterable[Any], jobs: int, scheduler: str | None) -> list[Any]:
    """Each text's result, from a job that handles lists of texts."""
    limit = WORKER_CHARACTERS if jobs > 1 or scheduler else BATCH_CHARACTERS
    batches = batched(each_text(texts), limit)
    return [result for done in run_batches(job, batches, jobs, scheduler) for result in done]


def batched(texts: Iterable[Any], limit: int = BATCH_CHARACTERS) -> Iterator[list[Any]]:
    batch, size = [], 0
    for text in map(as_text, texts):
        batch.append(text)
        size += len(text.text) + 1
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_order(
    workers: AbstractContextManager[tuple[Any, int]], batches: Iterable[Any]
) -> Generator[Any]:
    """`workers` gives a function from a batch to its future, and the number of workers.

    A thread reads and submits, so that results come out while slow input is awaited.
    """
    from queue import Queue

    with workers as (submit, count):
        futures: Queue[Any] = Queue(QUEUE_DEPTH * count)

        def feed() -> None:
            try:
                for batch in batches:
                    futures.put(submit(batch))
                futures.put(None)
            except BaseException as error:
                futures.put(error)

        Thread(target=feed, daemon=True).start()
        while (future := futures.get()) is not None:
            if isinstance(future, BaseException):
                raise future
            yield future.result()


_handlers: dict[str, Callable[[Any], Any]] = {}
# A Dask worker may have several threads. They would share a handler's stemmer and its caches.
_one_batch_at_a_time = Lock()


def _handle(name: str, job: Job, plugin_files: list[str], batch: Any) -> Any:
    """Runs in a worker, which keeps the handler of the latest job."""
    with _one_batch_at_a_time:
        if name not in _handlers:
            from threadpoolctl import threadpool_limits

            threadpool_limits(1)  # the workers have the cores: BLAS threads would only fight them
            registry.use_files(plugin_files)
            _handlers.clear()
            _handlers[name] = job.make(**job.settings)
        return _handlers[name](batch)
