"""Worker processes that cannot hang their parent.

The workers of `concurrent.futures` share one pipe for their results, so one that dies in the middle
of a result leaves the parent waiting for the rest. Here each has a pipe of its own, which closes
with it.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from trk.errors import TrkError, UsageError, one_line

_CANNOT_START = (
    "the worker processes could not start; in a script, call trk with jobs only under "
    '`if __name__ == "__main__":`, for each worker imports the script'
)


@contextmanager
def in_processes(
    task: Callable[[Any], Any], count: int
) -> Iterator[tuple[Callable[[Any], Future[Any]], int]]:
    try:
        pickled_task = pickle.dumps(task)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise UsageError(
            f"a setting cannot be sent to worker processes ({one_line(error)}); "
            "define functions at the top level of a module, or leave out jobs"
        ) from error
    idle: SimpleQueue[Any] = SimpleQueue()

    def ask_a_worker(batch: Any) -> Any:
        pipe = idle.get()
        try:
            pipe.send(batch)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise TrkError("a worker process died, perhaps out of memory; try fewer jobs") from None
        finally:
            idle.put(pipe)
        if error:
            raise error
        return result

    with ExitStack() as pipes, ExitStack() as stack:
        threads = ThreadPoolExecutor(count)
        # Last, for a thread that waits for a worker is freed by that worker's end.
        stack.callback(threads.shutdown, cancel_futures=True)
        try:
            # All are forked now, while this is the only thread.
            for pipe in [pipes.enter_context(_start(stack)) for _ in range(count)]:
                pipe.recv()
                pipe.send_bytes(pickled_task)
                idle.put(pipe)
        except (EOFError, ConnectionError, RuntimeError):
            raise TrkError(_CANNOT_START) from None
        yield (lambda batch: threads.submit(ask_a_worker, batch)), count


def _start(stack: ExitStack) -> Any:
    """The pipe to a new worker, which is killed when the stack closes."""
    ours, theirs = multiprocessing.Pipe()
    worker = multiprocessing.Process(target=_serve, args=[theirs], daemon=True)
    with theirs:
        worker.start()
    stack.callback(worker.join)
    stack.callback(worker.kill)
    return ours


def _serve(pipe: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_follow, args=[multiprocessing.parent_process()], daemon=True).start()
    answer: tuple[Any, Exception | None]
    with suppress(EOFError, ConnectionError):
        pipe.send("started")
        pickled_task, task = pipe.recv_bytes(), None
        while True:
            batch = pipe.recv()
            try:
                task = task or pickle.loads(pickled_task)
                answer = task(batch), None
            except Exception as error:
                if not isinstance(error, TrkError):
                    error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                answer = None, error
            pipe.send(answer)


def _follow(parent: Any) -> None:
    parent.join()
    os._exit(1)
