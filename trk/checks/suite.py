"""The checks. Each raises a TrkError to fail, and may return a remark."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Floats
from trk.checks.growth import growth_of
from trk.checks.samples import AWKWARD, QUERY, text_of
from trk.checks.subprocess_check import scores_in_subprocess
from trk.checks.trials import Trial
from trk.errors import PluginError, TrkError, UsageError
from trk.graph.pagerank import MAX_SOLVED_NODES
from trk.plugins import registry
from trk.plugins.choice import Choice
from trk.plugins.methods import Similarity, System
from trk.plugins.parameters import needs_query
from trk.tasks import TASK_BY_NAME

# The bound that trk's own backends keep to, with room for rounding scores to 24 bits.
TOLERANCE = 2e-6
TEXTS = [text_of(size, seed=100 + size) for size in (12, 3, 25)]


class Verdict(NamedTuple):
    method: str
    task: str
    check: str
    passed: bool
    detail: str

    def __str__(self) -> str:
        return f"{self.method} for {self.task}, {self.check}: {self.detail}"


def check_plugin(name: str, task: str | None = None, file: str | Path | None = None) -> None:
    """For pytest: assert that a similarity or weighting, installed or in `file`, passes."""
    __tracebackhide__ = True
    earlier = registry.files_in_use()
    try:
        failures = registry.use_files([file]) if file else []
        failures = failures or [str(v) for v in run_checks(name, task) if not v.passed]
    finally:
        registry.use_files(earlier)
    if failures:
        raise AssertionError("\n".join(failures))


def run_checks(spec: str, task: str | None = None) -> list[Verdict]:
    """Check every similarity and weighting that has this name, or only those of `task`."""
    name = spec.partition(":")[0]
    offers = [offer for offer in registry.catalogue().offers if task in (None, offer.method.task)]
    checkable = [offer for offer in offers if not isinstance(offer.method, System)]
    if name not in (names := {offer.name for offer in checkable}):
        if any(offer.name == name for offer in offers):
            raise UsageError(f"{name!r} is a system, which has no checks; try `trk evaluate`")
        raise registry.not_found("similarity or weighting", name, names)
    verdicts = []
    for offer in (offer for offer in checkable if offer.name == name):
        choice = Choice(spec, offer.method, offer.plugin)
        with TemporaryDirectory() as folder:
            needed = QUERY if needs_query(offer.method) else None
            trial = Trial(offer.method.task, offer.kind, spec, query=needed)
            for check, passed, detail in _results(trial, choice, Path(folder)):
                verdicts.append(Verdict(choice.author, trial.task, check, passed, detail))
    return verdicts


def _results(trial: Trial, choice: Choice[Any], folder: Path) -> Iterator[tuple[str, bool, str]]:
    """Training and an ordinary text come first: if either fails, so would all the rest."""
    basics: dict[str, Callable[[], str | None]] = {}
    if getattr(choice.method, "fit", None):
        trial = trial._replace(model=str(folder / "model.trk"))
        basics["training"] = partial(_training, trial)
    basics["usable weights"] = partial(_runs, trial, TEXTS)
    checks = basics | {
        name: partial(_runs, trial, [text], [text, TEXTS[1]]) for name, text in AWKWARD.items()
    }
    checks |= {name: partial(compare, trial) for name, compare in COMPARISONS.items()}
    checks["growth"] = partial(_growth, trial, choice)
    for name, check in checks.items():
        try:
            yield name, True, check() or ""
        except TrkError as error:
            yield name, False, str(error).removeprefix(choice.author).strip(": ")
            if name in basics:
                return


def _training(trial: Trial) -> None:
    """Leaves the model in its file, so that the other checks try saving and loading too."""
    model_file = Path(str(trial.model))
    trial.train().save(model_file)
    first = model_file.read_bytes()
    trial.train().save(model_file)
    if model_file.read_bytes() != first:
        raise PluginError("two fits with one seed differ; have `fit` take `seed`, and use it")


def _runs(trial: Trial, *batches: list[str]) -> None:
    """The builder itself refuses negative, infinite and misshapen weights."""
    with np.errstate(all="ignore"):  # a warning would be an error under some pytest settings
        scores = [own for batch in batches for own in trial.scorer()(batch)]
    if not np.isfinite(np.concatenate(scores)).all():
        raise PluginError("the weights are so large or so small that the scores are not finite")


def _twice(trial: Trial) -> None:
    score = trial.scorer()
    _expect_same(score(TEXTS), score(TEXTS), "seed any randomness, and keep no state")


def _alone(trial: Trial) -> None:
    score = trial.scorer()
    alone = [score([text])[0] for text in TEXTS]
    _expect_same(score(TEXTS), alone, "a text's weights must not depend on the other texts")


def _in_another_process(trial: Trial) -> None:
    here, there = trial.scorer()(TEXTS), scores_in_subprocess(trial, TEXTS)
    _expect_same(here, there, "hash() and the order of sets vary; use zlib.crc32 and sorted")


def _on_both_backends(trial: Trial) -> None:
    texts = [*TEXTS, text_of(MAX_SOLVED_NODES + 1, seed=0)]  # past it, NumPy walks by iteration
    fast, reference = trial.scorer()(texts), trial.scorer("networkx")(texts)
    _expect_same(fast, reference, "the edges that are listed must be those that are walked")


COMPARISONS = {
    "same result twice": _twice,
    "same alone as in a batch": _alone,
    "same in another process": _in_another_process,
    "same on both backends": _on_both_backends,
}


def _expect_same(ours: list[Floats], theirs: list[Floats], cure: str) -> None:
    if [*map(len, ours)] != [*map(len, theirs)]:
        raise PluginError(f"the graphs have different nodes: {cure}")
    difference = np.abs(np.concatenate(ours) - np.concatenate(theirs)).max(initial=0)
    if not difference <= TOLERANCE:
        raise PluginError(f"scores differ by {difference:.1g}: {cure}")


def _growth(trial: Trial, choice: Choice[Any]) -> str:
    score, limit = trial.scorer(), getattr(choice.method, "limit", None)
    steps, memory, sentences = growth_of(lambda text: score([text]), limit)
    found = f"steps grow as n^{steps:z.1f} and memory as n^{memory:z.1f}, at {sentences} sentences"
    power = round(max(steps, memory))
    if power > 1 and isinstance(choice.method, Similarity) and limit is None:
        raise PluginError(f"{found}; make it linear, or use trk.matrix, which refuses long texts")
    if power > TASK_BY_NAME[trial.task].max_growth:
        raise PluginError(f"{found}, which is too steep for `trk {trial.task}`")
    return found
