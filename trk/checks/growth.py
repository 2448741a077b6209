"""How a method's cost grows, by counts and never by the clock, so that a verdict can be repeated.

Work that native code does in no extra memory is not seen.
"""

import math
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from trk.checks.samples import text_of
from trk.text.documents import Batch

SIZES = (64, 128, 256, 512)
# With this many steps the trend is plain, and a longer text would only take longer.
ENOUGH_STEPS = 100_000


class Cost(NamedTuple):
    """Lines of Python run, and the peak of memory in bytes."""

    steps: int
    memory: int


class Growth(NamedTuple):
    """The powers of the text's length by which each cost grew, on the way up to `sentences`."""

    steps: float
    memory: float
    sentences: int


def growth_of(handle: Callable[[str], object], limit: int | None = None) -> Growth:
    """Double a text, within the `limit` of sentences, and compare the last two costs."""
    longest = min(limit or SIZES[-1], SIZES[-1])
    costs: list[Cost] = []
    for size in (max(size * longest // SIZES[-1], 1) for size in SIZES):
        text = text_of(size, seed=size)
        _ = Batch([text]).terms  # stems are cached, and filling that cache is not the method's cost
        costs.append(_cost_of(partial(handle, text)))
        if len(costs) > 1 and costs[-1].steps > ENOUGH_STEPS:
            break
    half, whole = costs[-2:]
    return Growth(math.log2(whole.steps / half.steps), math.log2(whole.memory / half.memory), size)


def _cost_of(work: Callable[[], object]) -> Cost:
    steps = 0

    def count(*event: Any) -> Any:
        nonlocal steps
        steps += 1
        return count

    # A debugger or a coverage tool may be using either tracer.
    earlier, was_tracing = sys.gettrace(), tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before = tracemalloc.get_traced_memory()[0]
    sys.settrace(count)
    try:
        work()
        return Cost(steps, tracemalloc.get_traced_memory()[1] - before)
    finally:
        sys.settrace(earlier)
        if not was_tracing:
            tracemalloc.stop()
