"""Help, suggestions, completion, and what a plain run imports."""

import re
import runpy
from pathlib import Path

import pytest
from documents import TEXT

PLUGIN = """
import trk

@trk.hookimpl
def trk_similarities():
    return {"bmine": trk.pairwise(lambda a, b: 1.0)}
"""
UNUSED = {"networkx", "scipy", "sklearn", "rich", "pyromark", "trafilatura", "lxml", "pooch"}
UNUSED |= {"pypdfium2", "distributed", "multiprocessing", "importlib.metadata", "trk.evaluation"}


def test_the_command_reference_is_current():
    script = runpy.run_path(Path(__file__).parents[2] / "docs" / "write_commands.py")
    assert script["PAGE"].read_text("utf-8") == script["page"](), (
        "run python docs/write_commands.py"
    )


@pytest.mark.parametrize(
    ("arguments", "suggestion"),
    [
        (["sumarize"], "summarize"),
        (["summarize", "--from", "markdwon"], "markdown"),
        (["summarize", "-s", "bm52"], "bm25"),
        (["summarize", "--sentence", "3"], "--sentences"),
        (["summarize", "--graph", "g.graphmll"], ".graphml"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(run, arguments, suggestion):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.search(f"Did you mean[^.]*{suggestion}", done.stderr)


def completions(run, line, cwd):
    env = {"_TRK_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    return [row.removeprefix("plain,") for row in run(env=env, cwd=cwd).stdout.split()]


def test_help_and_completion_know_a_plugin(run, tmp_path):
    (tmp_path / "p.py").write_text(PLUGIN)
    assert "bmine" in run("--plugin", "p.py", "summarize", "-h", cwd=tmp_path).stdout
    assert completions(run, "trk --plugin p.py summarize -s bm", tmp_path) == [
        "bm25",
        "bm25+",
        "bmine",
    ]
    assert completions(run, "trk summarize --weighting th", tmp_path) == ["threshold"]
    assert completions(run, "trk keywords --weighting th", tmp_path) == []
    assert completions(run, "trk keywords -l ger", tmp_path) == ["german"]
    assert completions(run, "trk key", tmp_path) == ["keywords"]


@pytest.mark.parametrize("command", ["summarize", "keywords", "tag"])
def test_a_plain_run_imports_only_what_it_uses(run, command):
    done = run(command, stdin=TEXT, env={"PYTHONVERBOSE": "1"})
    imported = set(re.findall(r"^import '([\w.]+)'", done.stderr, re.MULTILINE))
    assert done.stdout
    assert "numpy" in imported
    assert not imported & UNUSED
