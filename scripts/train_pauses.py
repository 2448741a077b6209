"""Rebuilds trk/text/pauses.tsv: how each common English word moves the odds of a pause near it.

    python scripts/train_pauses.py en_ewt-ud-train.conllu qmsum.train.jsonl > trk/text/pauses.tsv

It is a logistic regression that predicts, from the words alone, where the writer put a mark.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from trk.text.pauses import OFFSETS

COMMON_WORDS = 300
MEETING_CHARACTERS = 20_000
HEADER = """\
# The log-odds that a word adds to a pause, at each of OFFSETS from the word after that pause.
# Written by scripts/train_pauses.py, from UD English EWT (CC BY-SA 4.0) and QMSum (MIT)."""


def main(treebank: str, meetings: str) -> None:
    sentences = re.findall(r"(?m)^# text = (.*)", Path(treebank).read_text("utf-8"))
    turns = [
        re.sub(r"(?m)^[\w ]+: |\{\w+\}", "", json.loads(line)["text"])[:MEETING_CHARACTERS]
        for line in Path(meetings).read_text("utf-8").splitlines()
    ]
    words, gaps = zip(*re.findall(r"(\w+)(\W*)", ". ".join(sentences + turns).lower()), strict=True)
    pauses = np.roll([bool(re.search(r"[.,;:!?]\W*\s|\n\n", gap)) for gap in gaps], 1)
    common = sorted(word for word, _ in Counter(words).most_common(COMMON_WORDS))
    numbers = {word: number for number, word in enumerate(common, 1)}
    numbered = np.array([numbers.get(word, 0) for word in words])
    around = np.stack([np.roll(numbered, -offset) for offset in OFFSETS], axis=1)
    features = OneHotEncoder(drop="first").fit_transform(around)  # any other word adds nothing
    model = LogisticRegression(C=0.5, max_iter=300).fit(features, pauses)
    print(HEADER)
    for word, weights in zip(common, model.coef_.reshape(len(OFFSETS), -1).T, strict=True):
        print(word, *(f"{weight:.1f}" for weight in weights), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
