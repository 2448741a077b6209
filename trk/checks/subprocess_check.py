"""Scores texts in a new process, as a worker or a later command would."""

import json
import os
import subprocess
import sys

import numpy as np

from trk.arrays import Floats
from trk.checks.trials import Trial
from trk.errors import PluginError
from trk.plugins import registry


def scores_in_subprocess(trial: Trial, texts: list[str]) -> list[Floats]:
    """The process has another hash seed, which changes `hash` and the order of sets."""
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    done = subprocess.run(
        # With -P and our own path, it imports what we did, whatever the working folder holds.
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps([registry.files_in_use(), trial, texts]),
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        last_words = done.stderr.strip().rpartition("\n")[2]
        raise PluginError(last_words or f"the process ended with status {done.returncode}")
    # The plugin may have printed lines of its own.
    return [np.array(scores) for scores in json.loads(done.stdout.splitlines()[-1])]


if __name__ == "__main__":
    files, fields, given = json.load(sys.stdin)
    registry.use_files(files)
    print("\n" + json.dumps([scores.tolist() for scores in Trial(*fields).scorer()(given)]))
