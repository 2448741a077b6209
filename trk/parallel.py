"""Runs one job over many batches, in order: here, in worker processes or on a Dask cluster."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock, Thread
from typing import Any, NamedTuple

from trk.errors import TrkError, UsageError, one_line
from trk.plugins import registry
from trk.text.documents import as_text

# Batches in flight for each worker: enough to keep it busy, and a bound on memory.
QUEUE_DEPTH = 3
CONNECT_SECONDS = 10
WORKER_SECONDS = 60
# Enough to spread NumPy's cost a call, and little enough to stay in the processor's cache.
BATCH_CHARACTERS = 1 << 17
Submit = Callable[[Any], Any]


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
    return _in_order(_cluster(job, scheduler) if scheduler else _processes(job, jobs), batches)


def map_texts(job: Job, texts: Iterable[Any], jobs: int, scheduler: str | None) -> list[Any]:
    """Each text's result, from a job that handles lists of texts."""
    if isinstance(texts, str):
        raise UsageError("give a list of texts, not one string")
    return [result for done in run_batches(job, batched(texts), jobs, scheduler) for result in done]


def batched(texts: Iterable[Any]) -> Iterator[list[Any]]:
    batch, size = [], 0
    for text in map(as_text, texts):
        batch.append(text)
        size += len(text.text) + 1
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_order(workers: Any, batches: Iterable[Any]) -> Generator[Any]:
    """A thread reads and submits, so that results come out while slow input is awaited."""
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


def _task(job: Job) -> Callable[[Any], Any]:
    return partial(_handle, os.urandom(16).hex(), job, registry.files_in_use())


def _start_worker() -> None:
    """A worker ends silently at Ctrl-C, and never outlives its parent."""
    from multiprocessing import parent_process

    def follow(parent: Any) -> None:
        parent.join()
        os._exit(1)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=follow, args=[parent_process()], daemon=True).start()


@contextmanager
def _processes(job: Job, count: int) -> Iterator[tuple[Submit, int]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    try:
        pool.submit(int).result()  # forks the workers now, while this is the only thread
        task = _task(job)
        yield (lambda batch: pool.submit(task, batch)), count
    except BrokenProcessPool as error:
        raise TrkError("a worker process died, perhaps out of memory; try fewer jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(job: Job, address: str) -> Iterator[tuple[Submit, int]]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
        from distributed.utils import silence_logging_cmgr
    except ImportError as error:
        raise TrkError('--scheduler needs Dask: in a clone, pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TrkError(f"no Dask scheduler at {address}: {one_line(error)}") from error
    task = _task(job)
    # Dask warns as it redoes a dead worker's batches, though nothing is lost.
    with silence_logging_cmgr("error"), client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
            # Bound to its task, a batch is opaque: Dask would rebuild the tuples of an argument.
            yield (
                lambda batch: client.submit(partial(task, batch), pure=False),
                max(sum(client.nthreads().values()), 2),
            )
        except TimeoutError as error:
            raise TrkError(f"the Dask scheduler at {address} has no workers; start one") from error
        except KilledWorker as error:
            raise TrkError(f"one batch keeps killing workers: {one_line(error)}") from error
        except CancelledError as error:
            raise TrkError(f"lost the Dask scheduler at {address}; run again") from error
