"""Prints the bundled model's accuracy on a treebank's words, in each letter case.

python letter_case.py TEST.conllu
"""

import sys
from pathlib import Path

from treebank import read_conllu

import trk

CASES = {
    "as written": str,
    "lower case": str.lower,
    "capitals": str.upper,
}


def main(path: Path) -> None:
    sentences = [sentence for paragraph in read_conllu(path) for sentence in paragraph]
    for name, recased in CASES.items():
        words = [[recased(word.form) for word in sentence] for sentence in sentences]
        for tagset in ("upos", "xpos"):
            found = [tag for tags in trk.Tagger(tagset=tagset).tag(words) for tag in tags]
            gold = [getattr(word, tagset) for sentence in sentences for word in sentence]
            right = sum(tag == wanted for tag, wanted in zip(found, gold, strict=True))
            print(f"{name}\t{tagset}\t{100 * right / len(gold):.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
