"""The report of `trk evaluate` as tables."""

from collections.abc import Iterator
from typing import Any

from trk.metrics.rouge import METRICS
from trk.metrics.tallies import CUTOFFS, headline
from trk.table import Table

SIGNIFICANT = 0.05
LEAK = "†"
ROUGE = {name: f"ROUGE-{name.removeprefix('rouge')}" for name in METRICS}
HEADINGS = {
    "mean": "mean",
    **{f"{name}_f1": heading for name, heading in ROUGE.items()},
    "evidence": "evidence kept",
    "span_f1": "span F1",
    "span_precision": "precision",
    "span_recall": "recall",
    **{name: name for name in ("accuracy", "known", "unknown")},
    **{name: name for name in ("tokens", "words", "sentences", "tag")},
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "features",
    "lemma": "lemmas",
    **{f"f1@{k}": f"F1@{k}" for k in CUTOFFS},
}


def score_tables(report: dict[str, Any]) -> Iterator[Table]:
    if not report["rows"]:
        return
    yield _main_table(report)
    if kinds := [name for name in report["rows"][0]["scores"] if name.startswith("span_f1:")]:
        rows = [[r["system"], *(_brief(r["scores"].get(k)) for k in kinds)] for r in report["rows"]]
        yield Table(["system", *(kind.partition(":")[2] for kind in kinds)], rows, "F1 by type")
    if "mean" in report["rows"][0]["scores"]:
        rows = [[row["system"], *_precision_recall(row["scores"])] for row in report["rows"]]
        yield Table(["system", *ROUGE.values()], rows, "precision / recall")
    if "confusions" in report["rows"][0]:
        rows = [
            [row["system"], ", ".join(map(_confusion, row["confusions"]))] for row in report["rows"]
        ]
        yield Table(["system", "gold>predicted"], rows, "commonest confusions")


def _main_table(report: dict[str, Any]) -> Table:
    first = report["rows"][0]
    main = headline(first["scores"])
    others = [name for name in HEADINGS if name in first["scores"] and name != main]
    columns = ["system", HEADINGS[main], "95% interval", "p", *map(HEADINGS.__getitem__, others)]
    rows = []
    for row in report["rows"]:
        score, low, high, p = row["scores"][main].values()
        interval = f"{low:.2f}-{high:.2f}" if report["items"] > 1 else ""
        cells = [f"{score:.2f}", interval, "" if p is None else f"{p:.3f}{_star(p)}"]
        rows.append([row["system"], *cells, *(_brief(row["scores"].get(name)) for name in others)])
    notes = [f"{row['system']} {row['note']}." for row in report["rows"] if "note" in row]
    if len(rows) > 1:
        notes.append(f"p: paired test against {first['system']}; * marks p < {SIGNIFICANT}.")
    if "words" in first and " words:" not in report["signature"]:  # or all are cut to one length
        columns.append("words")
        for cells, row in zip(rows, report["rows"], strict=True):
            cells.append(f"{row['words']:.0f}")
    if main == "mean":
        columns.append("change")
        base = first["scores"][main]["score"]
        for cells, row in zip(rows, report["rows"], strict=True):
            compared = base and row is not first
            cells.append(f"{row['scores'][main]['score'] / base - 1:+.1%}" if compared else "")
        notes.append("Scores are F1; mean is that of ROUGE-1, -2 and -SU4.")
    if figures := dict(report["published"].get(main, {})):
        _add_published(columns, rows, figures)
        notes.append(f"paper: {report['published'].get('note', '')}")
    for cells, row in zip(rows, report["rows"], strict=False):
        if row["leak"]:
            cells[1] += LEAK
            notes.append(f"{LEAK} {row['system']} {row['leak']}.")
    title = f"{report['corpus']}, {report['split']}: {report['items']:,} {report['unit']}"
    return Table(columns, rows, title, [*notes, f"signature: {report['signature']}"])


def _add_published(columns: list[str], rows: list[list[str]], figures: dict[str, float]) -> None:
    """Beside each row that the paper has; its other systems follow, marked as not run."""
    columns.append("paper")
    shown = set()
    for cells in rows:
        name = next((key for key in (cells[0], f"{cells[0]} combined") if key in figures), None)
        cells.append(f"{figures[name]:.2f}" if name else "")
        shown.add(name)
    for name in figures:
        if name not in shown:
            rows.append(
                [f"{name} (paper only)", *[""] * (len(columns) - 2), f"{figures[name]:.2f}"]
            )


def _brief(estimate: dict[str, Any] | None) -> str:
    if estimate is None:
        return ""
    half = (estimate["high"] - estimate["low"]) / 2
    return f"{estimate['score']:.2f}±{half:.1f}{_star(estimate['p'])}"


def _star(p: float | None) -> str:
    return "*" if p is not None and p < SIGNIFICANT else ""


def _precision_recall(scores: dict[str, Any]) -> Iterator[str]:
    for name in METRICS:
        yield " / ".join(
            f"{scores[f'{name}_{side}']['score']:.2f}" for side in ("precision", "recall")
        )


def _confusion(mistake: dict[str, Any]) -> str:
    return f"{mistake['gold']}>{mistake['predicted']} {mistake['count']}"
