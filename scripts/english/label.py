"""Lets the teacher label the gathered text. A file that is already labelled is skipped.

python label.py TRAIN.conllu TEACHER.pt FOLDER TEXT.conllu...
"""

from __future__ import annotations

import sys
from pathlib import Path

import torch
from teacher import Teacher, passages
from treebank import read_conllu, write_conllu


def main(train: Path, weights: Path, folder: Path, *texts: Path) -> None:
    teacher = Teacher(read_conllu(train))
    teacher.load_state_dict(torch.load(weights))
    teacher.to(torch.bfloat16).eval()
    folder.mkdir(parents=True, exist_ok=True)
    for text in texts:
        if not (folder / text.name).exists():
            parts = [list(passages(paragraph)) for paragraph in read_conllu(text)]
            labelled = iter(teacher.label([passage for own in parts for passage in own]))
            paragraphs = ([s for _ in own for s in next(labelled)] for own in parts)
            write_conllu(folder / text.name, paragraphs)
            print(text.stem, flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
