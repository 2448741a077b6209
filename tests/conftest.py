import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("trk", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("trk")


@pytest.fixture(scope="session")
def run():
    """Run the real command. Output is text; `stdin` may be text or bytes."""

    def run(*arguments, stdin="", env=None, cwd=None):
        done = subprocess.run(
            [sys.executable, "-m", "trk", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            env=os.environ | (env or {}),
            cwd=cwd,
            timeout=300,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def data():
    """The filled download cache."""
    folder = Path(os.environ.get("TRK_DATA", "")).resolve()
    if not (folder / "susanne").is_dir():
        pytest.skip("needs TRK_DATA, a folder that holds the corpora")
    return folder


@pytest.fixture(scope="session")
def sets(data):
    """Further data sets, in a folder beside the cache."""
    if not (data.parent / "sets").is_dir():
        pytest.skip("needs the folder `sets` beside TRK_DATA")
    return data.parent / "sets"
