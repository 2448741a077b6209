"""Draws the records of `trk bench`: quality against speed, and time against size."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from trk.errors import TrkError, UsageError
from trk.evaluation.bench.measures import Measurement
from trk.formats.atomic_write import atomic_write

FORMATS = ("png", "svg", "pdf")
PANEL_INCHES = (5.2, 3.8)


def check_plot(path: str, measures: Iterable[str]) -> None:
    """Before the measuring, which may be long."""
    if Path(path).suffix[1:].lower() not in FORMATS:
        raise UsageError(f"{path}: a plot's name must end in .{', .'.join(FORMATS)}")
    if not _DRAW.keys() & measures:
        raise UsageError("--plot draws the measures batch and growth; ask for one of them")
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise TrkError('--plot needs Matplotlib: in a clone, pip install ".[plot]"') from error


def plot(records: list[Measurement], path: str) -> None:
    from matplotlib.figure import Figure

    panels: dict[tuple[str, str], list[Measurement]] = {}
    for measure in _DRAW:
        for record in records:
            if record["measure"] == measure:
                panels.setdefault((measure, record["task"]), []).append(record)
    if not panels:
        return
    columns = len({task for _, task in panels}) if len(panels) > 2 else len(panels)
    rows = -(-len(panels) // columns)
    figure = Figure((PANEL_INCHES[0] * columns, PANEL_INCHES[1] * rows), 120, layout="constrained")
    with atomic_write(path, "the plot") as file:
        for place, ((measure, task), shown) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, place, title=task, xscale="log")
            _DRAW[measure](axes, shown)
            axes.grid(alpha=0.25)
            _plain_ticks(axes.xaxis)
        figure.savefig(file, format=Path(path).suffix[1:].lower())


def _quality(axes: Any, records: list[Measurement]) -> None:
    for record in records:
        point = record["words"] / record["cold"], record["quality"]
        axes.plot(*point, "o", color="gray" if record["peer"] else "C0")
        above = {"xytext": (0, 5), "textcoords": "offset points", "ha": "center"}
        axes.annotate(_literal(record["system"]), point, fontsize=8, **above)
    axes.set(xlabel="words a second, cold (peers in grey)", ylabel=records[0]["metric"])
    axes.margins(0.12)


def _growth(axes: Any, records: list[Measurement]) -> None:
    for system in dict.fromkeys(record["system"] for record in records):
        points = [(row["sentences"], row["cold"]) for row in records if row["system"] == system]
        axes.plot(*zip(*points, strict=True), "o-", label=_literal(system))
    axes.set(xlabel="sentences", ylabel="seconds, cold", yscale="log")
    axes.legend(fontsize=8, frameon=False)
    _plain_ticks(axes.yaxis)


def _plain_ticks(axis: Any) -> None:
    from matplotlib import ticker

    axis.set_major_locator(ticker.LogLocator(subs=(1, 3)))
    axis.set_major_formatter(
        lambda value, _: f"{value / 1000:g}k" if value >= 1000 else f"{value:g}"
    )
    axis.set_minor_formatter(ticker.NullFormatter())


def _literal(label: str) -> str:
    return label.replace("$", r"\$")


_DRAW = {"batch": _quality, "growth": _growth}
