"""Finding, listing and setting plugins, and keeping their faults to themselves."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import trk

ROOT = Path(__file__).parents[2]
TEXT = "Bees visit clover. Clover feeds bees. Farmers sow clover in long wet springs."
ONE = ["summarize", "-n", "1"]


def offering(method, name="mine", hook="trk_similarities", arguments=""):
    return f"import trk\n@trk.hookimpl\ndef {hook}({arguments}):\n return {{{name!r}: {method}}}\n"


GOOD = f'''
from typing import Annotated, Literal
from trk import Between
def length(a, b, *, power: Annotated[float, Between(-9, 9)] = 1.0,
           unit: Literal["words", "terms"] = "words", flip=False):
    """Favours long sentences.

    More than the first line.
    """
    return len(getattr(b, unit)) ** (-power if flip else power)
{offering("trk.pairwise(length)")}'''
LONGEST, SHORTEST = "Farmers sow clover in long wet springs.\n", "Bees visit clover.\n"
CONSTANT = "trk.pairwise(lambda a, b: 1)"
# The source of a plugin that cannot be used, and what its one line must say.
FAULTS = {
    "imports": ("\nimport absent_library", "No module named 'absent_library' (imports.py, line 2)"),
    "syntax": ("def broken(:", "SyntaxError"),
    "exits": ("raise SystemExit(3)", "SystemExit: 3"),
    "misspelt": (offering(CONSTANT, hook="trk_similarity"), "Did you mean 'trk_similarities'?"),
    "argument": (offering(CONSTANT, arguments="register"), "takes no arguments; remove register"),
    "unmarked": (offering(CONSTANT).replace("@trk.hookimpl", ""), "mark trk_similarities with"),
    "hookless": ("", "it has no hook"),
    "raises": (offering("1 / 0"), "ZeroDivisionError"),
    "bare": (offering("max"), "make one with trk.pairwise"),
    "taken": (offering(CONSTANT, "bm25"), "similarity 'bm25', which trk already uses"),
    "name": (offering(CONSTANT, "a:b"), "'a:b' cannot be a name"),
    "task": (offering("trk.Weighting('tags', max)", hook="trk_weightings"), "Did you mean 'tag'?"),
    "default": (offering("trk.pairwise(lambda a, b, *, k: 1)"), "parameter 'k' needs a default"),
    "kind": (offering("trk.pairwise(lambda a, b, *, k=(): 1)"), "must be a bool, int, float"),
}


@pytest.fixture
def install(tmp_path):
    """Lay out plugins as pip would, and return the environment that finds them."""

    def install(**sources):
        for name, source in sources.items():
            (tmp_path / f"plug_{name}.py").write_text(source)
            record = tmp_path / f"plug_{name}-1.dist-info"
            record.mkdir()
            (record / "METADATA").write_text(f"Name: plug-{name}\nVersion: 1\n")
            (record / "entry_points.txt").write_text(f"[trk]\n{name} = plug_{name}\n")
        return {"PYTHONPATH": str(tmp_path)}

    return install


@pytest.fixture
def files(tmp_path):
    """Write plugin files, and return the options that name them."""

    def files(**sources):
        for name, source in sources.items():
            (tmp_path / f"{name}.py").write_text(source)
        return [f"--plugin={tmp_path / name}.py" for name in sources]

    return files


def test_listing_gives_typed_parameters(run, install):
    env = install(good=GOOD)
    listed = json.loads(run("plugins", "--to", "json", env=env).stdout)
    assert {
        "name": "mine",
        "kind": "similarity",
        "task": "summarize",
        "plugin": "plug-good",
        "description": "Favours long sentences.",
        "trainable": False,
        "parameters": [
            {"name": "power", "type": "float", "default": 1.0, "allowed": "float -9..9"},
            {"name": "unit", "type": "str", "default": "words", "allowed": "words|terms"},
            {"name": "flip", "type": "bool", "default": False, "allowed": "bool"},
        ],
    } in listed
    assert {m["task"] for m in listed if m["name"] == "learned"} == {"summarize", "tag", "keywords"}
    assert "power=1.0 (float -9..9)" in run("plugins", env=env).stdout
    markdown = run("plugins", "--task", "tag", "--to", "markdown", env=env).stdout
    assert "| hmm | tag | trk |" in markdown
    assert "mine" not in markdown


def test_parameters_reach_the_plugin(run, files):
    options = [*files(good=GOOD), *ONE, "-s"]
    assert run(*options, "mine", stdin=TEXT).stdout == LONGEST
    assert run(*options, "mine:power=2, flip=yes,unit=terms", stdin=TEXT).stdout == SHORTEST


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("bm25:b=2", "b must be float 0..1, not '2'"),
        ("bm25:k1=nan", "k1 must be float"),
        ("bm25:idf=none", r"idf must be epsilon\|log\|raw"),
        ("bm25:k=1", "Did you mean 'k1'"),
        ("bm25:b", "write 'b' as key=value"),
        ("bm52", "Did you mean 'bm25'"),
    ],
)
def test_bad_settings_are_refused(spec, message):
    with pytest.raises(trk.UsageError, match=message):
        trk.summarize(TEXT, similarity=spec)


def test_each_faulty_file_gets_one_line_and_stops_nothing(run, files):
    options = files(**{name: source for name, (source, _) in FAULTS.items()})
    done = run(*options, *ONE, "-s", "bm25", stdin=TEXT)
    assert (done.returncode, done.stdout) == (0, run(*ONE, "-s", "bm25", stdin=TEXT).stdout)
    assert len(done.stderr.splitlines()) == len(FAULTS)
    for name, (_, message) in FAULTS.items():
        [line] = [line for line in done.stderr.splitlines() if f"plugin {name}.py " in line]
        assert message in line


def test_faulty_installed_plugins_are_listed_and_stop_no_other(run, install):
    env = install(good=GOOD, **{name: source for name, (source, _) in FAULTS.items()})
    listing = run("plugins", env=env)
    assert listing.returncode == 0
    assert "plug-good" in listing.stdout
    named = [line.split()[2] for line in listing.stderr.splitlines()]
    assert sorted(named) == sorted(f"plug-{name}" for name in FAULTS)
    done = run(*ONE, "-s", "mine", stdin=TEXT, env=env)
    assert (done.stdout, done.stderr) == (LONGEST, "")


def test_a_missing_name_points_to_a_broken_plugin(run, install):
    done = run(*ONE, "-s", "mine", stdin=TEXT, env=install(needy="import absent_library"))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "plug-needy could not be loaded" in line


def test_a_contested_name_is_refused_but_a_file_stands_in(run, install, files):
    env = install(first=offering(CONSTANT), second=offering(CONSTANT))
    done = run(*ONE, "-s", "mine", stdin=TEXT, env=env)
    assert done.returncode == 1
    assert "plug-second offers the similarity 'mine', which plug-first already" in done.stderr
    assert run(*files(good=GOOD), *ONE, "-s", "mine", stdin=TEXT, env=env).stdout == LONGEST


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("pairwise(lambda a, b: -0.4)", "not negative, but one is -0.4"),
        ("pairwise(lambda a, b: float('nan'))", "but one is nan"),
        ("pairwise(lambda a, b: None)", "expected a number, got NoneType"),
        ("pairwise(lambda a, b: a.lemmas)", "no attribute 'lemmas' (bad.py, line 4)"),
        ("matrix(lambda document: [[1]])", "expected the shape (3, 3), got (1, 1)"),
        ("vectors(lambda document: [[float('inf')]] * 3)", "vectors must be finite"),
        ("factors(lambda document: [[1], [-1], [1]])", "but one is -1"),
    ],
)
def test_bad_weights_name_the_plugin(run, files, method, message):
    # The threshold weighting would turn these into good weights, if it came first.
    options = [*ONE, "-s", "mine", "--weighting", "threshold"]
    done = run(*files(bad=offering(f"trk.{method}")), *options, stdin=TEXT)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "similarity 'mine' (plugin bad.py)" in line
    assert message in line


@pytest.mark.parametrize("backend", ["numpy", "networkx"])
def test_a_vanishing_weight_is_no_edge(run, files, backend):
    options = [*ONE, "-s", "mine", "--to", "jsonl", "--backend", backend]
    done = run(*files(tiny=offering("trk.pairwise(lambda a, b: 1e-320)")), *options, stdin=TEXT)
    assert (done.stderr, '"score": 0.3333' in done.stdout) == ("", True)


def test_installed_plugins_load_only_when_used(run, install):
    env = install(loud=f"print('loading')\n{GOOD}")
    for command in (ONE, [*ONE, "-s", "bm25"], ["tag"], ["keywords"], ["--help"]):
        done = run(*command, stdin=TEXT, env=env)
        assert (done.returncode, done.stderr) == (0, "")
    done = run(*ONE, "-s", "mine", stdin=TEXT, env=env)
    assert (done.stdout, done.stderr) == (LONGEST, "loading\n")


def test_plugins_reach_workers_and_completion(run, install, files):
    env = install(good=GOOD)
    records = (json.dumps({"text": TEXT}) + "\n") * 3
    options = [*ONE, "-s", "mine", "--from", "jsonl", "--to", "jsonl", "-j", "2"]
    for done in (
        run(*options, stdin=records, env=env),
        run(*files(good=GOOD), *options, stdin=records),
    ):
        summaries = [json.loads(line)["summary"] for line in done.stdout.splitlines()]
        assert summaries == [LONGEST.strip()] * 3
    for words in ("trk summarize -s mi", "trk plugins check mi"):
        typing = {"_TRK_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": "3"}
        assert run(env=env | typing).stdout.split() == ["plain,mine"]


@pytest.mark.parametrize("project", sorted(ROOT.glob("plugins/*/pyproject.toml")))
def test_no_plugin_makes_pip_fetch_a_package_named_trk(project):
    settings = tomllib.loads(project.read_text())["project"]
    extras = settings.get("optional-dependencies", {}).values()
    needed = [*settings.get("dependencies", []), *(name for extra in extras for name in extra)]
    assert "trk" not in {re.split(r"[^\w.-]", name)[0].lower() for name in needed}


def test_every_public_name_can_be_imported():
    assert {"pairwise", "Sentence", "check_plugin"} <= set(dir(trk))
    assert all(getattr(trk, name) is not None for name in trk.__all__)
