"""The measurements of `trk bench`, as plain records."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from trk.errors import UsageError
from trk.evaluation.bench.timing import Stopwatch, TimedRun, Timing, time_commands, time_trial
from trk.evaluation.comparison import Entry
from trk.evaluation.experiment import Experiment
from trk.evaluation.manifests import FOLDER
from trk.metrics.tallies import headline
from trk.plugins.hooks import PROJECT
from trk.plugins.methods import TASKS, System
from trk.plugins.registry import catalogue, find_system
from trk.summaries.selection.length import DEFAULT_RATIO
from trk.text.words import count_words

ARTICLE = FOLDER / "sample" / "article.txt"
GROWTH_STEPS = (100, 10, 1)
Measurement = dict[str, Any]


class Bench(NamedTuple):
    """Rows are timed on `items`, and trained and scored as in the `experiment`."""

    experiment: Experiment
    items: list[Any]
    watch: Stopwatch

    def batch(self, entry: Entry) -> Iterator[Measurement]:
        """All the items in one call; and the training, for a row that is trained."""
        timing = self._time(entry, [self.items], self.experiment.data.items)
        tallies = self.experiment.tallies(timing.predictions)
        metric = headline(tallies.names)
        quality = {"metric": metric, "quality": tallies.score(metric)}
        yield self._record("batch", entry, timing, self.items) | quality
        if timing.training is not None:
            learned = self.experiment.corpus.read("train").items
            yield self._record("train", entry, Timing([timing.training]), learned)

    def single(self, entry: Entry) -> Iterator[Measurement]:
        """One call an item."""
        timing = self._time(entry, [[item] for item in self.items], [])
        yield self._record("single", entry, timing, self.items)

    def further(self, entry: Entry) -> Iterator[Measurement]:
        """What the items after a text's first add to one call: a further question on it."""
        firsts = [
            *{item.text: item for item in reversed(self.items) if hasattr(item, "text")}.values()
        ]
        if not 0 < len(firsts) < len(self.items):
            raise UsageError("the measure further needs a corpus with several questions on a text")
        few, whole = (self._time(entry, [items], []) for items in (firsts, self.items))
        added = [max(b - a, 1e-9) for a, b in zip(few.passes, whole.passes, strict=False)]
        later = [item for item in self.items if not any(item is first for first in firsts)]
        yield self._record("further", entry, whole._replace(passes=added), later)

    def growth(self, entry: Entry, pool: list[Any], sentences: int) -> Iterator[Measurement]:
        """One text of a hundredth, a tenth and all of `sentences`. Summaries keep a fifth."""
        before = None
        for size in (sentences // step for step in GROWTH_STEPS):
            items = self.experiment.task.grown(pool, size)
            timing = self._time(entry, [items], [], words=None, ratio=DEFAULT_RATIO)
            record = self._record("growth", entry, timing, items) | {"sentences": size}
            yield record | {"growth": before and _ratios(record, before)}
            before = record

    def _time(self, entry: Entry, calls: list[Any], scored: list[Any], **changes: Any) -> Timing:
        runner, text = self.experiment.runners[0], ARTICLE.read_text("utf-8")
        training = runner.training() if runner.training and runner.learns(entry) else None
        protocol = runner.protocol._replace(**changes)
        trial = TimedRun(
            entry, protocol, training, [runner.task.unlabelled(text)], calls, scored, self.watch
        )
        return time_trial(trial)

    def _record(self, measure: str, entry: Entry, timing: Timing, items: list[Any]) -> Measurement:
        task = self.experiment.task
        words = sum(map(task.words_in, items))
        peer = bool(entry.system) and find_system(task.name, entry.label).plugin != PROJECT
        label = self.experiment.relabelled(entry).label
        size = {"items": len(items), "unit": task.unit, "words": words}
        return (
            {"task": self.experiment.data.task, "measure": measure, "system": label, "peer": peer}
            | size
            | _times(timing)
        )


def start(article: Path, named: Iterable[str], watch: Stopwatch) -> Iterator[Measurement]:
    """Each of trk's three commands as a whole process, beside the summarizers that have one."""
    commands = {f"trk {task}": [sys.executable, "-m", "trk", task, str(article)] for task in TASKS}
    offered = catalogue().names(System, "summarize")
    systems = [spec for spec in named or offered if spec.partition(":")[0] in offered]
    for spec in systems:
        choice = find_system("summarize", spec)
        if choice.method.command:
            commands[spec] = choice.call(choice.method.command, str(article))
    size = {"items": 1, "words": count_words(article.read_text("utf-8"))}
    for name, timing in zip(commands, time_commands([*commands.values()], watch), strict=True):
        record = {"task": "any", "measure": "start", "system": name, "peer": name in systems}
        yield record | size | _times(timing)


def with_ratios(records: list[Measurement]) -> list[Measurement]:
    """Adds how many times as fast as each peer a row is, at the same work."""

    def work(record: Measurement) -> tuple[Any, ...]:
        return record["task"], record["measure"], record.get("sentences")

    peers = [record for record in records if record["peer"]]
    return [
        row | {"faster_than": {p["system"]: _ratios(p, row) for p in peers if work(p) == work(row)}}
        for row in records
    ]


def _times(timing: Timing) -> Measurement:
    cold, *warm = timing.passes
    return {
        "cold": cold,
        "warm": median(warm) if warm else None,
        "passes": timing.passes,
        "peak_bytes": timing.peak_bytes,
    }


def _ratios(slower: Measurement, faster: Measurement) -> dict[str, float]:
    return {state: slower[state] / faster[state] for state in ("cold", "warm") if faster[state]}
