"""What the user allows as a keyphrase: its length, and the lists of phrases to use or to drop."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, segment_ids
from trk.errors import UsageError
from trk.keyphrases.candidates.compounds import Compounds
from trk.keyphrases.candidates.mentions import MAX_COMPOUNDS, MAX_WORDS, Mentions
from trk.keyphrases.candidates.tokens import EDGE, ELISION, JOINT, Tokens
from trk.text.characters import one_clean_line
from trk.text.documents import Text

# In a long text few phrases can win, so only this many are ranked.
SHORTLIST = 120
SHORTLIST_FOR_EACH_RESULT = 6


class PhraseList(NamedTuple):
    """Phrases in the terms of one language."""

    spellings: dict[int, str]  # by key
    keys: Ints
    sizes: list[int]  # the numbers of words that they have

    @classmethod
    def of(cls, phrases: list[str], language: str, stop_words: tuple[str, ...]) -> "PhraseList":
        tokens = Tokens([Text("\n".join(phrases), lines=True)], language, stop_words)
        bounds = tokens.words.starts.searchsorted(bounds_of([len(each) + 1 for each in phrases]))
        some = (bounds[:-1] < bounds[1:]).nonzero()[0]
        starts, ends = bounds[some], bounds[some + 1]
        keys = tokens.keys(starts, ends)
        # Reversed, so that the first of two spellings wins.
        spellings = dict(zip(keys[::-1].tolist(), [phrases[i] for i in some[::-1]], strict=True))
        return cls(spellings, keys, np.unique(ends - starts).tolist())


class Scope:
    def __init__(
        self,
        top: int = 10,
        min_words: int = 1,
        max_words: int | None = None,
        exclude: Iterable[str] | None = (),
        candidates: Iterable[str] | None = None,
        query: str | None = None,
    ) -> None:
        for name, count in ("top", top), ("min_words", min_words), ("max_words", max_words):
            is_count = isinstance(count, int | float | np.integer) and count >= 1 and count % 1 == 0
            if not is_count and (name, count) != ("max_words", None):
                raise UsageError(f"{name} must be a whole number, at least 1, not {count}")
        if min_words > (max_words or MAX_WORDS):
            raise UsageError(f"min_words must be at most {max_words or MAX_WORDS}, not {min_words}")
        self.top, self.min_words, self.max_words, self.query = int(top), min_words, max_words, query
        self.shortlist = max(SHORTLIST, SHORTLIST_FOR_EACH_RESULT * int(top))
        self.max_compounds = int(min(max(MAX_COMPOUNDS, max_words or min_words), MAX_WORDS))
        self.exclude = [] if exclude is None else _as_phrases(exclude, "exclude")
        self.candidates = None if candidates is None else _as_phrases(candidates, "candidates")
        if self.candidates == []:
            raise UsageError("the list of candidates is empty; give one phrase a line")
        self._lists: dict[tuple[bool, str], PhraseList] = {}

    def excluded(self, tokens: Tokens) -> PhraseList:
        return self._list(self.exclude, tokens)

    def listed(self, tokens: Tokens) -> PhraseList:
        return self._list(self.candidates or [], tokens)

    def _list(self, phrases: list[str], tokens: Tokens) -> PhraseList:
        key = phrases is self.exclude, tokens.language
        if key not in self._lists:
            self._lists[key] = PhraseList.of(phrases, tokens.language, tokens.stop_words)
        return self._lists[key]

    def fits(self, tokens: Tokens, mentions: Mentions) -> Bools:
        """Which have an allowed length. "Low-carbon" is one word, as a reader counts."""
        if (self.min_words, self.max_words) == (1, None):
            return np.ones(len(mentions.starts), bool)
        before = bounds_of((tokens.gaps != JOINT) & (tokens.gaps != ELISION))
        sizes = before[mentions.ends] - before[mentions.starts + 1] + 1
        return (sizes >= self.min_words) & (sizes <= (self.max_words or np.inf))

    def listed_mentions(self, tokens: Tokens, compounds: Compounds) -> Mentions:
        """Each place, inside a sentence, that has the terms of a candidate, or those of the
        acronym or the long form that its text gives for one.
        """
        listed, found = self.listed(tokens), [np.zeros((2, 0), np.intp)]
        firsts, ends, acronyms = np.array(compounds.definitions, np.intp).reshape(-1, 3).T
        forms = np.array([tokens.keys(firsts, ends), tokens.keys(acronyms, acronyms + 1)])
        is_wanted = np.isin(forms, listed.keys).any(axis=0)
        other_forms = tokens.in_text(forms, acronyms)[:, is_wanted]
        for size in {*listed.sizes, 1, *(ends - firsts)[is_wanted].tolist()}:
            starts = np.arange(len(tokens.terms) - size + 1)
            keys = tokens.keys(starts, starts + size)
            is_form = np.isin(tokens.in_text(keys, starts), other_forms)
            starts = starts[np.isin(keys, listed.keys) | is_form]
            found.append(np.array([starts, starts + size]))
        starts, ends = np.hstack(found)
        edges = bounds_of(tokens.gaps == EDGE)
        order = np.lexsort((ends, starts))
        order = order[(edges[ends] == edges[starts + 1])[order]]
        compound_of = segment_ids(compounds.bounds)
        return Mentions(compound_of[starts], compound_of[ends - 1], starts, ends).take(order)


def _as_phrases(given: Iterable[str], name: str) -> list[str]:
    phrases = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(phrase, str) for phrase in phrases):
        raise UsageError(f"{name} must be a list of strings, such as the lines of a file")
    return [*filter(None, (one_clean_line(phrase).strip() for phrase in phrases))]
