"""Every example of the manual is run, in the order of its page, from the root of a clone.

A `python` or `toml` block whose first line is `# NAME.EXT` is saved under that name. Other `python`
blocks and `sh` blocks must succeed. In `pycon` and `console` blocks the output must be as shown,
where `...` stands for anything. A command on a named corpus needs `TRK_DATA` to hold it.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from trk.evaluation.manifests import manifests

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")])
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
DOWNLOADS = re.compile(rf"--corpus ({'|'.join(manifests().keys() - {'sample'})})\b|corpora fetch")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return str(page.relative_to(ROOT))


def shell(script):
    trk = f'trk() {{ "{sys.executable}" -m trk "$@"; }}\nset -eo pipefail\n'
    done = subprocess.run(
        ["bash", "-c", trk + script],
        input="",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


def run_block(kind, source, names):
    if kind in ("python", "toml") and (file := re.match(r"# (\S+\.\w+)\n", source)):
        Path(file[1]).write_text(source, "utf-8")
    elif kind == "python":
        exec(source, names)
    elif kind == "pycon":
        test = doctest.DocTestParser().get_doctest(source, names, "the example", None, 0)
        assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
        names.update(test.globs)
    elif kind == "sh" and not source.startswith("python3 -m venv"):  # .ci/run does that one
        assert not DOWNLOADS.search(source), "an sh block must run offline; indent this one"
        shell(source)
    elif kind == "console":
        for step in re.split(r"^\$ ", source, flags=re.MULTILINE)[1:]:
            command, shown = re.split(r"(?<!\\)\n", step, maxsplit=1)
            if (
                DOWNLOADS.search(command)
                and not Path(os.environ.get("TRK_DATA", ""), "ewt").is_dir()
            ):
                continue
            printed = shell(command)
            assert doctest.OutputChecker().check_output(shown, printed, FLAGS), (
                f"{command}\n{printed}"
            )


@pytest.mark.parametrize("page", [p for p in PAGES if "plugins/" not in name_of(p)], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    (tmp_path / "corpora").symlink_to(ROOT / "corpora")
    monkeypatch.setenv("TRK_DATA", str(Path(os.environ.get("TRK_DATA") or tmp_path).resolve()))
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for kind, source in BLOCK.findall(page.read_text("utf-8")):
        run_block(kind, source, names)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_headings(page):
    broken = []
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
    ):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
