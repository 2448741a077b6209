"""Turns a word into its lemma, or a multiword token into its words.

A known spelling is looked up. Any other gets the edit that known ones with the same tag and the
same ending have, with a preference for an edit whose result is known.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from trk.arrays import Arrays
from trk.formats.model import pack_strings, unpack_strings
from trk.tagging.annotation.edits import UNCHANGED, Edit, unaccented
from trk.tagging.annotation.endings import Endings

# What a vote for an edit counts for if its result is known.
KNOWN_WEIGHT = 50
_NO_CAPITALS, _CAPITALS = "a", "A"


class Rewriter:
    """A key is a tag, a letter for the word's case, a tab, and the word backwards.

    `keys` are sorted, so that words with one ending lie together.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._packed_results, self.keys = arrays["results"], unpack_strings(arrays["keys"])
        self.edit_of = arrays["edit_of"]
        self.edits = [Edit(*edit) for edit in json.loads(arrays["edits"].tobytes())]
        edits = map(self.edits.__getitem__, self.edit_of.tolist())
        self.known = dict(zip(self.keys, edits, strict=True))
        self.lowers = np.array([e.lowers and not e.new_prefix.istitle() for e in self.edits], bool)

    @cached_property
    def endings(self) -> Endings:
        return Endings(self.keys, self.edit_of)

    @cached_property
    def results(self) -> dict[str, str]:
        """The known ones, by their spellings with and without accents."""
        known = unpack_strings(self._packed_results)
        accented = [result for result in known if not result.isascii()]
        bare = unaccented("\0".join(accented)).split("\0")[: len(accented)]
        return dict(zip(bare + known, accented + known, strict=False))

    def __call__(self, word: str, tags: Sequence[str]) -> str:
        """`tags` describe the word, from the finest to the coarsest."""
        return self.rewrite([word], [[tag] for tag in tags])[0]

    def rewrite(self, words: Sequence[str], tags: Sequence[Sequence[str]]) -> list[str]:
        """`tags` are lists with a tag for each word, from the finest list to the coarsest."""
        results = [word.replace("’", "'") for word in words]
        unknown = []
        for i, word in enumerate(results):
            spelling = _spelling(word)
            for own in tags:
                if edit := self.known.get(own[i] + spelling):
                    results[i] = word if edit == UNCHANGED else edit.apply(word) or word
                    break
            else:
                unknown.append(i)
        if unknown:
            guesses = self._guesses(*_picked(results, tags, unknown))
            for i, guess in zip(unknown, guesses, strict=True):
                results[i] = guess
        return results

    def _guesses(self, words: list[str], tags: list[list[str]]) -> list[str]:
        """If most votes lower the case, a word with capitals is looked up again without them."""
        cases = [*map(_case, words)]
        groups = [tag + case for own in tags for tag, case in zip(own, cases, strict=True)]
        backwards, numbers = [word[::-1] for word in words], np.arange(len(words))
        voters, edits, totals = self.endings.votes(
            groups, backwards * len(tags), np.tile(numbers, len(tags))
        )
        leads = np.bincount(voters, np.where(self.lowers[edits], totals, -totals), len(words))
        lowered = [i for i in (leads > 0).nonzero()[0].tolist() if cases[i] == _CAPITALS]
        capitals, own_tags = _picked(words, tags, lowered)
        again = dict(zip(lowered, self.rewrite([*map(str.lower, capitals)], own_tags), strict=True))
        candidates, votes = [*map(self.edits.__getitem__, edits.tolist())], totals.tolist()
        bounds = pairwise([*voters.searchsorted(numbers).tolist(), len(votes)])
        return [
            again.get(i) or self._best_result(words[i], candidates[first:last], votes[first:last])
            for i, (first, last) in enumerate(bounds)
        ]

    def _best_result(self, word: str, edits: list[Edit], votes: list[float]) -> str:
        best, most, results = word, 0.0, self.results
        for edit, vote in zip(edits, votes, strict=True):
            if vote * KNOWN_WEIGHT <= most:
                break
            if result := edit.apply(word):
                known = results.get(result)
                if not (known or result.isascii()):
                    known = results.get(unaccented(result))
                if (total := vote * (KNOWN_WEIGHT if known else 1)) > most:
                    best, most = known or result, total
        return best

    def entries(self) -> Iterator[tuple[str, str, str]]:
        for key, edit in self.known.items():
            tag, _, backwards = key.partition("\t")
            yield backwards[::-1], tag[:-1], edit.apply(backwards[::-1]) or ""


def _case(word: str) -> str:
    return _NO_CAPITALS if word == word.lower() else _CAPITALS


def _spelling(word: str) -> str:
    """What follows the tag in a key."""
    return f"{_case(word)}\t{word[::-1]}"


def _picked(
    words: Sequence[str], tags: Sequence[Sequence[str]], places: list[int]
) -> tuple[list[str], list[list[str]]]:
    return [words[i] for i in places], [[own[i] for i in places] for own in tags]


def fit_rewriter(
    examples: Iterable[tuple[str, str, str]], start: Arrays | None = None, min_count: int = 1
) -> Arrays:
    """From (word, tag, result). A word gets its commonest result, or else keeps that of `start`."""
    counted = [entry for entry, count in Counter(examples).most_common() if count >= min_count]
    entries: dict[str, tuple[str, str]] = {}
    for word, tag, result in [*counted, *(Rewriter(start).entries() if start else ())]:
        word = word.replace("’", "'")
        entries.setdefault(tag + _spelling(word), (word, result))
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
