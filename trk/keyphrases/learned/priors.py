"""Corrections to the ranker's scores for the kinds of text that its training data lacks.

Each is (phrases,), and is added to the scores, which are logarithms.
"""

import numpy as np

from trk.arrays import Bools, Floats, bounds_of, ranges, sizes_of
from trk.keyphrases.candidates.phrases import Candidates
from trk.keyphrases.candidates.tokens import HEAD_LAST
from trk.keyphrases.learned.features import MAX_WORDS

# The first three multiply a score by this power of the phrase's count.
NAME_POWER, MAX_NOTE_WORDS = 1.5, 100
FOREIGN_POWER, MAX_SHORT_WORDS = 0.7, 1000
BOOK_POWER = 0.4
CERTAINTY_POWER, MIN_CERTAINTY = 6, 0.01


def name_prior(found: Candidates, is_abstract: Bools) -> Floats:
    """Abstracts seldom have names, but one that a brief text repeats is its topic."""
    examples = found.phrases.examples
    is_name = found.compounds.is_name[examples.lasts] & (examples.ends - examples.starts > 1)
    is_name &= (is_abstract | (found.lengths < MAX_NOTE_WORDS))[found.text_of]
    return NAME_POWER * is_name * _log_counts(found)


def foreign_prior(found: Candidates) -> Floats:
    """With no words to go by, any short text passes for an abstract, where repeats say little."""
    return (found.lengths < MAX_SHORT_WORDS)[found.text_of] * FOREIGN_POWER * _log_counts(found)


def book_prior(found: Candidates) -> Floats:
    """The first page of a very long text is seldom an abstract, so repeats count for more. So do
    those of a phrase's commonest term, for a long text calls its subject by many phrases.
    """
    doublings = np.log2(np.maximum(found.lengths / MAX_WORDS, 1))[found.text_of]
    commonest = np.maximum.reduceat(found.tokens.term_counts[found.parts], found.part_bounds[:-1])
    own = BOOK_POWER * ~found.are_lone_nouns * _log_counts(found)
    return np.minimum(doublings, 1) * (own + np.log(commonest))


def noun_phrase_prior(found: Candidates, chances: Floats) -> Floats:
    """Against a phrase that may be no noun phrase, the less so the more the text repeats it."""
    powers = CERTAINTY_POWER / sizes_of(found.phrases.mention_bounds) ** 0.5
    return powers * np.log(_certainty(found, *chances))


def _log_counts(found: Candidates) -> Floats:
    return np.log(sizes_of(found.phrases.mention_bounds))


def _certainty(found: Candidates, in_phrase: Floats, is_head: Floats) -> Floats:
    """The chance that a mention is a noun phrase, on average for each phrase."""
    tokens, mentions, bounds = found.tokens, found.phrases.mentions, found.phrases.mention_bounds
    sizes = mentions.ends - mentions.starts
    in_phrase = np.where(tokens.terms > 0, in_phrase, 1)
    by_mention = np.multiply.reduceat(
        in_phrase[ranges(mentions.starts, sizes)], bounds_of(sizes)[:-1]
    )
    is_head = is_head / in_phrase.clip(MIN_CERTAINTY)
    is_headed = is_head[mentions.ends - 1]
    if tokens.language not in HEAD_LAST:
        is_headed = np.maximum(is_headed, is_head[mentions.starts])
    by_phrase = np.add.reduceat(by_mention * is_headed, bounds[:-1]) / sizes_of(bounds)
    return by_phrase.clip(MIN_CERTAINTY)
