"""Workers on a Dask cluster."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

from trk.errors import TrkError, one_line

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


@contextmanager
def on_cluster(
    task: Callable[[Any], Any], address: str
) -> Iterator[tuple[Callable[[Any], Any], int]]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
        from distributed.utils import silence_logging_cmgr
    except ImportError as error:
        raise TrkError('--scheduler needs Dask: in a clone, pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TrkError(f"no Dask scheduler at {address}: {one_line(error)}") from error
    # Dask logs a dead worker, though nothing is lost, and a dead scheduler, which we report.
    with silence_logging_cmgr(logging.CRITICAL + 1), client:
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
        except Exception as error:
            # What Dask raises for this depends on what it was doing.
            is_lost = isinstance(error, CancelledError | CommClosedError)
            if is_lost or (client.status != "running" and not isinstance(error, TrkError)):
                raise TrkError(f"lost the Dask scheduler at {address}; run again") from error
            raise
