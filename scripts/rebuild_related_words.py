"""Rebuilds trk/models/questions-words.tsv, the English words that may stand for one another.

Usage: python scripts/rebuild_related_words.py FOLDER, which holds the database of WordNet 3.0.

Two words are related if they share a sense ("buy", "purchase"), if one is derived from a sense of
the other ("sue", "lawsuit"), or if one is a value of the other ("big", "size"). The strength is the
square root of the chance that both are used in those senses, by WordNet's counts.
"""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from trk.summaries.query.english import RELATED_WORDS
from trk.text.languages import ENGLISH
from trk.text.terms import lexicon_for

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSE_TYPES = dict(zip("12345", "nvara", strict=True))
DERIVED, PERTAINS_TO, ATTRIBUTE = "+", "\\", "="
MIN_CHANCE, MOST_RELATED = 0.06, 6

Synset = tuple[str, str]  # part of speech and offset
Sense = tuple[str, Synset]


def sense_counts(folder: Path) -> dict[Sense, float]:
    """How often each sense was seen, smoothed in favour of those that are listed first."""
    counts = {}
    for line in (folder / "index.sense").read_text().splitlines():
        key, offset, rank, count = line.split()
        word, kind = key.split("%")
        counts[word, (SENSE_TYPES[kind[0]], offset)] = int(count) + 0.5 / int(rank)
    return counts


def related_senses(folder: Path) -> Iterator[tuple[Sense, Sense]]:
    words: dict[Synset, list[str]] = {}
    pointers = []
    for name, part in PARTS.items():
        for line in (folder / f"data.{name}").read_text().splitlines():
            if line.startswith(" "):  # the licence
                continue
            offset, _, _, size, *rest = line.partition("|")[0].split()
            end = 2 * int(size, 16)
            words[part, offset] = [re.sub(r"\(.*", "", word) for word in rest[:end:2]]
            for start in range(end + 1, end + 1 + 4 * int(rest[end]), 4):
                symbol, other, other_part, places = rest[start : start + 4]
                if symbol in (DERIVED, PERTAINS_TO, ATTRIBUTE):
                    pointers.append(((part, offset), (other_part, other), bytes.fromhex(places)))
    pointers += [(synset, synset, bytes(2)) for synset in words]
    for source, target, (i, _) in pointers:  # place 0 stands for every word of the synset
        for word in words[source][i - 1 : i] or words[source]:
            for other in words[target]:
                yield (word, source), (other, target)


def main(folder: Path) -> None:
    counts = sense_counts(folder)
    plain = sorted({word for word, _ in counts if word.isalpha()})
    stems = dict(zip(plain, lexicon_for(ENGLISH).terms(plain), strict=True))
    totals: defaultdict[str, float] = defaultdict(float)
    for (word, _), count in counts.items():
        totals[stems.get(word, "")] += count
    seen = {stems.get(word) for (word, _), count in counts.items() if count >= 1}
    chances: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for first, second in sorted(set(related_senses(folder))):
        asked, found = stems.get(first[0]), stems.get(second[0])
        if asked and found and asked != found and not seen.isdisjoint([asked, found]):
            chances[asked][found] += counts[first] / totals[asked] * counts[second] / totals[found]
    # A form that the stemmer parts from its verb, as "bought" and "sued", has the verb's relatives.
    verbs = sorted({word for word, (part, _) in counts if part == "v" and stems.get(word)})
    forms = [line.split()[:2] for line in (folder / "verb.exc").read_text().splitlines()]
    forms += [[verb[:-1] + end, verb] for verb in verbs if verb[-1] == "e" for end in ("ed", "ing")]
    for form, verb in forms:
        (stem,), base = lexicon_for(ENGLISH).terms([form]), stems.get(verb)
        if form.isalpha() and stem and base in chances and stem not in totals:
            chances[stem] = chances[base] + Counter({base: 1})
    lines = []
    for asked, others in sorted(chances.items()):
        best = [
            f"{found}\t{math.sqrt(min(chance, 1)):.1f}"
            for found, chance in others.most_common(MOST_RELATED)
            if chance >= MIN_CHANCE
        ]
        if best:
            lines.append("\t".join([asked, *best]) + "\n")
    RELATED_WORDS.write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
