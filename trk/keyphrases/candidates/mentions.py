"""The stretches of a text that could be a keyphrase: adjectives, participles and nouns."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, bounds_of, distinct, positions, sizes_of
from trk.keyphrases.candidates.compounds import Compounds
from trk.keyphrases.candidates.names import DATES, NAME_ENDINGS, is_among
from trk.keyphrases.candidates.tokens import HEAD_LAST, MIXER, Tokens
from trk.keyphrases.candidates.word_classes import ADJECTIVE, CLASSES, GERUND, NAME, UNTAGGED
from trk.text.characters import LOWER
from trk.text.languages import ENGLISH

MAX_COMPOUNDS = 5
MAX_WORDS = 12
MAX_CHARACTERS = 120
# In a text with more words, a phrase is built only of pairs of words that come twice.
MAX_EXHAUSTIVE_WORDS = 30_000
_IS_NOUN = (np.arange(CLASSES) <= NAME) | (np.arange(CLASSES) == UNTAGGED)


class Mentions(NamedTuple):
    """Each is (mentions,). They are in order of start, then of length."""

    firsts: Ints  # compounds
    lasts: Ints
    starts: Ints  # words, as a range
    ends: Ints

    def take(self, which: Ints) -> Mentions:
        return Mentions(self.firsts[which], self.lasts[which], self.starts[which], self.ends[which])


def runs(tokens: Tokens, compounds: Compounds) -> Bools:
    """Whether each compound continues a run, which is a longest stretch of those that may be in a
    phrase: (compounds + 1,).
    """
    usable = compounds.classes <= UNTAGGED
    linked = compounds.follows.copy()
    linked[1:-1] &= usable[1:] & usable[:-1]
    if tokens.language not in HEAD_LAST:  # a noun's adjectives end its phrase
        classes = compounds.classes
        is_closed = (classes[:-2] <= NAME) & linked[1:-2] & (classes[1:-1] == ADJECTIVE)
        linked[2:-1] &= ~(is_closed & (classes[2:] <= NAME))
    if tokens.language != ENGLISH:  # a word of no known class after a name is most often its verb
        linked[1:-1] &= ~(compounds.is_name[:-1] & (compounds.classes[1:] == UNTAGGED))
    # A name that ends a run takes only adjectives: not "expected Bank of America", "student Ann".
    names = (linked[:-1] & compounds.is_name & ~compounds.in_name[:-1]).nonzero()[0]
    if len(names):
        name_ends = (~compounds.in_name).nonzero()[0]
        ends_run = ~linked[name_ends[name_ends.searchsorted(names, "right")]]
        before = compounds.classes[names - 1]
        is_common = tokens.initials[compounds.bounds[names - 1]] == LOWER
        linked[names[ends_run & is_common & (before != ADJECTIVE)]] = False
    return linked


def find_mentions(tokens: Tokens, compounds: Compounds, linked: Bools, longest: int) -> Mentions:
    """Every stretch of a run, of up to `longest` compounds, that has a noun at its head."""
    bounds, classes = compounds.bounds, compounds.classes
    heads = (classes <= UNTAGGED).nonzero()[0]
    if (
        len(tokens.terms) > MAX_EXHAUSTIVE_WORDS
        and sizes_of(tokens.bounds).max() > MAX_EXHAUSTIVE_WORDS
    ):
        linked = _repeated_links(tokens, bounds, linked)
    run_bounds = (~linked).nonzero()[0]
    room = np.minimum(run_bounds[1:].repeat(sizes_of(run_bounds))[heads] - heads, longest)
    firsts = heads.repeat(room)
    lasts = firsts + positions(bounds_of(room))

    is_noun = _IS_NOUN.take(classes)
    # A gerund may end a phrase too, as in "data mining".
    is_gerund = (classes == GERUND) & ~linked[1:]
    is_gerund[1:] &= is_noun[:-1]
    headed = is_noun[lasts] | (is_gerund[lasts] & (firsts < lasts))
    if tokens.language not in HEAD_LAST:
        headed |= is_noun[firsts]
    starts, ends = bounds[firsts], bounds[lasts + 1]
    characters = tokens.words.ends[ends - 1] - tokens.words.starts[starts]
    fits = (ends - starts <= MAX_WORDS) & (characters > 1) & (characters <= MAX_CHARACTERS)
    return Mentions(firsts, lasts, starts, ends).take((headed & fits).nonzero()[0])


def cutting_names(compounds: Compounds, mentions: Mentions) -> Bools:
    """Which mentions begin or end inside a name."""
    in_name, firsts, lasts = compounds.in_name, mentions.firsts, mentions.lasts
    lengths = sizes_of((~in_name).nonzero()[0])
    if lengths[lengths.argmax()] <= MAX_COMPOUNDS:
        return in_name[firsts] | in_name[lasts + 1]
    # More names in a row than a phrase holds begin with titles, or are a heading in capitals.
    overlong = lengths.repeat(lengths) > MAX_COMPOUNDS
    is_free = overlong[lasts] & compounds.in_headline[mentions.starts]
    return (in_name[firsts] & ~overlong[firsts]) | (in_name[lasts + 1] & ~is_free)


def are_never_topics(tokens: Tokens, mentions: Mentions) -> Bools:
    """Weekdays, months and the "Inc" of a company are in most news, and are the topic of none."""
    are = (mentions.ends - mentions.starts == 1) & tokens.capitals[mentions.starts]
    are[are] = is_among(tokens, mentions.starts[are], f"{DATES} {NAME_ENDINGS}")
    return are


def _repeated_links(tokens: Tokens, bounds: Ints, linked: Bools) -> Bools:
    links = (linked[:-1]).nonzero()[0]
    words = bounds[links]
    _, pair = distinct(tokens.term_ids[words - 1] * MIXER + tokens.term_ids[words])
    is_long = sizes_of(tokens.bounds) > MAX_EXHAUSTIVE_WORDS
    kept = linked.copy()
    # The opening is kept whole, so that a text in which nothing comes twice has phrases.
    is_late = words - tokens.bounds[tokens.text_of[words]] > MAX_EXHAUSTIVE_WORDS // 10
    kept[links[(np.bincount(pair)[pair] == 1) & is_long[tokens.text_of[words]] & is_late]] = False
    return kept
