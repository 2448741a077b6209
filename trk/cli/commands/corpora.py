"""trk corpora"""

from typing import Any

import click

from trk.cli.progress import progress_bar
from trk.cli.reports.tables import Table, output_option, show
from trk.errors import UsageError, unknown_name
from trk.evaluation.corpus import find_manifest
from trk.evaluation.manifests import Manifest, cache_folder, manifests

FIELDS = ("name", "tasks", "description", "size", "credit", "terms", "cached")


@click.group("corpora", invoke_without_command=True)
@output_option
@click.pass_context
def command(context: click.Context, to: str) -> None:
    """List the corpora that --corpus knows by name, check them, or fetch them.

    \b
    Examples:
      trk corpora
      trk corpora fetch susanne ewt
    """
    if context.invoked_subcommand is None:
        context.invoke(list_corpora, to=to)


@command.command("list")
@output_option
def list_corpora(to: str) -> None:
    """Names, sizes, credit, terms, and what is cached."""
    facts = [{field: getattr(corpus, field) for field in FIELDS} for corpus in manifests().values()]
    rows = [[c["name"], " ".join(c["tasks"]), c["description"], c["size"], _yes(c)] for c in facts]
    credits = [[corpus["name"], corpus["credit"], corpus["terms"]] for corpus in facts]
    cache = f"Downloads are kept in {cache_folder()}; TRK_DATA moves that."
    show(
        to,
        facts,
        Table(["name", "task", "what", "size", "cached"], rows),
        Table(["name", "credit", "terms"], credits, notes=[cache]),
    )


@command.command("fetch")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def fetch(names: tuple[str, ...]) -> None:
    """Download corpora now, and not on first use."""
    for manifest in [*map(_find, names)]:
        _verify(manifest)


@command.command("check")
@click.argument("names", nargs=-1, metavar="[NAME]...")
def check(names: tuple[str, ...]) -> None:
    """Verify the checksums of cached corpora. Downloads nothing."""
    for manifest in [*map(_find, names)] or [m for m in manifests().values() if m.cached]:
        if not manifest.cached:
            raise UsageError(f"{manifest.name} is not cached; run `trk corpora fetch` with it")
        _verify(manifest)


def _yes(corpus: dict[str, Any]) -> str:
    return "yes" if corpus["cached"] else "no"


def _find(name: str) -> Manifest:
    if manifest := find_manifest(name):
        return manifest
    raise unknown_name("corpus", name, manifests())


def _verify(manifest: Manifest) -> None:
    for download in manifest.downloads.values():
        with progress_bar(download.file) as advance:
            download.read(advance)
    click.echo(f"{manifest.name}: ready")
