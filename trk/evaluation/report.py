"""What `trk.evaluate` returns: scores with intervals and tests, and each item's own."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from trk.errors import unknown_name
from trk.evaluation.experiment import Experiment
from trk.evaluation.score_tables import score_tables
from trk.evaluation.significance import estimates
from trk.metrics.tallies import headline

Row = dict[str, Any]


class Result(NamedTuple):
    """A row's predictions. `leak` says why its scores are no fair test, if they are not."""

    label: str
    predictions: list[Any]
    retrained: bool = False
    leak: str | None = None


class Report:
    """Prints as Markdown, and shows as tables in a notebook."""

    def __init__(self, experiment: Experiment, results: list[Result], failures: list[str]) -> None:
        self._experiment, self.failures = experiment, failures
        self.signature = experiment.signature()
        self._results = dict(zip(_distinct_labels(results), results, strict=True))
        self._tallies = {k: experiment.tallies(v.predictions) for k, v in self._results.items()}
        grouped = [tallies.by_group(experiment.resampled) for tallies in self._tallies.values()]
        self._estimates = {
            label: estimates(own, grouped[0] if number else None, experiment.protocol.seed)
            for number, (label, own) in enumerate(zip(self._results, grouped, strict=True))
        }

    @property
    def rows(self) -> list[Row]:
        """One flat dict a system: its main `score`, `low`, `high` and `p`, then every score."""
        return [
            {"system": label, "metric": headline(scores), **scores[headline(scores)]._asdict()}
            | {name: estimate.score for name, estimate in scores.items()}
            | {"retrained": self._results[label].retrained, "leak": self._results[label].leak}
            for label, scores in self._estimates.items()
        ]

    def items(self, system: str | None = None) -> list[Row]:
        """Each item's output and scores, for one system or for all."""
        if system is not None and system not in self._results:
            raise unknown_name("system", system, self._results)
        return [
            row for label in ([system] if system else self._results) for row in self._items(label)
        ]

    def worst(self, system: str, count: int = 10) -> list[Row]:
        """The items on which a system's main score is lowest."""
        scored = [row for row in self.items(system) if row["score"] is not None]
        return sorted(scored, key=lambda row: row["score"])[:count]

    def to_pandas(self) -> Any:
        """`rows` as a data frame, indexed by system. It needs pandas."""
        import pandas

        return pandas.DataFrame(self.rows).set_index("system")

    def to_dict(self) -> Row:
        """What `trk evaluate --to json` prints."""
        experiment = self._experiment
        manifest, data = experiment.corpus.manifest, experiment.data
        rows = [
            {
                "system": label,
                "retrained": result.retrained,
                "leak": result.leak,
                "scores": {name: each._asdict() for name, each in self._estimates[label].items()},
                **experiment.task.details(data.items, result.predictions),
            }
            for label, result in self._results.items()
        ]
        return {
            "task": data.task,
            "corpus": experiment.corpus.name,
            "split": experiment.split,
            "items": len(data.items),
            "unit": experiment.task.unit,
            "signature": self.signature,
            "rows": rows,
            "published": manifest.published if manifest and experiment.split == "test" else {},
        }

    def __repr__(self) -> str:
        return "\n\n".join(table.markdown() for table in score_tables(self.to_dict()))

    def _repr_html_(self) -> str:
        return "\n".join(table.html() for table in score_tables(self.to_dict()))

    def _items(self, label: str) -> Iterator[Row]:
        task, tallies = self._experiment.task, self._tallies[label]
        pairs = zip(self._experiment.data.items, self._results[label].predictions, strict=True)
        for number, (item, output) in enumerate(pairs):
            scores = tallies.of_item(number)
            about = {"system": label, "item": number} | task.describe(item, output)
            yield about | {"score": scores.get(headline(tallies.names))} | scores


def _distinct_labels(results: list[Result]) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for result in results:
        counts[result.label] += 1
        yield result.label + (f" #{counts[result.label]}" if counts[result.label] > 1 else "")
