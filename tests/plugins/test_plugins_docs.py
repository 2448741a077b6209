"""The plugins of docs/plugins.md pass the checks. test_docs.py runs that page's commands."""

import re
import runpy
import tomllib
from pathlib import Path

import pytest

import trk

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```(?:python|toml)\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))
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
