"""The class of each word, as far as phrases care: by a tagger, a bundled model, or its look."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from trk.arrays import Floats, Ints, sizes_of
from trk.errors import TrkError
from trk.formats.model import Model, PathLike
from trk.keyphrases.candidates.classifier import UNIT, classifier_for, probabilities
from trk.keyphrases.candidates.tokens import EDGE, PLAIN, Tokens
from trk.text.characters import CLOSING, DIGIT, LOWER, STOP, UPPER
from trk.text.languages import ENGLISH

if TYPE_CHECKING:
    from trk.tagging.tagger import Tagger

# Phrases are made of the classes up to UNTAGGED. The numbers are part of the model format.
NOUN, PLURAL, NAME, ADJECTIVE, PARTICIPLE, GERUND, UNTAGGED = range(7)
NUMBER, VERB, DETERMINER, PREPOSITION, CONJUNCTION, OTHER = range(7, 13)
MARK, BOUNDARY = 13, 14  # no word: punctuation, and the end of a sentence
CLASSES = 15

MAX_MISREAD_WORDS = 6
MAX_VERB_ODDS = 4  # the log odds against a verb that a sentence with none may overrule
ENGLISH_VERB = 7  # its label in the English model
# By the start of a tag; the first match counts. This covers Universal, Penn, CLAWS and STTS tags.
_PREFIXES = [
    (NUMBER, "NUM CD MC CARD"),
    (OTHER, "NFP NEG JJR JJS"),
    (NAME, "PROPN NNP NP NE"),
    (PLURAL, "NNS NN2"),
    (NOUN, "N FW"),
    (ADJECTIVE, "ADJ JJ JB AFX"),
    (PARTICIPLE, "VBN VVN"),
    (GERUND, "VBG VVG"),
    (VERB, "V AUX MD"),
    (DETERMINER, "DET DT AT ART PRP$"),
    (PREPOSITION, "ADP IN II TO APPR"),
    (CONJUNCTION, "CC KON"),
]


class WordClasses(NamedTuple):
    """`classes` is (words,). A model that learned from few sentences also gives `chances`,
    (2, words): that a word may be in a noun phrase, and that it may head one.
    """

    classes: Ints
    chances: Floats | None = None


def class_of_tag(tag: str) -> int:
    matches = (
        cls for cls, prefixes in _PREFIXES if tag.upper().startswith(tuple(prefixes.split()))
    )
    return next(matches, OTHER)


def load_tagger(model: Model | PathLike) -> Tagger:
    from trk.tagging.tagger import Tagger

    tagger = Tagger(model)
    if min(_classes_of(tuple(tagger.tagset))) > NAME:
        raise TrkError(
            f"{tagger.model.source} has no tag for nouns (NOUN, or N...); "
            "train a tagger on part-of-speech tags, such as UPOS"
        )
    return tagger


def classify(tokens: Tokens, tagger: Tagger | None = None) -> WordClasses:
    """In Korean, this also cuts the particles off the `tokens`."""
    chances = scores = None
    if tagger is not None:
        classes = classes_by_tagger(tokens, tagger)
    elif (classifier := classifier_for(tokens.language)) is None:
        return classes_by_look(tokens)
    elif tokens.is_long and tokens.language == ENGLISH:
        classes = classifier.classes.take(classifier.quick_labels(tokens))
    else:
        scores = classifier.scores(tokens)
        labels = scores.argmax(axis=1)
        classes = classifier.classes.take(labels)
        if tokens.language != ENGLISH:
            by_label, fits = probabilities(scores), classifier.classes <= NUMBER
            chances = np.array(
                [(by_label * each).sum(axis=1) for each in (fits, classifier.salience)]
            )
            if classifier.endings.any():
                letters = tokens.words.ends - tokens.words.starts
                tokens.cut_endings(np.minimum(classifier.endings[labels], letters - 1))
    _mend_acronyms(tokens, classes)
    if tokens.language == ENGLISH:
        _mend_participles(tokens, classes)
        _mend_verbless_sentences(tokens, classes, scores)
    return WordClasses(classes, chances)


def classes_by_look(tokens: Tokens) -> WordClasses:
    """Anything but a stop word or a number may be part of a phrase."""
    classes = np.where(tokens.initials == DIGIT, NUMBER, UNTAGGED)
    classes[tokens.capitals & (tokens.gaps[:-1] != EDGE)] = NAME
    classes[tokens.terms < 0] = OTHER
    return WordClasses(classes)


def classes_by_tagger(tokens: Tokens, tagger: Tagger) -> Ints:
    """The class of the tagger's token in which each word starts."""
    from trk.tagging.sentences import Sentences
    from trk.text.treebank import tokenize

    pieces = tokenize(tokens.words)
    bounds = np.concatenate(
        [[0], pieces.starts.searchsorted(tokens.batch.starts), [len(pieces.starts)]]
    )
    tags = tagger.tag_ids(Sentences(pieces.types, pieces.type_of, bounds))
    piece_of = pieces.starts.searchsorted(tokens.words.starts, "right") - 1
    return _classes_of(tuple(tagger.tagset))[tags[piece_of]]


