"""MBT, the memory-based tagger, through its two programs."""

import subprocess
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import trk
from trk_peers.taggers import Tagged, Words

# MBT's defaults (ddfa and dFapsss), plus the word itself, and capitals, hyphens and digits.
KNOWN_PATTERN, UNKNOWN_PATTERN = "ddfWa", "chndFapsss"
END = "<utt>"


class Trained(NamedTuple):
    """MBT is given tags as numbers, since it reads some characters in them as separators."""

    folder: TemporaryDirectory[str]
    tagset: list[str]


def fit_mbt(sentences: Tagged) -> Trained:
    tagset = sorted({tag for sentence in sentences for tag in sentence.tags})
    code = {tag: f"T{number}" for number, tag in enumerate(tagset)}
    trained = Trained(TemporaryDirectory(), tagset)
    lines = (
        [f"{_solid(word)} {code[tag]}" for word, tag in zip(item.words, item.tags, strict=True)]
        for item in sentences
    )
    _run(trained, lines, "mbtg", "-p", KNOWN_PATTERN, "-P", UNKNOWN_PATTERN, "-s", "settings", "-T")
    return trained


def mbt(sentences: Words, trained: Trained) -> Words:
    """MBT: nearest neighbours among the contexts seen in training."""
    lines = ([*map(_solid, words)] for words in sentences)
    output = _run(trained, lines, "mbt", "-s", "settings", "-t").split()
    if not output:
        raise trk.TrkError("MBT tagged nothing; its training data must have some rare words")
    tags = (trained.tagset[int(pair.rpartition("/T")[2])] for pair in output if pair != END)
    return [[*islice(tags, len(words))] for words in sentences]


def _run(trained: Trained, sentences: Iterable[list[str]], *command: str) -> str:
    text = "".join("\n".join([*lines, END, ""]) for lines in sentences)
    Path(trained.folder.name, "words").write_text(text, "utf-8")
    try:
        done = subprocess.run([*command, "words"], cwd=trained.folder.name, capture_output=True)
    except FileNotFoundError as error:
        raise trk.TrkError("MBT is not installed; on Debian, run: apt install mbt") from error
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split())
        raise trk.TrkError(f"{command[0]} failed: {complaint[-200:]}")
    return done.stdout.decode()


def _solid(word: str) -> str:
    return "_".join(word.replace(END, "utt").split())
