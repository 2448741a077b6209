"""Rebuilds the bundled model of the weighting `question`. trk/models/questions.md names the data.

Usage: python scripts/rebuild_questions.py FOLDER, which holds NAME.jsonl for SETS and TWO_HOPS.
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import trk
from trk.text.documents import Batch

SETS = ("fairytaleqa.train", "qmsum.train")
XQUAD = ("xquad", "xquad-ar", "xquad-de", "xquad-es", "xquad-ru")
TWO_HOPS = "hotpot.dev"
SUBJECT = re.compile(r"(?:The )?((?:[A-Z][\w.]+ ?){1,4})")


def two_hop_questions(text: str, chance: random.Random) -> Iterator[dict[str, Any]]:
    """Made-up questions, for the real ones are few enough to be learned by heart.

    Each has words of a sentence that names another paragraph's subject, but not the name, and its
    evidence is a sentence of that other paragraph.
    """
    batch = Batch([text])
    sentences, paragraphs = next(batch.documents()), batch.opens_block.cumsum()

    def content(number: int, name: list[str]) -> list[str]:
        words = list(sentences[number].words)
        terms = batch.lexicons[0].terms(words)
        return [word for word, term in zip(words, terms, strict=True) if term and word not in name]

    for opening in batch.opens_block.nonzero()[0]:
        if not (subject := SUBJECT.match(sentences[opening].text)):
            continue
        name, inside = subject[1].split(), paragraphs == paragraphs[opening]
        bridges = [
            i for i in (~inside).nonzero()[0] if {name[0], name[-1]} <= {*sentences[i].words}
        ]
        if len(set(paragraphs[bridges])) > 2:  # too common a name to lead anywhere
            continue
        for bridge in bridges[:2] * 2:
            answer = chance.choice([opening, *inside.nonzero()[0]])
            hints = [word for word in content(answer, name) if word.islower()]
            query = chance.sample(hints, min(len(hints), chance.randint(0, 2)))
            clues, wanted = content(bridge, name), chance.uniform(3, 8)
            query += [word for word in clues if chance.random() * len(clues) < wanted]
            evidence = [[int(batch.starts[answer]), int(batch.ends[answer])]]
            if query:
                yield {"query": " ".join(query), "evidence": evidence}


def main(folder: Path) -> None:
    chance = random.Random(0)
    lines = (folder / f"{TWO_HOPS}.jsonl").read_text("utf-8").split("\n")
    records = [json.loads(line) for line in lines if line]
    for record in records:
        record["questions"] += two_hop_questions(record["text"], chance)
    # The translations are one data set, or they would crowd out the other kinds of text.
    translations = [trk.load_corpus(name).read("dev") for name in XQUAD]
    xquad = translations[0]._replace(items=[item for each in translations for item in each.items])
    with TemporaryDirectory() as work:
        enlarged = Path(work) / f"{TWO_HOPS}.jsonl"
        enlarged.write_text("".join(json.dumps(record) + "\n" for record in records))
        model = trk.train([*(folder / f"{name}.jsonl" for name in SETS), enlarged, xquad])
    model.save(Path(__file__).parents[1] / "trk" / "models" / "questions.trk")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
