"""trk inspect"""

import os
from typing import Any

import click

from trk.cli.reports.tables import Table, output_option, show
from trk.formats.model import BUNDLED, Model


@click.command("inspect")
@click.argument("path", type=click.Path(), metavar="MODEL")
@output_option
def command(path: str, to: str) -> None:
    """Describe a model: its task, weighting, tags and training data.

    \b
    MODEL is a file, or the name of a bundled model. Examples:
      trk inspect tagger.trk
      trk inspect english --to json
    """
    bundled = {file.stem: str(file) for file in BUNDLED.glob("*.trk")}
    file = path if os.path.exists(path) else bundled.get(path, path)
    model = Model.load(file)
    facts: dict[str, Any] = {"task": model.task, "weighting": model.weighting}
    facts |= {"plugin": model.plugin, **model.about, "bytes": os.path.getsize(file)}
    arrays = {name: f"{array.dtype}{list(array.shape)}" for name, array in model.arrays.items()}
    facts["arrays"] = arrays
    rows = [[name, _in_words(value)] for name, value in facts.items()]
    show(to, facts, Table(["model", path], rows))


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(item)}" for key, item in value.items())
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
