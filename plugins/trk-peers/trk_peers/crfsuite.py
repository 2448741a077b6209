"""Two log-linear taggers on CRFsuite, over affixes, shapes and a window of five words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from trk_peers.taggers import Tagged, Words
from trk_peers.tools import tool

Features = list[list[str]]


def fit_crf(sentences: Tagged, *, c1: float = 0.05, c2: float = 0.05, iterations: int = 60) -> Any:
    sequences = ((_features(sentence.words), sentence.tags) for sentence in sentences)
    return _fit(sequences, {"c1": c1, "c2": c2, "max_iterations": iterations})


def crf(sentences: Words, tagger: Any) -> Words:
    """CRFsuite's linear-chain conditional random field."""
    return [tagger.tag(_features(words)) for words in sentences]


def fit_maxent(sentences: Tagged, *, c2: float = 0.1, iterations: int = 60) -> Any:
    """A random field over one word is a maximum-entropy classifier."""
    sequences = (
        ([features + _history(sentence.tags[:place])], [sentence.tags[place]])
        for sentence in sentences
        for place, features in enumerate(_features(sentence.words))
    )
    return _fit(sequences, {"c2": c2, "max_iterations": iterations})


def maxent(sentences: Words, tagger: Any) -> Words:
    """A maximum-entropy tagger that goes left to right, and sees its last two tags."""
    tagged: Words = [[] for _ in sentences]
    for words, tags in zip(sentences, tagged, strict=True):
        for features in _features(words):
            tags += tagger.tag([features + _history(tags)])
    return tagged


def _fit(sequences: Iterable[tuple[Features, list[str]]], settings: dict[str, float]) -> Any:
    library = tool("pycrfsuite", "python-crfsuite")
    trainer, tagger = library.Trainer(params=settings, verbose=False), library.Tagger()
    for features, tags in sequences:
        trainer.append(features, tags)
    with TemporaryDirectory() as folder:
        trainer.train(path := str(Path(folder, "model")))
        tagger.open(path)  # reads it whole
    return tagger


def _features(words: list[str]) -> Features:
    seen = [*map(_of_word, ["<s>", "<s>", *words, "</s>", "</s>"])]
    return [
        [*seen[i][0], *seen[i + 1][1], *seen[i + 2][2], *seen[i + 3][3], *seen[i + 4][4]]
        for i in range(len(words))
    ]


@lru_cache(maxsize=1 << 17)
def _of_word(word: str) -> Features:
    """What the word gives as the first to the fifth of a window. Cached, for fair timing."""
    lower = word.lower()
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word
    )
    shape = re.sub(r"(.)\1+", r"\1", "".join(kinds))
    own = ["bias", f"w={lower}", f"shape={shape}"]
    own += [f"s{n}={lower[-n:]}" for n in (1, 2, 3, 4)] + [f"p{n}={lower[:n]}" for n in (1, 2, 3)]
    before, after = ([f"{n}w={lower}", f"{n}s={lower[-3:]}", f"{n}shape={shape}"] for n in (-1, 1))
    return [[f"-2w={lower}"], before, own, after, [f"2w={lower}"]]


def _history(tags: list[str]) -> list[str]:
    return [f"t1={' '.join(tags[-1:])}", f"t2={' '.join(tags[-2:])}"]
