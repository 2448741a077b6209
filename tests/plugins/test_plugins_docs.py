"""The examples of docs/plugins.md, run as a reader would run them."""

import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

import trk

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```(?:python|toml)\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))
SESSIONS = re.findall(r"```sh\n(trk --plugin .*?)```", GUIDE, re.DOTALL)
METHODS = [
    (file, name)
    for file, source in FILES.items()
    for name in re.findall(r'"([\w-]+)": trk\.(?!System)', source)
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, source in FILES.items():
        (tmp_path / name).write_text(source, encoding="utf-8")
    (tmp_path / "corpora").symlink_to(ROOT / "corpora")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_no_example_is_left_out():
    assert len(FILES) == GUIDE.count("```python") + GUIDE.count("```toml")
    assert len(SESSIONS) == GUIDE.count("```sh")
    assert len(METHODS) > len(SESSIONS)


@pytest.mark.parametrize("session", SESSIONS, ids=lambda session: session.split()[2])
def test_commands(run, folder, session):
    for line in session.splitlines():
        _, *arguments = shlex.split(line)
        done = run(*arguments)
        assert done.returncode == 0, done.stderr
        assert done.stdout or "train" in arguments
        if "evaluate" in arguments:
            rows = re.findall(r"(?:-s|--weighting|--system) (\S+)", line)
            assert all(re.search(rf"^{row} +\d", done.stdout, re.MULTILINE) for row in rows)


@pytest.mark.parametrize(("file", "name"), METHODS)
def test_example_passes_the_checks(folder, file, name):
    trk.check_plugin(name, file=file)


def test_pytest_example(folder):
    test_dice = runpy.run_path("test_dice.py")["test_dice"]
    (folder / "dice.py").write_text(FILES["dice.py"].replace("return 2 *", "return -2 *"))
    with pytest.raises(AssertionError, match="not negative"):
        test_dice()


def test_packaging_example_names_the_module():
    project = tomllib.loads(FILES["pyproject.toml"])
    [module] = project["project"]["entry-points"]["trk"].values()
    assert project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"] == [f"{module}.py"]
    assert f"{module}.py" in FILES


def test_a_model_names_its_missing_plugin(run, folder):
    training = ["train", "--corpus", "sample", "--weighting", "endings:letters=2", "-o", "m.trk"]
    run("--plugin", "endings.py", *training)
    tagged = run("--plugin", "endings.py", "tag", "-m", "m.trk", stdin="The dog")
    assert tagged.stdout.startswith("The/DET dog/")
    done = run("tag", "-m", "m.trk", stdin="The dog")
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "needs the weighting 'endings' from the plugin endings.py" in line
