"""Finds the fixed expressions that hold a small word, a number or a possessive: quality of
service, Apollo 11, Crohn's disease.

Most such words belong to no phrase, as in "gave Ann 3 days", so the expression has to be a name,
or else the text has to repeat it. Gap i comes before word i.
"""

from __future__ import annotations

import numpy as np

from trk.arrays import Bools, Ints, distinct, ranges
from trk.keyphrases.candidates.names import CAPITALIZES_NOUNS, DATES, are_common, is_among
from trk.keyphrases.candidates.tokens import ELISION, HEAD_LAST, JOINT, PLAIN, Tokens
from trk.keyphrases.candidates.word_classes import (
    CONJUNCTION,
    DETERMINER,
    NAME,
    NOUN,
    NUMBER,
    UNTAGGED,
)
from trk.text.characters import COMMA, DIGIT, LOWER, SPACE, SYMBOL, UPPER
from trk.text.languages import ENGLISH

# Between two names, these make one name.
_GENITIVES = "of de d du des del della dei di da das dos van von der den al bin ibn upon"
_ARTICLES = "the la le l las los el der den"
# These do only if the name has an article, as the Food and Drug Administration has, or is a title.
_LINKS = "and for on für am sur"
_SMALL_WORDS = f"{_GENITIVES} {_LINKS}"
_ROMAN_NUMERALS = "II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX"
# A repeated expression has at least this share of the mentions of its first word.
MIN_COHESION = 0.6


def inside_expressions(tokens: Tokens, classes: Ints, named: Bools, in_headline: Bools) -> Ints:
    """The gaps that they span."""
    bridged = _bridged(tokens, classes, named, in_headline)
    return np.concatenate([bridged, *_numbered(tokens, classes, named), *_eponyms(tokens, classes)])


def _bridged(tokens: Tokens, classes: Ints, named: Bools, in_headline: Bools) -> Ints:
    """The gaps around one or two small words between two others."""
    near = tokens.gaps[:-1] <= ELISION
    # A stop word after a noun, or any common word after a name, as "de" is in English.
    follows_head = named[:-2] | ((classes[:-2] <= NAME) & (tokens.terms[1:-1] < 0))
    smalls = (follows_head & ~named[1:-1] & near[1:-1] & near[2:]).nonzero()[0] + 1
    smalls = smalls[is_among(tokens, smalls, _SMALL_WORDS) & (tokens.gaps[smalls] == PLAIN)]
    is_genitive = is_among(tokens, smalls, _GENITIVES)
    rights = np.minimum(
        smalls + 1 + (is_genitive & is_among(tokens, smalls + 1, _ARTICLES)), len(near) - 1
    )
    if tokens.language in CAPITALIZES_NOUNS:
        _name_surnames(tokens, classes, named, smalls[is_genitive] - 1, rights[is_genitive])
    # Most are neither in a name nor repeated.
    sides = np.array([smalls - 1, rights])
    counts = tokens.term_counts[tokens.term_ids[sides]]
    some = (counts > 1).all(axis=0) | named[sides].all(axis=0)
    some &= (classes[rights] <= UNTAGGED) & near[rights]
    (lefts, rights), is_genitive = sides[:, some], is_genitive[some]
    if not len(lefts):
        return lefts

    _, kind = distinct(tokens.in_text(tokens.keys(lefts, rights + 1), lefts))
    times = np.bincount(kind)[kind]
    are_names = named[lefts] & named[rights] & ~in_headline[lefts]
    if not np.count_nonzero((times > 1) | are_names):
        return lefts[:0]
    left_share, right_share = times / counts[:, some]
    is_whole = (times > 1) & (left_share >= MIN_COHESION) & (classes[lefts] <= NAME)
    if tokens.language in HEAD_LAST:
        # Few are terms here: not "problem of optimal" control, nor "size of the file".
        goes_on = _precede_nouns(tokens, classes, rights) & ~named[rights]
        is_whole &= ~goes_on & (rights - lefts == 2) & ((times > 2) | (right_share >= MIN_COHESION))
    is_pair = classes[lefts + 1] == CONJUNCTION
    is_whole &= ~is_pair | ((right_share >= MIN_COHESION) & (rights - lefts == 2) & named[rights])
    if np.count_nonzero(are_names):
        are_names &= ~is_among(tokens, rights, DATES)
        is_name = are_names & is_genitive
        if (may_be := are_names & ~is_genitive & (left_share == 1)).any():
            may_be &= (tokens.finals[lefts] == LOWER) & (tokens.finals[rights] == LOWER)
            inside = named.copy()
            inside[ranges(lefts[are_names], (rights - lefts)[are_names])] = True
            openings = (~(inside & near)).nonzero()[0]
            before = openings[openings.searchsorted(lefts, "right") - 1]
            is_name |= may_be & (classes[before] == DETERMINER) & ~named[before]
        # What the text also writes in small letters is no title, but part of a heading.
        is_usual = np.bincount(kind, ~tokens.capitals[rights])[kind] == 0
        if tokens.language == ENGLISH and (may_be := are_names & is_usual & ~is_name).any():
            is_name[may_be] = _are_titles(tokens, classes, named, lefts[may_be])
        is_whole |= np.bincount(kind, is_name)[kind] > 0
    return ranges(lefts[is_whole] + 1, (rights - lefts)[is_whole])


