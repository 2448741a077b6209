"""Rewrites text in another letter case. The words keep their labels."""

from __future__ import annotations

from random import Random

from treebank import Paragraph, Sentence, Word

MAX_HEADLINE_WORDS = 18
MINOR_TAGS = ("DET", "ADP", "CCONJ", "PART", "SCONJ")


def lower_case(paragraph: Paragraph) -> Paragraph:
    return [[word._replace(form=word.form.lower()) for word in s] for s in paragraph]


def upper_case(paragraph: Paragraph) -> Paragraph:
    return [[word._replace(form=word.form.upper()) for word in s] for s in paragraph]


def headline(sentence: Sentence, random: Random) -> Sentence:
    """The sentence in title case with no full stop, and often without its articles."""
    keeps_articles, keeps_minor_words_small = random.random() < 0.4, random.random() < 0.5

    def is_kept(word: Word) -> bool:
        return keeps_articles or "PronType=Art" not in word.feats

    def capitalized(word: Word, is_first: bool) -> Word:
        is_minor = word.upos in MINOR_TAGS and len(word.form) < 4 and not is_first
        if word.is_clitic or (is_minor and keeps_minor_words_small):
            return word
        return word._replace(form=word.form[0].upper() + word.form[1:])

    words = [word for word in without_stop(sentence) if is_kept(word)] or sentence
    return [capitalized(word, place == 0) for place, word in enumerate(words)]


def headlines(paragraph: Paragraph, random: Random) -> list[Paragraph]:
    """Each short sentence as a headline that stands alone. The others stay as they are."""
    return [[headline(s, random) if len(s) <= MAX_HEADLINE_WORDS else s] for s in paragraph]


def without_stop(sentence: Sentence) -> Sentence:
    if len(sentence) == 1 or sentence[-1].form != ".":
        return sentence
    return [*sentence[:-2], sentence[-2]._replace(space_after=True)]
