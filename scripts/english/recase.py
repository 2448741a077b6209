"""Rewrites text in another letter case. The words keep the labels that they had."""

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

    body = sentence[:-1] if sentence[-1].form == "." else sentence
    words = [word for word in body if is_kept(word)] or sentence
    words[-1] = words[-1]._replace(space_after=True)
    return [capitalized(word, place == 0) for place, word in enumerate(words)]
