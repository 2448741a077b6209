"""Gathers mentions into phrases, and keeps the phrases that could win."""

from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Floats, Ints, bounds_of, distinct, positions, segment_sum
from trk.keyphrases.candidates.compounds import Compounds
from trk.keyphrases.candidates.mentions import Mentions, are_dates, cutting_names, find_mentions
from trk.keyphrases.candidates.scope import Scope
from trk.keyphrases.candidates.short_forms import defined_forms, name_forms
from trk.keyphrases.candidates.tokens import Tokens
from trk.keyphrases.candidates.word_classes import NAME, NUMBER, UNTAGGED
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
    mentioned       (2, many)       the keys of all phrases, kept or not, and the text of each
    """

    mentions: Mentions
    mention_bounds: Ints
    is_short_form: Bools
    cuts_name: Bools
    examples: Mentions
    keys: Ints
    extensions: Ints
    aside: Ints
    mentioned: tuple[Ints, Ints]


def find_shortlist(
    tokens: Tokens,
    compounds: Compounds,
    linked: Bools,
    places: Ints,
    scope: Scope,
    asked: Bools | None,
) -> Shortlist:
    """`places` counts the words before each in its text, and `asked` marks sentences that match."""
    is_listed = scope.candidates is not None
    if is_listed:
        mentions = scope.listed_mentions(tokens, compounds)
    else:
        mentions = find_mentions(tokens, compounds, linked, scope.max_compounds)
    keys = tokens.keys(mentions.starts, mentions.ends)
    any_mention, phrase_of = distinct(tokens.in_text(keys, mentions.starts))
    size, in_prose = len(any_mention), compounds.in_prose[mentions.starts]
    aside = np.bincount(phrase_of[~in_prose], minlength=size)
    counts = np.bincount(phrase_of, minlength=size) - aside
    cuts = cutting_names(compounds, mentions)
    firsts = np.full(size, 2 * len(cuts))
    np.minimum.at(firsts, phrase_of, np.arange(len(cuts)) + len(cuts) * (cuts | ~in_prose))
    firsts %= max(len(cuts), 1)
    examples, keys = mentions.take(firsts), keys[firsts]
    fits = scope.fits(tokens, examples) & (counts > 0)
    extensions = _extensions(mentions, phrase_of, counts * fits)

    def count(marked: Bools) -> Floats:
        return np.bincount(phrase_of, marked & in_prose, size)

    allowed, forms = fits, {}
    if not is_listed:
        following = compounds.classes.take(mentions.lasts + 1, mode="clip")
        follows = compounds.follows[mentions.lasts + 1]
        is_whole = count(cuts) < FRAGMENT_SHARE * counts
        is_label = count(follows & (following == NUMBER)) > LABEL_SHARE * counts
        is_label &= (counts >= MIN_LABEL_MENTIONS) & (examples.firsts == examples.lasts)
        goes_on = (extensions[1] >= FRAGMENT_SHARE * counts) & (counts > 1)
        goes_on &= following[firsts] != UNTAGGED
        allowed = fits & is_whole & ~(is_label | goes_on | are_dates(tokens, examples))
        is_name = is_whole & (count(tokens.capitals[mentions.starts]) == counts)
        is_name &= (compounds.classes[examples.lasts] == NAME) | (
            tokens.finals[examples.starts] == UPPER
        )
        forms = name_forms(tokens, examples, is_name, counts)
        forms |= defined_forms(tokens, compounds, mentions, phrase_of)
    dropped = np.isin(keys, scope.excluded(tokens).keys) if scope.exclude else np.zeros(size, bool)

    cuts[firsts] = False  # so that each phrase has a mention to show
    kept, is_short_form = in_prose, np.zeros(len(cuts), bool)
    if forms := {short: long for short, long in forms.items() if fits[long] and long not in forms}:
        shorts, longs, whole = [*forms], [*forms.values()], np.arange(size)
        whole[shorts] = longs
        allowed[longs], allowed[shorts] = True, False
        np.logical_or.at(dropped, longs, dropped[shorts])
        is_short_form = whole[phrase_of] != phrase_of
        phrase_of = whole[phrase_of]
        is_merged = np.zeros(size, bool)
        is_merged[longs] = True
        kept = kept & ~(cuts & is_merged[phrase_of])
    allowed = allowed & ~dropped

    chosen = allowed.nonzero()[0]
    chosen = chosen[firsts[chosen].argsort()]
    texts = tokens.text_of[examples.starts[chosen]]
    mentioned = keys[chosen], texts
    if len(chosen) > scope.shortlist:
        promise = segment_sum(
            phrase_of, _gains(tokens, mentions, linked, places, asked) * kept, size
        )
        order = np.lexsort((-promise[chosen], texts))
        chosen = chosen[np.sort(order[positions(bounds_of(np.bincount(texts))) < scope.shortlist])]
    renumbered = np.full(size, -1, np.int32)
    renumbered[chosen] = np.arange(len(chosen))
    phrase_of = renumbered[phrase_of]
    order = (kept & (phrase_of >= 0)).nonzero()[0]
    order = np.sort(phrase_of[order] * np.int64(len(cuts)) + order) % max(len(cuts), 1)
    return Shortlist(
        mentions.take(order),
        bounds_of(np.bincount(phrase_of[order])),
        is_short_form[order],
        cuts[order],
        examples.take(chosen),
        keys[chosen],
        extensions[:, chosen],
        aside[chosen],
        mentioned,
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
    gains = np.where(places[mentions.starts] < OPENING_WORDS, OPENING_GAIN, 1)
    gains *= np.where(mentions.ends - mentions.starts > 1, LENGTH_GAIN, 1)
    gains *= np.where(linked[mentions.firsts] | linked[mentions.lasts + 1], 1, WHOLE_GAIN)
    if asked is not None:
        gains *= np.where(asked[tokens.sentence_of[mentions.starts]], QUERY_GAIN, 1)
    return gains
