"""NLTK's taggers, and rustling's."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from trk_peers.tools import tool

Words = list[list[str]]
# Each sentence has its `words` and their `tags`.
Tagged = Sequence[Any]


def fit_tnt(sentences: Tagged) -> Any:
    tagger = tool("nltk.tag", "nltk").TnT(C=True)
    tagger.train(_pairs(sentences))
    return tagger


def tnt(sentences: Words, tagger: Any) -> Words:
    """NLTK's TnT: a trigram Markov model, with suffixes for unknown words."""
    return _tags(sentences, tagger)


def fit_brill(sentences: Tagged, *, rules: int = 300) -> Any:
    nltk, pairs = tool("nltk.tag", "nltk"), _pairs(sentences)
    counts = Counter(word for sentence in sentences for word in sentence.words)
    # New words behave like rare ones, so only those teach the guesser.
    rare = [[pair for sentence in pairs for pair in sentence if counts[pair[0]] <= 3]]
    rare = rare if rare[0] else pairs
    guesser = nltk.DefaultTagger(Counter(tag for _, tag in rare[0]).most_common(1)[0][0])
    for length in (1, 2, 3):
        guesser = nltk.AffixTagger(rare, None, -length, 1, guesser, cutoff=1)
    capitalized = Counter(tag for word, tag in rare[0] if word[0].isupper())
    if capitalized:
        guesser = nltk.RegexpTagger([("[A-Z]", capitalized.most_common(1)[0][0])], guesser)
    lexicon = nltk.UnigramTagger(pairs, backoff=guesser)
    trainer = nltk.BrillTaggerTrainer(lexicon, nltk.brill.fntbl37(), deterministic=True)
    return trainer.train(pairs, max_rules=rules)


def brill(sentences: Words, tagger: Any) -> Words:
    """NLTK's Brill tagger, with the rule templates of fnTBL."""
    return _tags(sentences, tagger)


def fit_perceptron(sentences: Tagged, seed: int) -> Any:
    tagger = tool("nltk.tag", "nltk").PerceptronTagger(load=False)
    random.seed(seed)  # NLTK shuffles with the global generator
    tagger.train(_pairs(sentences))
    return tagger


def perceptron(sentences: Words, tagger: Any) -> Words:
    """NLTK's averaged perceptron."""
    return _tags(sentences, tagger)


def fit_rustling(sentences: Tagged, seed: int) -> Any:
    tagger = tool("rustling.perceptron_pos_tagger", "rustling").AveragedPerceptron(random_seed=seed)
    tagger.fit([item.words for item in sentences], [item.tags for item in sentences])
    return tagger


def rustling(sentences: Words, tagger: Any) -> Words:
    """rustling's averaged perceptron, written in Rust."""
    tags: Words = tagger.predict(sentences)
    return tags


def _pairs(sentences: Tagged) -> list[list[tuple[str, str]]]:
    return [[*zip(sentence.words, sentence.tags, strict=True)] for sentence in sentences]


def _tags(sentences: Words, tagger: Any) -> Words:
    return [[tag for _, tag in tagger.tag(words)] for words in sentences]
