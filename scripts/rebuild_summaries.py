"""Rebuilds the bundled summary model, whose card is trk/models/summaries.md.

Usage: python scripts/rebuild_summaries.py SETS, where SETS/summaries holds NAME.SPLIT.jsonl.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import trk
from trk.formats.model import BUNDLED
from trk.text.documents import Batch

RUNNING_TEXT = ("cnn", "gum", "qmsum", "scisumm", "scitldr", "squality")
REVIEWS = ("amazon", "yelp")
MIN_TOPIC_SENTENCES, MIN_TOPIC_REFERENCES = 30, 6
Record = dict[str, Any]


def read(folder: Path, name: str) -> list[Record]:
    paths = [folder / f"{name}.{split}.jsonl" for split in ("train", "dev")]
    return [json.loads(line) for path in paths if path.exists() for line in path.open("rb")]


def sentences_by_term(texts: list[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for document in Batch(texts, "en").documents():
        for sentence in document:
            for term in sorted(set(sentence.terms)):
                found[term].append(sentence.text)
    return found


def topics(items: list[Record]) -> list[Record]:
    """Large collections, which the items are not: all that reviews and summaries say of a term."""
    reviewed = sentences_by_term([item["text"] for item in items])
    summed_up = sentences_by_term([text for item in items for text in item["references"]])
    records, random = [], Random(0)
    for term, sentences in reviewed.items():
        said = summed_up[term]
        if len(sentences) >= MIN_TOPIC_SENTENCES and len(said) >= MIN_TOPIC_REFERENCES:
            random.shuffle(sentences)
            random.shuffle(said)
            references = [" ".join(pair) for pair in zip(said[::2], said[1::2], strict=False)]
            records.append({"text": "\n\n".join(sentences), "references": references[:12]})
    return records


def main(sets: str) -> None:
    corpora = {name: read(Path(sets, "summaries"), name) for name in RUNNING_TEXT + REVIEWS}
    corpora["review-topics"] = [record for name in REVIEWS for record in topics(corpora[name])]
    with TemporaryDirectory() as work:
        # A file is one source to training, so the splits of a corpus go into one.
        paths = [Path(work, f"{name}.jsonl") for name in corpora]
        for path, records in zip(paths, corpora.values(), strict=True):
            path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
        model = trk.train(paths, task="summarize")
    model._replace(about=model.about | {"data": [*corpora]}).save(BUNDLED / "summaries.trk")


if __name__ == "__main__":
    main(*sys.argv[1:])
