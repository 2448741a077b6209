"""Lists the stems of the English words that are usually written in small letters.

Usage: python scripts/list_common_words.py SETS

trk/models/word-classes/README.md names the data.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from trk.keyphrases.candidates.names import COMMON_WORDS
from trk.text.terms import lexicon_for

CORPORA = ["squality.train", "squality.dev", "scisumm.train", "scitldr.train"]
MIN_COUNT = 2
SURE_COUNT = 50  # "war" is common, though most of its uses are in names
MIN_SMALL_SHARE = 0.6


def main(sets):
    texts = [Path(sets, "text/wikipedia.txt").read_text("utf-8")]
    for name in CORPORA:
        with open(Path(sets, f"summaries/{name}.jsonl"), encoding="utf-8") as lines:
            texts += [json.loads(line)["text"] for line in lines]
    # Only after another word in small letters does a capital mark a name.
    words = Counter(re.findall(r"(?<=[a-z] )[A-Za-z][a-z]{2,}\b", "\n".join(texts)))
    small, total = Counter(), Counter()
    for (word, count), term in zip(words.items(), lexicon_for("en").terms([*words]), strict=True):
        total[term] += count
        small[term] += count * word.islower()
    needed = {t: min(max(MIN_COUNT, MIN_SMALL_SHARE * total[t]), SURE_COUNT) for t in total if t}
    common = [term for term in needed if small[term] >= needed[term]]
    COMMON_WORDS.write_text("".join(f"{term}\n" for term in sorted(common)), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
