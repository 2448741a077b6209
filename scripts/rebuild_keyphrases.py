"""Rebuilds the bundled keyphrase model. Its card, trk/models/keyphrases.md, names the data.

Usage: python scripts/rebuild_keyphrases.py SETS [OUTPUT]
"""

import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import trk
from trk.builtin.keyphrases import MODEL
from trk.keyphrases.learned.features import PLACES, SPECIALIST
from trk.text.terms import lexicon_for
from trk.text.vocabulary import Vocabulary
from trk.text.words import Words

SPLITS = {"inspec": ["train", "dev"], "kpcrowd": ["train"], "semeval2010": ["train"]}
MIN_SUMMARIES = 3  # of a story's four


def records(sets, name, splits):
    paths = [sets / f"{name}.{split}.jsonl" for split in splits]
    return [
        json.loads(line) for path in paths for line in path.read_text("utf-8").split("\n") if line
    ]


def labelled_story(story):
    """Model-labelled keyphrases: the names and longer phrases that most of its summaries use."""
    found = Counter(
        phrase
        for summary in story["references"]
        for phrase in {each.text for each in trk.keywords(summary, weighting="plain", top=100)}
        if " " in phrase or phrase[0].isupper()
    )
    used = [
        p for p in found if sum(p in summary for summary in story["references"]) >= MIN_SUMMARIES
    ]
    return {
        "text": story["text"],
        "keyphrases": sorted({*used, *(p.split()[-1] for p in used if p.istitle())}),
    }


def with_open_stems(arrays, open_text):
    """The arrays without the stems that the openly licensed text lacks."""
    old = Vocabulary.stored(arrays)
    allowed = set(lexicon_for("en").stems(list(set(Words(open_text).spellings())))[0])
    kept = [number for number, stem in enumerate(old.stems) if stem in allowed]
    arrays = arrays | Vocabulary([old.stems[number] for number in kept], old.language).arrays()
    for name in ("vectors", f"{SPECIALIST}vectors"):
        width = len(arrays[name])
        vectors = arrays[name].reshape(width, PLACES, old.size)[:, :, [*kept, -1]]
        arrays[name] = np.ascontiguousarray(vectors.reshape(width, -1))
    return arrays


def main(sets, output=MODEL):
    sets = Path(sets)
    sources = {name: records(sets / "keyphrases", name, splits) for name, splits in SPLITS.items()}
    stories = records(sets / "summaries", "squality", ["train", "dev"])
    sources["squality"] = [*map(labelled_story, stories)]
    with TemporaryDirectory() as folder:
        # A file is one source to training, so the splits of a corpus go into one.
        paths = [Path(folder, f"{name}.jsonl") for name in sources]
        for path, source in zip(paths, sources.values(), strict=True):
            path.write_text("".join(f"{json.dumps(record)}\n" for record in source))
        model = trk.train(paths, task="keywords", language="en")
    papers = records(sets / "summaries", "scisumm", ["train"])
    open_texts = [record["text"] for record in stories + papers]
    open_texts.append((sets / "text/wikipedia.txt").read_text("utf-8"))
    model._replace(arrays=with_open_stems(model.arrays, "\n".join(open_texts))).save(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
