"""Turns a word into its lemma, or a multiword token into its words.

A known spelling is looked up. Any other gets the edit that known ones with the same tag and the
same ending have, with a preference for an edit whose result is known.
"""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from trk.arrays import Arrays
from trk.formats.model import pack_strings, unpack_strings
from trk.tagging.annotation.edits import Edit, unaccented

MAX_ENDING = 7
# So many of the longest known endings vote, each for its commonest edits.
VOTING_ENDINGS, EDITS_AN_ENDING = 3, 6
# What a vote counts for with one more letter of the ending, and if its result is known.
LETTER_WEIGHT, KNOWN_WEIGHT = 1.5, 50


class Rewriter:
    """`keys` are sorted, and spelled backwards, so that words with one ending lie together."""

    def __init__(self, arrays: Arrays) -> None:
        self._packed_results, self.keys = arrays["results"], unpack_strings(arrays["keys"])
        self.edit_of = arrays["edit_of"].tolist()
        self.edits = [Edit(*edit) for edit in json.loads(arrays["edits"].tobytes())]
        self._votes: dict[str, list[tuple[int, float]]] = {}

    @cached_property
    def results(self) -> dict[str, str]:
        """The known ones, by their spellings with and without accents."""
        known = unpack_strings(self._packed_results)
        bare = unaccented("\0".join(known)).split("\0")
        return dict(zip([*bare, *known], known * 2, strict=False))

    def __call__(self, word: str, tags: Sequence[str]) -> str:
        """`tags` describe the word, from the finest to the coarsest."""
        word = word.replace("’", "'")
        if known := self._known(word, tags):
            return known
        votes = self._votes_for(word, tags)
        if word != word.lower():
            lowering = sum(
                vote for edit, vote in votes if edit.lowers and not edit.new_prefix[:1].isupper()
            )
            if 2 * lowering > sum(vote for _, vote in votes):
                return self(word.lower(), tags)
        return self._best_result(word, votes)

    def _known(self, word: str, tags: Sequence[str]) -> str | None:
        for tag in tags:
            place = bisect_left(self.keys, key := _key(word, tag))
            if place < len(self.keys) and self.keys[place] == key:
                return self.edits[self.edit_of[place]].apply(word)
        return None

    def _votes_for(self, word: str, tags: Sequence[str]) -> list[tuple[Edit, float]]:
        """The most first."""
        totals: dict[int, float] = {}
        for tag in tags:
            for ending in self._endings(word, tag):
                for number, vote in self._votes.get(ending) or self._count_votes(ending):
                    totals[number] = totals.get(number, 0) + vote
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        return [(self.edits[number], totals[number]) for number in ranked]

    def _best_result(self, word: str, votes: list[tuple[Edit, float]]) -> str:
        best, most = word, 0.0
        for edit, vote in votes:
            if vote * KNOWN_WEIGHT <= most:
                break
            if result := edit.apply(word):
                known = self.results.get(result) or self.results.get(unaccented(result))
                if (total := vote * (KNOWN_WEIGHT if known else 1)) > most:
                    best, most = known or result, total
        return best

    def _endings(self, word: str, tag: str) -> list[str]:
        """The longest beginnings of the word's key that other keys have."""
        key = _key(word, tag)
        place, shortest = bisect_left(self.keys, key), len(key) - len(word)
        nearest = self.keys[max(place - 1, 0) : place + 1] or [""]
        size = min(len(key), shortest + MAX_ENDING)
        while size >= shortest and not (
            nearest[0].startswith(key[:size]) or nearest[-1].startswith(key[:size])
        ):
            size -= 1
        return [key[:end] for end in range(max(shortest, size - VOTING_ENDINGS + 1), size + 1)]

    def _count_votes(self, ending: str) -> list[tuple[int, float]]:
        first, last = (bisect_left(self.keys, ending + end) for end in ("", "\U0010ffff"))
        weight = LETTER_WEIGHT ** len(ending.partition("\t")[2]) / (last - first + 1)
        commonest = Counter(self.edit_of[first:last]).most_common(EDITS_AN_ENDING)
        votes = self._votes[ending] = [(number, count * weight) for number, count in commonest]
        return votes

    def entries(self) -> Iterator[tuple[str, str, str]]:
        for key, number in zip(self.keys, self.edit_of, strict=True):
            tag, _, backwards = key.partition("\t")
            yield backwards[::-1], tag[:-1], self.edits[number].apply(backwards[::-1]) or ""


def _key(word: str, tag: str) -> str:
    return f"{tag}{'a' if word == word.lower() else 'A'}\t{word[::-1]}"


def fit_rewriter(
    examples: Iterable[tuple[str, str, str]], start: Arrays | None = None, min_count: int = 1
) -> Arrays:
    """From (word, tag, result). A word gets its commonest result, or else keeps that of `start`."""
    counted = [entry for entry, count in Counter(examples).most_common() if count >= min_count]
    entries: dict[str, tuple[str, str]] = {}
    for word, tag, result in [*counted, *(Rewriter(start).entries() if start else ())]:
        word = word.replace("’", "'")
        entries.setdefault(_key(word, tag), (word, result))
    keys = sorted(entries)
    edits: dict[Edit, int] = {}
    pairs = sorted(set(entries.values()))
    number = {pair: edits.setdefault(Edit.between(*pair), len(edits)) for pair in pairs}
    return {
        "keys": pack_strings(keys),
        "edit_of": np.array([number[entries[key]] for key in keys], np.min_scalar_type(len(edits))),
        "edits": np.frombuffer(json.dumps(list(edits)).encode(), np.uint8),
        "results": pack_strings(sorted({result for _, result in pairs})),
    }