def _are_titles(tokens: Tokens, classes: Ints, named: Bools, lefts: Ints) -> Bools:
    """Which links join two common words, as in "Pride and Prejudice". "Ann and Bob" are no such
    words, and in "Sales, Design and Finance" they end a list.
    """
    gaps, rights = tokens.gaps, lefts + 2
    continues = named[lefts - 1] & ((gaps[lefts] <= ELISION) | (gaps[lefts] == COMMA))
    goes_on = named.take(rights + 1, mode="clip") & (gaps[rights + 1] <= ELISION)
    goes_on |= gaps[rights + 1] == JOINT
    are_words = (tokens.finals[lefts] == LOWER) & (tokens.finals[rights] == LOWER)
    are_words &= are_common(tokens, lefts) & are_common(tokens, rights)
    return are_words & ~continues & ~(goes_on & (classes[lefts + 1] == CONJUNCTION))


def _name_surnames(tokens: Tokens, classes: Ints, named: Bools, lefts: Ints, rights: Ints) -> None:
    """Where all nouns have capitals, a model takes the end of "Ursula von der Leyen" for a common
    one. It is so after a full name, as in "Anna Weber von der Polizei".
    """
    is_first_name = named[lefts] & ~(named[lefts - 1] & (tokens.gaps[lefts] <= ELISION))
    is_word = tokens.capitals[rights] & (tokens.finals[rights] == LOWER)
    is_word &= (tokens.terms[rights] > 0) & (tokens.gaps[rights] == PLAIN)
    surnames = rights[is_first_name & is_word & is_among(tokens, lefts + 1, "von van")]
    classes[surnames], named[surnames] = NAME, True


def _numbered(tokens: Tokens, classes: Ints, named: Bools) -> list[Ints]:
    """The gaps around a number that completes a noun."""
    numbers = ((classes == NUMBER) & (tokens.gaps[:-1] == PLAIN)).nonzero()[0]
    numbers = numbers[classes[numbers - 1] <= NAME]
    if not len(numbers):
        return []
    is_roman = (tokens.finals[numbers] == UPPER) & is_among(tokens, numbers, _ROMAN_NUMERALS)
    romans = numbers[is_roman & named[numbers - 1]]
    numbers = numbers[tokens.finals[numbers] == DIGIT]
    kinds, end = tokens.words.kinds, tokens.words.ends[numbers]
    # Not the start of 1,000 or 9:30, nor 5%, nor a date. But 3.11 is a version.
    is_whole = (kinds[end] <= SPACE) | ((kinds[end + 1] != DIGIT) & (kinds[end] != SYMBOL))
    is_whole |= (tokens.words.codes[end] == ord(".")) & named[numbers - 1]
    numbers = numbers[is_whole & ~is_among(tokens, numbers - 1, DATES)]
    counts_next = _precede_nouns(tokens, classes, numbers)
    completing = numbers[
        _are_repeated(tokens, numbers - 1, 2) | (named[numbers - 1] & ~counts_next)
    ]
    # "Type 2" is nothing without "diabetes", but "Apollo 11" needs no "crew".
    labels = numbers[counts_next & (classes[numbers - 1] == NOUN)]
    # "Pro" is the rest of "iPhone 15 Pro", but "Brazil" is none of "France 2 Brazil 1".
    models = numbers[counts_next & named[numbers - 1] & (tokens.initials[numbers - 1] == LOWER)]
    models = models[named[models + 1]]
    return [
        romans,
        completing,
        models,
        models + 1,
        labels[_are_repeated(tokens, labels - 1, 3)] + 1,
    ]


def _eponyms(tokens: Tokens, classes: Ints) -> list[Ints]:
    """The gaps after a name that owns a noun, and never stands alone as a topic would."""
    suffixes = (tokens.gaps[:-1] == ELISION).nonzero()[0]
    if len(suffixes) < 2:
        return []
    suffixes = suffixes[is_among(tokens, suffixes, "s") & (tokens.initials[suffixes - 1] == UPPER)]
    names = suffixes[classes[suffixes - 1] <= NAME] - 1
    owners = names[_precede_nouns(tokens, classes, names + 1)]
    owners = owners[_are_repeated(tokens, owners, 3)]
    ids, counts = tokens.term_ids, tokens.term_counts
    owners = owners[(counts == np.bincount(ids[names], minlength=len(counts)))[ids[owners]]]
    return [owners + 1, owners + 2]


def _precede_nouns(tokens: Tokens, classes: Ints, words: Ints) -> Bools:
    return (tokens.gaps[words + 1] == PLAIN) & (classes.take(words + 1, mode="clip") <= NAME)


def _are_repeated(tokens: Tokens, firsts: Ints, size: int) -> Bools:
    """Whether another of these ranges of words, in the same text, has the same terms."""
    if len(firsts) < 2:
        return np.zeros(len(firsts), bool)
    _, kind = distinct(tokens.in_text(tokens.keys(firsts, firsts + size), firsts))
    return np.bincount(kind)[kind] > 1
