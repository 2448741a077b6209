"""Gathers mentions into phrases, and keeps the phrases that could win."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, segment_sum
from trk.keyphrases.candidates.compounds import Compounds
from trk.keyphrases.candidates.mentions import (
    Mentions,
    are_never_topics,
    cutting_names,
    find_mentions,
)
from trk.keyphrases.candidates.scope import Scope
from trk.keyphrases.candidates.short_forms import defined_forms, name_forms
from trk.keyphrases.candidates.tokens import Tokens, distinct_keys
from trk.keyphrases.candidates.word_classes import NAME, NUMBER, OTHER, UNTAGGED
from trk.text.characters import UPPER

# A phrase is a fragment if this share of its mentions lie in a name, or in one longer phrase.
FRAGMENT_SHARE = 0.9
# A word is a label, as "Chapter" and "Figure" are, if a number follows this share of its mentions.
LABEL_SHARE, MIN_LABEL_MENTIONS = 0.6, 4
# For the shortlist, a mention counts this many times as much if it is in the opening words, has
# several words, is a whole run, or is in a sentence that matches the query.
OPENING_WORDS = 300
OPENING_GAIN, LENGTH_GAIN, WHOLE_GAIN, QUERY_GAIN = 4, 3, 2, 20


class Shortlist(NamedTuple):
    """Phrases in order of first mention.

    mentions        (mentions,)     sorted by phrase
    mention_bounds  (phrases + 1,)
    is_short_form, cuts_name  (mentions,)
    examples        (phrases,)      the first mention that is whole and in the long form
    keys            (phrases,)      a hash of its terms, the same in every text
    extensions      (2, phrases)    the most mentions of one phrase that adds a word before; after
    aside           (phrases,)      its mentions outside the prose, as in a list of references
    everything      3 × (many,)     the key, a word and the count of each phrase, kept or not
    """

    mentions: Mentions
    mention_bounds: Ints
    is_short_form: Bools
    cuts_name: Bools
    examples: Mentions
    keys: Ints
    extensions: Ints
    aside: Ints
    everything: tuple[Ints, Ints, Ints]


class Phrases:
    """All the phrases of some texts, in no order. Arrays are (phrases,) unless they say more."""

    def __init__(self, tokens: Tokens, compounds: Compounds, linked: Bools, scope: Scope) -> None:
        self.tokens, self.compounds, self.linked, self.scope = tokens, compounds, linked, scope
        if scope.candidates is None:
            mentions = find_mentions(tokens, compounds, linked, scope.max_compounds)
        else:
            mentions = scope.listed_mentions(tokens, compounds)
        keys = tokens.keys(mentions.starts, mentions.ends)
        any_mention, self.phrase_of = distinct_keys(tokens.in_text(keys, mentions.starts))
        self.mentions, self.size = mentions, len(any_mention)
        # These three are (mentions,).
        self.counted = compounds.in_prose[mentions.starts]
        self.cuts_name = cutting_names(compounds, mentions)
        self.is_short_form = np.zeros(len(keys), bool)
        self.counts = np.bincount(self.phrase_of[self.counted], minlength=self.size)
        self.aside = np.bincount(self.phrase_of[~self.counted], minlength=self.size)
        self.firsts = self._first_whole_mentions()
        self.examples, self.keys = mentions.take(self.firsts), keys[self.firsts]
        self.fits = scope.fits(tokens, self.examples) & (self.counts > 0)
        self.extensions = _extensions(mentions, self.phrase_of, self.counts * self.fits)
        self.allowed, forms = self.fits.copy(), {}
        if scope.candidates is None:
            is_whole = self._count(self.cuts_name) < FRAGMENT_SHARE * self.counts
            is_whole &= ~are_never_topics(tokens, self.examples)
            self.allowed &= is_whole & ~self._are_incomplete()
            forms = name_forms(tokens, self.examples, is_whole & self._are_names(), self.counts)
            forms |= defined_forms(tokens, compounds, mentions, self.phrase_of)
        else:
            is_listed = np.isin(self.keys, scope.listed(tokens).keys)
            self.allowed &= is_listed
            for pair in defined_forms(tokens, compounds, mentions, self.phrase_of).items():
                other, listed = sorted(pair, key=is_listed.item)
                if is_listed[listed] and not is_listed[other]:
                    forms[other] = listed
        self.cuts_name[self.firsts] = False  # so that each phrase has a mention to show
        forms = {
            short: long for short, long in forms.items() if self.fits[long] and long not in forms
        }
        if forms:
            self._merge(forms)
        if scope.exclude:
            excluded = np.isin(self.keys, scope.excluded(tokens).keys).nonzero()[0].tolist()
            self.allowed[[forms.get(phrase, phrase) for phrase in excluded]] = False

    def _count(self, marked: Bools) -> Ints:
        return np.bincount(self.phrase_of[marked & self.counted], minlength=self.size)

    def _first_whole_mentions(self) -> Ints:
        """Or just the first mention, for a phrase that has no whole one."""
        count = len(self.phrase_of)
        firsts = np.full(self.size, 2 * count)
        order = np.arange(count)
        order[self.cuts_name | ~self.counted] += count
        np.minimum.at(firsts, self.phrase_of, order)
        return firsts - count * (firsts >= count)

    def _are_incomplete(self) -> Bools:
        """Those that a number or one same word nearly always follows."""
        after, classes = self.mentions.lasts + 1, self.compounds.classes
        following = np.where(self.compounds.follows[after], classes.take(after, mode="clip"), OTHER)
        is_label = self._count(following == NUMBER) > LABEL_SHARE * self.counts
        is_label &= (self.counts >= MIN_LABEL_MENTIONS) & (
            self.examples.firsts == self.examples.lasts
        )
        goes_on = (self.extensions[1] >= FRAGMENT_SHARE * self.counts) & (self.counts > 1)
        return is_label | (goes_on & (following[self.firsts] != UNTAGGED))

    def _are_names(self) -> Bools:
        is_acronym = self.tokens.finals[self.examples.starts] == UPPER
        is_capitalized = self._count(self.tokens.capitals[self.mentions.starts]) == self.counts
        lasts, compounds = self.examples.lasts, self.compounds
        return is_capitalized & (
            is_acronym | (compounds.classes[lasts] == NAME) | compounds.in_name[lasts]
        )

    def _merge(self, long_forms: dict[int, int]) -> None:
        shorts, longs = np.array([*long_forms.items()]).T
        self.allowed[longs], self.allowed[shorts] = True, False
        renumbered, is_merged = np.arange(self.size), np.zeros(self.size, bool)
        renumbered[shorts], is_merged[longs] = longs, True
        phrase_of = renumbered[self.phrase_of]
        self.phrase_of, self.is_short_form = phrase_of, phrase_of != self.phrase_of
        # The "Obama" of "Barack Obama" is no second mention.
        self.counted &= ~(self.cuts_name & is_merged[phrase_of])
        # Nor is "map" one of "mean average precision (MAP)".
        tokens, rows = self.tokens, self.is_short_form.nonzero()[0]
        words = self.mentions.starts[rows]
        is_plain = ~(tokens.capitals[words] | tokens.may_be_acronyms(words))
        self.counted[rows[is_plain & (self.mentions.ends[rows] == words + 1)]] = False

    def shortlist(self, places: Ints, asked: Bools | None) -> Shortlist:
        """`places` counts the words before each, and `asked` marks the sentences that match."""
        tokens, limit = self.tokens, self.scope.shortlist
        is_first = np.zeros(len(self.phrase_of), bool)
        is_first[self.firsts[self.allowed]] = True
        firsts = is_first.nonzero()[0]
        if len(firsts) > limit:
            bounds = self.mentions.starts[firsts].searchsorted(tokens.bounds).tolist()
            if crowded := [slice(a, b) for a, b in pairwise(bounds) if b - a > limit]:
                gains = _gains(tokens, self.mentions, self.linked, places, asked) * self.counted
                # Ties go to the earlier phrase.
                merits = segment_sum(self.phrase_of, gains, self.size)[self.phrase_of[firsts]]
                merits = merits * len(is_first) - firsts
                for text in crowded:
                    is_first[firsts[text][merits[text].argpartition(-limit)[:-limit]]] = False
                firsts = is_first.nonzero()[0]
        chosen = self.phrase_of[firsts]
        renumbered = np.full(self.size, -1)
        renumbered[chosen] = np.arange(len(chosen))
        phrase_of = renumbered[self.phrase_of]
        kept = (self.counted & (phrase_of >= 0)).nonzero()[0]
        phrase_of = phrase_of[kept]
        kept = kept[(phrase_of * len(is_first) + kept).argsort()]
        return Shortlist(
            self.mentions.take(kept),
            bounds_of(np.bincount(phrase_of)),
            self.is_short_form[kept],
            self.cuts_name[kept],
            self.examples.take(chosen),
            self.keys[chosen],
            self.extensions[:, chosen],
            self.aside[chosen],
            (self.keys, self.examples.starts, self.counts),
        )


def _extensions(mentions: Mentions, phrase_of: Ints, counts: Ints) -> Ints:
    """For each phrase, the highest count among those with one more compound before it; after it."""
    extensions = np.zeros((2, len(counts)), np.int32)
    if len(phrase_of):
        # A grid of the mentions' counts, by last compound and length.
        lengths = mentions.lasts - mentions.firsts
        width = lengths[lengths.argmax()] + 2
        cells = mentions.lasts * width + lengths
        grid = np.zeros(cells[cells.argmax()] + width + 2, np.int32)
        grid[cells] = counts[phrase_of]
        np.maximum.at(extensions[0], phrase_of, grid[cells + 1])
        np.maximum.at(extensions[1], phrase_of, grid[cells + (width + 1)])
    return extensions


def _gains(
    tokens: Tokens, mentions: Mentions, linked: Bools, places: Ints, asked: Bools | None
) -> Ints:
    gains = 1 + (OPENING_GAIN - 1) * (places[mentions.starts] < OPENING_WORDS)
    gains *= 1 + (LENGTH_GAIN - 1) * (mentions.ends - mentions.starts > 1)
    gains *= 1 + (WHOLE_GAIN - 1) * ~(linked[mentions.firsts] | linked[mentions.lasts + 1])
    if asked is not None:
        gains *= np.where(asked[tokens.sentence_of[mentions.starts]], QUERY_GAIN, 1)
    return gains
