"""Gives papers model-labelled keyphrases: the longer phrases of their titles and abstracts.

Reads JSON Lines with `title`, `text` and the abstract in `references`, and writes JSON Lines for
`trk train --task keywords`. No public keyphrase set that trk trains on has full papers.
"""

import json
import sys

import trk


def phrases(text: str, top: int, min_words: int) -> set[str]:
    """Classic TextRank's phrases, and their endings: a body often drops the first adjective."""
    found = [keyword.text.split() for keyword in trk.keywords(text, weighting="plain", top=top)]
    whole = {" ".join(words) for words in found if len(words) >= min_words}
    return whole | {" ".join(words[i:]) for words in found for i in range(1, len(words) - 1)}


for paper in map(json.loads, sys.stdin):
    body = paper["text"].lower()
    repeated = {p for p in phrases(paper["references"][0], 25, 2) if body.count(p.lower()) > 1}
    keyphrases = phrases(paper["title"], 5, 1) | repeated
    print(json.dumps({"id": paper["id"], "text": paper["text"], "keyphrases": sorted(keyphrases)}))
