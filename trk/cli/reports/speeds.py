"""The report of `trk bench` as tables: one for each task and measure."""

from collections.abc import Callable, Iterator
from typing import Any

from trk.cli.reports.tables import Table
from trk.evaluation.bench.measures import Measurement

# The JSON has the ratios to the other peers too.
FASTEST_PEERS = 3
TITLES = {
    "batch": "{task}, one call ({items:,} {unit}, {words:,} words)",
    "single": "{task}, one call each ({items:,} {unit}, {words:,} words)",
    "further": "{task}, each after the first on its text ({items:,} {unit})",
    "train": "{task}, training on {words:,} words",
    "growth": "{task}, growth",
    "start": "whole process, {words:,} words",
}
CELLS: dict[str, Callable[[Measurement], str]] = {
    "quality": lambda row: f"{row['quality']:.2f}",
    "sentences": lambda row: f"{row['sentences']:,}",
    "seconds": lambda row: _pair(row, "{:.3g}".format),
    "ms each": lambda row: _pair(row, lambda seconds: f"{1000 * seconds / row['items']:.3g}"),
    "k words/s": lambda row: _pair(row, lambda seconds: f"{row['words'] / seconds / 1000:,.0f}"),
    "spread": lambda row: f"{(max(row['passes'][1:]) - min(row['passes'][1:])) / row['warm']:.0%}",
    "× last size": lambda row: _pair(row["growth"], "{:.1f}".format),
    "peak MB": lambda row: f"{row['peak_bytes'] / 1e6:.0f}" if row["peak_bytes"] else "",
}
COLUMNS = {
    "batch": ["quality", "ms each", "k words/s", "spread", "peak MB"],
    "single": ["ms each", "k words/s", "spread", "peak MB"],
    "further": ["ms each", "spread"],
    "train": ["seconds"],
    "growth": ["sentences", "seconds", "spread", "× last size", "peak MB"],
    "start": ["seconds", "spread"],
}


def speed_tables(report: dict[str, Any]) -> Iterator[Table]:
    groups: dict[tuple[str, str], list[Measurement]] = {}
    for row in report["rows"]:
        groups.setdefault((row["task"], row["measure"]), []).append(row)
    notes = [
        "Pairs are cold / warm: the first pass, and the median of the later ones. "
        "× PEER: how many times as fast.",
        *(f"skipped {failure}" for failure in report["skipped"]),
        f"{report['corpus']}; {report['machine']}; {report['clock']} time",
    ]
    for number, rows in enumerate(groups.values(), 1):
        yield _table(rows)._replace(notes=notes if number == len(groups) else ())


def _table(rows: list[Measurement]) -> Table:
    first = rows[0]
    by_speed = sorted(rows, key=lambda row: row["cold"])
    peers = [*dict.fromkeys(row["system"] for row in by_speed if row["peer"])][:FASTEST_PEERS]
    columns = COLUMNS[first["measure"]]
    cells = [
        [row["system"]]
        + [CELLS[column](row) for column in columns]
        + [_pair(row["faster_than"].get(peer), "{:.3g}".format) for peer in peers]
        for row in rows
    ]
    headings = [first["metric"] if column == "quality" else column for column in columns]
    title = TITLES[first["measure"]].format(**first)
    return Table(["system", *headings, *(f"× {peer}" for peer in peers)], cells, title)


def _pair(values: Measurement | None, spell: Callable[[float], str]) -> str:
    return " / ".join(spell(values[key]) for key in ("cold", "warm") if values and values.get(key))
