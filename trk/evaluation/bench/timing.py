"""Times one row in a fresh process on one core, and whole commands."""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from time import perf_counter, process_time
from typing import Any, NamedTuple

from trk.errors import TrkError
from trk.evaluation.comparison import Entry
from trk.evaluation.runner import Runner
from trk.formats.corpora.datasets import Dataset
from trk.plugins import registry
from trk.tasks.base import Protocol

# A slow row is not repeated past this.
REPEAT_SECONDS = 15
WARM_UP_ITEMS = 20
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL", "RAYON")}


def _cpu_seconds() -> float:
    """Of this process and of the programs that it has run."""
    if sys.platform == "win32":
        raise TrkError(
            "Windows does not tell the processor time of other programs; use --clock wall"
        )
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


CLOCKS = {"wall": perf_counter, "cpu": _cpu_seconds}


class Stopwatch(NamedTuple):
    """`repeats` is the number of warm passes, and `timeout` the seconds allowed for a row."""

    repeats: int
    timeout: float
    clock: str

    def seconds(self, work: Callable[[Any], Any], argument: Any) -> float:
        start = CLOCKS[self.clock]()
        work(argument)
        return CLOCKS[self.clock]() - start


class TimedRun(NamedTuple):
    """Each of `calls` is the items of one call. `warm_up` is other text, to load what is lazy."""

    entry: Entry
    protocol: Protocol
    training: Dataset | None
    warm_up: list[Any]
    calls: list[list[Any]]
    scored: list[Any]
    watch: Stopwatch


class Timing(NamedTuple):
    """The seconds of each pass. The first is cold: the process had not met the text."""

    passes: list[float]
    training: float | None = None
    peak_bytes: int | None = None
    predictions: Any = None


def time_trial(trial: TimedRun) -> Timing:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    os.environ.update(ONE_THREAD)
    worker = context.Process(target=_work, args=(trial, registry.files_in_use(), sender))
    worker.start()
    sender.close()
    try:
        if not receiver.poll(timeout := trial.watch.timeout):
            raise TrkError(f"stopped after {timeout:g} s; raise --timeout to wait longer")
        result = receiver.recv()
    except EOFError:
        raise TrkError("its process died, perhaps out of memory") from None
    finally:
        worker.kill()
        worker.join()
    if isinstance(result, TrkError):
        raise result
    return result


def time_commands(commands: list[list[str]], watch: Stopwatch) -> list[Timing]:
    """The commands take turns, so that a drift in the machine's speed falls on all alike."""
    rounds = [[watch.seconds(_run, line) for line in commands] for _ in range(1 + watch.repeats)]
    return [Timing([*passes]) for passes in zip(*rounds, strict=True)]


def _run(command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, env=os.environ | ONE_THREAD)
    if done.returncode:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise TrkError(f"`{' '.join(command[1:])}` failed: {last}")


def _work(trial: TimedRun, plugin_files: list[str], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    os.dup2(2, 1)  # what a tool prints must not get into the report
    if sys.platform == "linux":
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    registry.use_files(plugin_files)
    try:
        sender.send(_measure(trial))
    except TrkError as error:
        sender.send(error)
    except MemoryError:
        sender.send(TrkError("out of memory"))


def _measure(trial: TimedRun) -> Timing:
    data, watch = trial.training, trial.watch
    runner = Runner(trial.protocol, (lambda: data) if data else None)
    learns = runner.learns(trial.entry)
    if data:  # so that importing a library is not counted as training
        few = data._replace(items=data.items[:WARM_UP_ITEMS])
        Runner(trial.protocol, lambda: few).prepare(trial.entry)
    start = CLOCKS[watch.clock]()
    predict = runner.prepare(trial.entry)
    training = CLOCKS[watch.clock]() - start if learns else None
    predict(trial.warm_up)
    passes: list[float] = []
    while len(passes) <= watch.repeats and sum(passes[1:]) < REPEAT_SECONDS:
        passes.append(watch.seconds(list, map(predict, trial.calls)))
    peak = _peak_bytes()
    scored = trial.scored
    predictions = scored and runner.task.checked(trial.entry.label, scored, predict(scored))
    return Timing(passes, training, peak, predictions)


def _peak_bytes() -> int | None:
    """From /proc, because on Linux getrusage also counts the process that started this one."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) << 10 if found else None
