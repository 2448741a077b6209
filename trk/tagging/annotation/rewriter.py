"""Turns a word into its lemma, or a multiword token into its words.

A known spelling is looked up. Any other gets the edit that known ones with the same tag and the
same ending have, with a preference for an edit whose result is known.
"""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays
from trk.formats.model import pack_strings, unpack_strings

MAX_ENDING, MAX_EDITED = 7, 100
# So many of the longest known endings vote, each for its commonest edits.
VOTING_ENDINGS, EDITS_AN_ENDING = 4, 8
# What a vote counts for with one more letter of the ending, and if its result is known.
LETTER_WEIGHT, KNOWN_WEIGHT = 2, 20


class Edit(NamedTuple):
    lowers: bool
    old_prefix: str
    new_prefix: str
    old_suffix: str
    new_suffix: str

    @classmethod
    def between(cls, word: str, result: str) -> "Edit":
        lowers = word != word.lower() and not result.startswith(word[:2])
        word = word.lower() if lowers else word
        start, new_start, size = 0, 0, len(commonprefix([word, result]))  # noqa: RUF071
        if 2 * size < min(len(word), len(result)) <= MAX_EDITED:
            start, new_start, size = SequenceMatcher(None, word, result).find_longest_match()
        suffixes = word[start + size :], result[new_start + size :]
        return cls(lowers, word[:start], result[:new_start], *suffixes)

    def apply(self, word: str) -> str | None:
        """None if the edit does not fit the word."""
        lowers, old_prefix, new_prefix, old_suffix, new_suffix = self
        word = word.lower() if lowers else word
        first, last = len(old_prefix), len(word) - len(old_suffix)
        if first > last or not (word.endswith(old_suffix) and word.startswith(old_prefix)):
            return None
        return new_prefix + word[first:last] + new_suffix


class Rewriter:
    """`keys` are sorted, and spelled backwards, so that words with one ending lie together."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays, self.keys = arrays, unpack_strings(arrays["keys"])
        self.edit_of = arrays["edit_of"].tolist()
        self.edits = [*map(Edit._make, json.loads(arrays["edits"].tobytes()))]
        self._votes: dict[str, list[tuple[int, float]]] = {}

    @cached_property
    def results(self) -> frozenset[str]:
        return frozenset(unpack_strings(self.arrays["results"]))

    def __call__(self, word: str, tags: Sequence[str]) -> str:
        """`tags` describe the word, from the finest to the coarsest."""
        word = word.replace("’", "'")
        if known := self._known(word, tags):
            return known
        edit, result = self._guess(word, tags)
        return (edit and edit.lowers and self._known(word.lower(), tags)) or result

    def _known(self, word: str, tags: Sequence[str]) -> str | None:
        for tag in tags:
            place = bisect_left(self.keys, key := _key(word, tag))
            if place < len(self.keys) and self.keys[place] == key:
                return self.edits[self.edit_of[place]].apply(word)
        return None

    def _guess(self, word: str, tags: Sequence[str]) -> tuple[Edit | None, str]:
        totals: dict[int, float] = {}
        for tag in tags:
            for ending in self._endings(word, tag):
                for number, vote in self._votes.get(ending) or self._count_votes(ending):
                    totals[number] = totals.get(number, 0) + vote
        best: tuple[Edit | None, str] = None, word
        most = 0.0
        for number in sorted(totals, key=totals.__getitem__, reverse=True):
            if totals[number] * KNOWN_WEIGHT <= most:
                break
            if result := self.edits[number].apply(word):
                total = totals[number] * (KNOWN_WEIGHT if result in self.results else 1)
                if total > most:
                    best, most = (self.edits[number], result), total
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
