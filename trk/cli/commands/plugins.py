"""`trk plugins`: list the methods on offer, and check one."""

from typing import Any

import click

from trk.cli.reports.tables import Table, output_option, show
from trk.cli.terminal import tell
from trk.errors import PluginError
from trk.plugins.loading import Offer
from trk.plugins.methods import TASKS
from trk.plugins.parameters import Parameter, parameters_of
from trk.plugins.registry import catalogue, readers

TITLES = {
    "similarity": "Similarities (-s)",
    "weighting": "Weightings (--weighting)",
    "system": "Systems (--system)",
}
task_option = click.option("--task", type=click.Choice(TASKS), help="Only this task's methods.")


@click.group("plugins", invoke_without_command=True)
@task_option
@output_option
@click.pass_context
def command(context: click.Context, task: str | None, to: str) -> None:
    """List the similarities, weightings, systems and readers, or check one.

    Set a method's parameters as NAME:key=value,key=value.
    """
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"task": task, "to": to}}
        return
    offers, faults = catalogue()
    for fault in faults:
        tell(fault)
    offers = [offer for offer in offers if task in (None, offer.method.task)]
    offers.sort(key=lambda offer: TASKS.index(offer.method.task))
    columns = ["name", "task", "plugin", "description", "parameters"]
    tables = [
        Table(columns, rows, title)
        for kind, title in TITLES.items()
        if (rows := [_row(offer) for offer in offers if offer.kind == kind])
    ]
    formats = [] if task else [*readers()]
    if formats:
        rows = [[f.name, " ".join(f.method.extensions), f.plugin, f.description] for f in formats]
        tables.append(
            Table(["name", "extensions", "plugin", "description"], rows, "Readers (--from)")
        )
    show(to, [*map(_record, offers + formats)], *tables)


def _checkable(context: click.Context, argument: click.Parameter, typed: str) -> list[str]:
    names = {offer.name for offer in catalogue().offers if offer.kind != "system"}
    return sorted(name for name in names if name.startswith(typed))


@command.command()
@click.argument("name", shell_complete=_checkable)
@task_option
@output_option
def check(name: str, task: str | None, to: str) -> None:
    """Try the similarity or weighting NAME on awkward input; exit 1 if it fails."""
    from trk.checks.suite import run_checks

    verdicts = run_checks(name, task)
    groups: dict[str, list[list[str]]] = {}
    for verdict in verdicts:
        row = [verdict.check, "ok" if verdict.passed else "FAILED", verdict.detail]
        groups.setdefault(f"{verdict.method} for {verdict.task}", []).append(row)
    tables = [Table(["check", "result", "detail"], rows, title) for title, rows in groups.items()]
    show(to, [verdict._asdict() for verdict in verdicts], *tables)
    if failed := [verdict.check for verdict in verdicts if not verdict.passed]:
        raise PluginError(f"{name} failed these checks: {', '.join(dict.fromkeys(failed))}")


def _row(offer: Offer) -> list[str]:
    settings = "; ".join(map(str, _parameters(offer)))
    description = offer.description + (" Trainable." if offer.trainable else "")
    return [offer.name, offer.method.task, offer.plugin, description.strip(), settings]


def _record(offer: Offer) -> dict[str, Any]:
    return {
        "name": offer.name,
        "kind": offer.kind,
        "task": offer.method.task,
        "plugin": offer.plugin,
        "description": offer.description,
        "trainable": offer.trainable,
        "parameters": [
            {"name": p.name, "type": p.kind.__name__, "default": p.default, "allowed": p.allowed()}
            for p in _parameters(offer)
        ],
    }


def _parameters(offer: Offer) -> list[Parameter]:
    return list(parameters_of(offer.method).values())
