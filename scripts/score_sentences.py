"""Scores trk's sentence ends on Universal Dependencies files, such as de_gsd-ud-dev.conllu.

Twenty sentences make a text, with a blank line where the file starts a paragraph. A sentence is
right if both its ends are.
"""

import re
import sys
from itertools import accumulate, pairwise
from pathlib import Path

from trk.text.documents import Batch

SENTENCES_A_TEXT = 20


def spans(sentences: list[str]) -> set[tuple[int, int]]:
    return set(pairwise([0, *accumulate(sum(map(str.isalnum, each)) for each in sentences)]))


def f1(path: Path) -> float:
    language = path.name[:2]
    space = "" if language in ("zh", "ja") else " "
    gold = [
        ("\n\n" if re.search("# new(par|doc)", block) else space) + found[1].strip()
        for block in path.read_text("utf-8").split("\n\n")
        if (found := re.search("(?m)^# text =(.*)", block))
    ]
    right = total = 0
    for start in range(0, len(gold), SENTENCES_A_TEXT):
        sentences = gold[start : start + SENTENCES_A_TEXT]
        batch = Batch(["".join(sentences)], language, verbatim=True)
        ours, theirs = spans([*map(batch.sentence_text, range(len(batch)))]), spans(sentences)
        right, total = right + len(ours & theirs), total + len(ours) + len(theirs)
    return 200 * right / total


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{f1(Path(name)):.1f} {Path(name).name}")
