"""The class of each word, as far as phrases care: from a tagger, or else from its look."""

from __future__ import annotations

from enum import IntEnum
from functools import cache

import numpy as np

from trk.arrays import Bools, Ints, positions, segment_counts, sizes_of
from trk.errors import TrkError
from trk.formats.model import Model, PathLike
from trk.keyphrases.candidates.keys import term_keys
from trk.tagging.sentences import Sentences
from trk.tagging.tagger import Tagger
from trk.text.characters import DIGIT, STOP, UPPER
from trk.text.documents import Batch
from trk.text.languages import ENGLISH
from trk.text.treebank import tokenize


class WordClass(IntEnum):
    """Phrases are made of the classes up to UNTAGGED. The numbers are part of the model format."""

    NOUN, PLURAL, NAME, ADJECTIVE, PARTICIPLE, GERUND, UNTAGGED = range(7)
    NUMBER, VERB, DETERMINER, PREPOSITION, CONJUNCTION, OTHER = range(7, 13)
    MARK, EDGE = 13, 14  # no word: punctuation, and the end of a sentence


MAX_MISREAD_WORDS = 6
# By the start of a tag; the first match counts. This covers Universal, Penn, CLAWS and STTS tags.
_PREFIXES = [
    (WordClass.NUMBER, "NUM CD MC CARD"),
    (WordClass.OTHER, "NFP NEG JJR JJS"),
    (WordClass.NAME, "PROPN NNP NP NE"),
    (WordClass.PLURAL, "NNS NN2"),
    (WordClass.NOUN, "N FW"),
    (WordClass.ADJECTIVE, "ADJ JJ JB AFX"),
    (WordClass.PARTICIPLE, "VBN VVN"),
    (WordClass.GERUND, "VBG VVG"),
    (WordClass.VERB, "V AUX MD"),
    (WordClass.DETERMINER, "DET DT AT ART PRP$"),
    (WordClass.PREPOSITION, "ADP IN II TO APPR"),
    (WordClass.CONJUNCTION, "CC KON"),
]


def class_of_tag(tag: str) -> WordClass:
    matches = (
        cls for cls, prefixes in _PREFIXES if tag.upper().startswith(tuple(prefixes.split()))
    )
    return next(matches, WordClass.OTHER)


def classes_by_look(batch: Batch) -> Ints:
    """(words,) Anything but a stop word or a number may be part of a phrase."""
    first = batch.words.kinds[batch.words.starts]
    classes = np.where(first == DIGIT, WordClass.NUMBER, WordClass.UNTAGGED)
    inner_capital: Bools = first == UPPER
    inner_capital[batch.word_bounds[:-1][batch.word_counts > 0]] = False
    classes[inner_capital] = WordClass.NAME
    classes[batch.terms < 0] = WordClass.OTHER
    return classes


class Classifier:
    """The user's tagger serves every text. With none, English texts get the bundled one."""

    def __init__(self, model: Model | PathLike | None) -> None:
        self.tagger = None if model is None else Tagger(model)
        if self.tagger and min(_classes_of(tuple(self.tagger.tagset))) > WordClass.NAME:
            raise TrkError(
                f"{self.tagger.model.source} has no tag for nouns (NOUN, or N...); "
                "train a tagger on part-of-speech tags, such as UPOS"
            )

    def __call__(self, batch: Batch) -> Ints:
        """(words,)"""
        tagged = [bool(self.tagger) or lexicon.language == ENGLISH for lexicon in batch.lexicons]
        if not any(tagged):
            return classes_by_look(batch)
        classes = _with_missed_verbs(
            batch, _classes_by_tagger(batch, self.tagger or _english_tagger())
        )
        if all(tagged):
            return classes
        by_word = np.repeat(tagged, sizes_of(batch.word_bounds[batch.text_bounds]))
        return np.where(by_word, classes, classes_by_look(batch))


@cache
def _english_tagger() -> Tagger:
    return Tagger(tagset="xpos")  # it tells participles from other verbs


@cache
def _classes_of(tagset: tuple[str, ...]) -> Ints:
    return np.array([*map(class_of_tag, tagset)])


def _classes_by_tagger(batch: Batch, tagger: Tagger) -> Ints:
    """The class of the token in which each word starts."""
    tokens = tokenize(batch.words)
    bounds = np.concatenate([[0], tokens.starts.searchsorted(batch.starts), [len(tokens.starts)]])
    tags = tagger.tag_ids(Sentences(tokens.types, tokens.type_of, bounds))
    token_of = tokens.starts.searchsorted(batch.words.starts, "right") - 1
    classes = _classes_of(tuple(tagger.tagset))[tags[token_of]]
    # Taggers take "3D" and "5G" for numbers, and "the WHO" for a pronoun.
    kinds, words = batch.words.kinds, batch.words
    after_determiner = np.append(False, classes[:-1] == WordClass.DETERMINER) & (
        positions(batch.word_bounds) > 0
    )
    is_acronym = (kinds[words.starts] == DIGIT) | (after_determiner & (classes == WordClass.OTHER))
    classes[is_acronym & (kinds[words.ends - 1] == UPPER)] = WordClass.NOUN
    # "Other" and "such" are adjectives to a tagger, and "something" is a noun.
    classes[(batch.terms < 0) & (classes <= WordClass.UNTAGGED)] = WordClass.OTHER
    return classes


def _with_missed_verbs(batch: Batch, classes: Ints) -> Ints:
    """Taggers read "The pump leaks." as two nouns. But a short sentence needs its verb, so if it
    ends in two nouns that agree as subject and verb do, and the text has more of the first, the
    second is that verb.
    """
    bounds = batch.word_bounds
    verbless = segment_counts(classes == WordClass.VERB, bounds) == 0
    short = (batch.word_counts > 1) & (batch.word_counts <= MAX_MISREAD_WORDS)
    closed = batch.words.kinds[batch.ends - 1] == STOP
    lasts = bounds[1:][verbless & short & closed] - 1
    pairs = np.sort([classes[lasts - 1], classes[lasts]], axis=0)
    lasts = lasts[(pairs[0] == WordClass.NOUN) & (pairs[1] == WordClass.PLURAL)]
    if len(lasts):
        _, term, counts = np.unique(
            batch.shared(term_keys), return_inverse=True, return_counts=True
        )
        classes[lasts[counts[term[lasts - 1]] > counts[term[lasts]]]] = WordClass.VERB
    return classes
