"""Turns a word into its lemma, or a multiword token into its words.

A known spelling is looked up. Any other gets the edit that known ones with the same tag and the
same ending have, with a preference for an edit whose result is known.
"""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from trk.arrays import Arrays
from trk.formats.model import pack_strings, unpack_strings
from trk.tagging.annotation.edits import Edit, unaccented

MAX_ENDING = 5
# So many of the longest known endings vote, each for its commonest edits.
VOTING_ENDINGS, EDITS_AN_ENDING = 3, 6
# What a vote counts for with one more letter of the ending, and if its result is known.
LETTER_WEIGHT, KNOWN_WEIGHT = 1.5, 50
# A key is a tag, then a letter for the word's case and a tab, then the word backwards.
_CASE_LENGTH = 2


class Ballot(NamedTuple):
    """The edits for one ending, the most voted first; and whether most of them lower the case."""

    votes: list[tuple[Edit, float]]
    lowers: bool


class Rewriter:
    """`keys` are sorted, so that words with one ending lie together."""

    def __init__(self, arrays: Arrays) -> None:
        self._packed_results, self.keys = arrays["results"], unpack_strings(arrays["keys"])
        self.edit_of = arrays["edit_of"].tolist()
        self.edits = [Edit(*edit) for edit in json.loads(arrays["edits"].tobytes())]
        self.known = dict(zip(self.keys, self.edit_of, strict=True))
        self._ballots: dict[tuple[str, ...], Ballot] = {}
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
        spelling = _key(word, "")
        for tag in tags:
            if (number := self.known.get(tag + spelling)) is not None:
                return self.edits[number].apply(word) or word
        case = (self._longest_ending(tags[-1], spelling), *tags)
        votes, lowers = self._ballots.get(case) or self._ballot(case)
        if lowers and word != word.lower():
            return self(word.lower(), tags)
        return self._best_result(word, votes)

    def _longest_ending(self, tag: str, spelling: str) -> str:
        """As much of the start of a key's `spelling` as another key with the tag has."""
        key = tag + spelling[: _CASE_LENGTH + MAX_ENDING]
        place = bisect_left(self.keys, key)
        before, after = self.keys[place - 1 : place] or [""], self.keys[place : place + 1] or [""]
        while not (before[0].startswith(key) or after[0].startswith(key) or key == tag):
            key = key[:-1]
        return spelling[: max(len(key) - len(tag), _CASE_LENGTH)]

    def _ballot(self, case: tuple[str, ...]) -> Ballot:
        longest, *tags = case
        totals: dict[int, float] = {}
        for tag in tags:
            own = longest if tag == tags[-1] else self._longest_ending(tag, longest)
            for size in range(max(len(own) - VOTING_ENDINGS + 1, _CASE_LENGTH), len(own) + 1):
                ending = tag + own[:size]
                for number, vote in self._votes.get(ending) or self._count_votes(ending, size):
                    totals[number] = totals.get(number, 0) + vote
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        votes = [(self.edits[number], totals[number]) for number in ranked]
        lowering = [vote for edit, vote in votes if edit.lowers and not edit.new_prefix.istitle()]
        ballot = self._ballots[case] = Ballot(votes, 2 * sum(lowering) > sum(totals.values()))
        return ballot

    def _count_votes(self, ending: str, size: int) -> list[tuple[int, float]]:
        first = bisect_left(self.keys, ending)
        edits = self.edit_of[first : bisect_left(self.keys, ending + "\U0010ffff", first)]
        weight, distinct = LETTER_WEIGHT**size / (len(edits) + 1), set(edits)
        if len(distinct) > EDITS_AN_ENDING:
            votes = [(edit, n * weight) for edit, n in Counter(edits).most_common(EDITS_AN_ENDING)]
        else:
            votes = [(edit, edits.count(edit) * weight) for edit in distinct]
        self._votes[ending] = votes
        return votes

    def _best_result(self, word: str, votes: list[tuple[Edit, float]]) -> str:
        best, most = word, 0.0
        for edit, vote in votes:
            if vote * KNOWN_WEIGHT <= most:
                break
            if result := edit.apply(word):
                known = self.results.get(result)
                if not (known or result.isascii()):
                    known = self.results.get(unaccented(result))
                if (total := vote * (KNOWN_WEIGHT if known else 1)) > most:
                    best, most = known or result, total
        return best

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