@cache
def _classes_of(tagset: tuple[str, ...]) -> Ints:
    return np.array([*map(class_of_tag, tagset)])


def _mend_acronyms(tokens: Tokens, classes: Ints) -> None:
    """Taggers take "3D" and "5G" for numbers, and "the WHO" for a pronoun."""
    odd = ((tokens.finals == UPPER) & (classes > UNTAGGED)).nonzero()[0]
    if len(odd):
        after_determiner = (classes[odd - 1] == DETERMINER) & (tokens.gaps[odd] == PLAIN)
        is_acronym = (tokens.initials[odd] == DIGIT) | (after_determiner & (classes[odd] == OTHER))
        classes[odd[is_acronym]] = NOUN


def _mend_participles(tokens: Tokens, classes: Ints) -> None:
    """After a name, as in "the Federal Reserve held rates", a participle is really its verb."""
    odd = ((classes[1:] == PARTICIPLE) & (classes[:-1] == NAME)).nonzero()[0] + 1
    if len(odd):
        are_plain = (tokens.finals[odd - 1] == LOWER) & (tokens.initials[odd] == LOWER)
        classes[odd[are_plain & (tokens.gaps[odd] == PLAIN)]] = VERB


def _mend_verbless_sentences(tokens: Tokens, classes: Ints, scores: Ints | None) -> None:
    """Taggers take the reply "Fine." for a name, and "The pump leaks." for two nouns. But a
    sentence needs its verb. That is a word after a name, if it could be a verb by the classifier's
    `scores`. Or a short sentence ends in two nouns that agree as subject and verb do, and the text
    has more of the first.
    """
    bounds, words = tokens.sentence_bounds, tokens.words
    is_odd = ~np.logical_or.reduceat(classes == VERB, bounds[:-1])
    if tokens.is_long:  # a misread verb or two will not change what wins, but many replies might
        is_odd &= sizes_of(bounds) == 1
    odd = is_odd.nonzero()[0]
    odd = odd[words.kinds[words.ends[bounds[odd + 1] - 1]] == STOP]
    for first, end in zip(bounds[odd].tolist(), bounds[odd + 1].tolist(), strict=True):
        own, text = classes[first:end].tolist(), tokens.text_of[first]
        if own == [NAME] and tokens.bounds[text + 1] - tokens.bounds[text] > 1:
            classes[first] = OTHER
        elif own == [OTHER, PLURAL] and tokens.terms[first] < 0:  # "It hums."
            classes[end - 1] = VERB
        elif scores is not None and (verb := _verb_after_name(tokens, classes, scores, first, end)):
            classes[verb] = VERB
        elif len(own) <= MAX_MISREAD_WORDS and sorted(own[-2:]) == [NOUN, PLURAL]:
            subject, other = tokens.term_counts[tokens.term_ids[end - 2 : end]]
            if subject > other and tokens.gaps[end - 1] == PLAIN:
                classes[end - 1] = VERB


def _verb_after_name(
    tokens: Tokens, classes: Ints, scores: Ints, first: int, end: int
) -> int | None:
    """The "cut" of "The Bank of Japan cut rates."."""
    for word in range(first + 1, end):
        follows_name = classes[word - 1] == NAME or tokens.finals[word - 1] in (UPPER, DIGIT)
        follows_name &= tokens.gaps[word] in (PLAIN, CLOSING)
        may_be = follows_name and tokens.initials[word] == LOWER
        if may_be and UNIT * (scores[word].max() - scores[word, ENGLISH_VERB]) < MAX_VERB_ODDS:
            return word
    return None
