"""The stretches of a text that could be a keyphrase: adjectives, participles and nouns."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Ints, ranges, sizes_of
from trk.keyphrases.candidates.compounds import Compounds
from trk.keyphrases.candidates.word_classes import WordClass
from trk.text.characters import STOP
from trk.text.documents import Batch
from trk.text.languages import ENGLISH
from trk.text.terms import term_numbers

MAX_COMPOUNDS = 5
MAX_WORDS = 9
MAX_CHARACTERS = 120
# Stems of names that are in most news and are the topic of none.
_WEEKDAYS = term_numbers(
    [f"{day}day" for day in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")]
)


class Mentions(NamedTuple):
    """Each is (mentions,). A run is a longest stretch of compounds that may be in a phrase."""

    firsts: Ints  # compounds
    lasts: Ints
    starts: Ints  # words, as a range
    ends: Ints
    opens: Bools  # whether it begins where its run does
    closes: Bools
    cuts_name: Bools

    def take(self, which: Ints) -> Mentions:
        return Mentions(*(field[which] for field in self))


def find_mentions(batch: Batch, compounds: Compounds) -> Mentions:
    """Every stretch of a run that has a noun at its head."""
    bounds, classes, sentences, follows = compounds
    usable = classes <= WordClass.UNTAGGED
    linked = _linked(usable, follows)
    heads, run_ends = usable.nonzero()[0], (~linked).nonzero()[0]
    room = np.minimum(run_ends[run_ends.searchsorted(heads, "right")] - heads, MAX_COMPOUNDS)
    firsts, lasts = heads.repeat(room), ranges(heads, room)
    starts, ends, closes = bounds[firsts], bounds[lasts + 1], ~linked[lasts + 1]

    is_noun = (classes <= WordClass.NAME) | (classes == WordClass.UNTAGGED)
    english = np.array([lexicon.language == ENGLISH for lexicon in batch.lexicons])
    # English ends a phrase with its noun, or with a gerund as in "data mining". Other languages
    # may put the noun first.
    headed = is_noun[lasts] | (is_noun[firsts] & ~english[batch.text_of[sentences[firsts]]])
    headed |= (classes[lasts] == WordClass.GERUND) & (firsts < lasts) & closes & is_noun[lasts - 1]
    characters = batch.words.ends[ends - 1] - batch.words.starts[starts]
    fits = (ends - starts <= MAX_WORDS) & (characters > 1) & (characters <= MAX_CHARACTERS)
    fits &= (ends - starts > 1) | (batch.terms[starts] != _WEEKDAYS[:, None]).all(axis=0)

    in_name = _linked(classes == WordClass.NAME, follows)
    lengths = sizes_of((~in_name).nonzero()[0])
    # More names in a row than a phrase holds begin with titles, or are a heading in capitals.
    overlong = lengths.repeat(lengths) > MAX_COMPOUNDS
    in_heading = (batch.words.kinds[batch.ends - 1] != STOP)[sentences]
    cuts_name = (in_name[firsts] & ~overlong[firsts]) | (
        in_name[lasts + 1] & ~(overlong & in_heading)[lasts]
    )
    mentions = Mentions(firsts, lasts, starts, ends, ~linked[firsts], closes, cuts_name)
    return mentions.take((headed & fits).nonzero()[0])


def _linked(alike: Bools, follows: Bools) -> Bools:
    """Whether each compound follows another that is `alike` as it is: (compounds + 1,)."""
    return np.concatenate([[False], follows[1:] & alike[1:] & alike[:-1], [False]])
