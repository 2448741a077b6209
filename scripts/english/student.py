"""Trains the bundled model on the treebank and on the text that the teacher labelled.

python student.py TRAIN.conllu DEV.conllu LABELLED_FOLDER WORDNET MODEL.trk
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from lemmas import WordNet, fit_lemmas
from recase import headlines, lower_case, upper_case
from treebank import Paragraph, as_conllu, read_conllu

from trk.formats.corpora.datasets import Dataset
from trk.formats.corpora.fingerprints import fingerprints
from trk.formats.corpora.tagged import TaggedSentence, parse_tagged
from trk.formats.model import Model
from trk.tagging.layers import LEMMA, TOKENS, layer_model, with_layer
from trk.tagging.training import train_tagger

WORDS = {
    "steps": 15_000,
    "batch_words": 2048,
    # More units are a little more accurate, and slower.
    "units": 192,
    "network_rate": 0.004,
    "feature_dropout": 0.38,
    "input_dropout": 0.07,
    "hidden_dropout": 0.07,
    "layer_weights": (1, 1, 0.5),
    "easy_share": 0.2,
    # Pruning halves the file, and costs no accuracy.
    "min_vector_count": 15,
    "min_key_count": 2,
    "min_pair_count": 3,
    "described_layers": 2,
}
SEGMENTER = {
    "steps": 12_000,
    "width": 48,
    "units": 128,
    "feature_dropout": 0.35,
    "input_dropout": 0.1,
    "hidden_dropout": 0.1,
    "min_vector_count": 30,
    "min_key_count": 3,
    "min_pair_count": 3,
}
# The share of the steps in each phase of training, and the treebank's share of the words in it.
PHASES = ((0.8, 0.1), (0.2, 0.25))
# Reviews are the nearest to the web text that people most often bring, and the scarcest.
GENRE_WEIGHTS = {"reviews": 3}
# The segmenter learns from this share of the paragraphs of the genres that are running text.
SEGMENTED = {"reviews": 1, "wikipedia": 0.6, "stories": 0.3, "plots": 0.5, "abstracts": 0.4}


class Part(NamedTuple):
    paragraph: Paragraph
    is_gold: bool
    weight: float


def gold_parts(treebank: list[Paragraph], random: Random) -> Iterator[Part]:
    """Copies follow their original, so that cross-validation keeps them in its fold."""
    for paragraph in treebank:
        yield Part(paragraph, True, 2)
        if random.random() < 0.5:
            yield Part(lower_case(paragraph), True, 1)
        if random.random() < 0.25:
            yield Part(upper_case(paragraph), True, 1)
        if random.random() < 0.2:
            yield from (Part(own, True, 1) for own in headlines(paragraph, random))


def labelled_parts(paragraphs: Iterable[Paragraph], genre: str, random: Random) -> Iterator[Part]:
    """There is enough of this text to recase some of it in place."""
    for paragraph in paragraphs:
        draw = random.random()
        if draw < 0.12:
            versions = [lower_case(paragraph)]
        elif draw < 0.18:
            versions = [upper_case(paragraph)]
        else:
            versions = headlines(paragraph, random) if draw < 0.28 else [paragraph]
        yield from (Part(own, False, GENRE_WEIGHTS.get(genre, 1)) for own in versions)


def mixed(gold: list[Paragraph], genres: dict[str, list[Paragraph]]) -> list[Part]:
    """Each source stays in one piece, so that a fold of the trainer is as new as a user's text."""
    random = Random(0)
    parts = list(gold_parts(gold, random))
    for genre, paragraphs in genres.items():
        parts += labelled_parts(paragraphs, genre, random)
    return parts


def as_sentences(paragraphs: Iterable[Paragraph]) -> list[TaggedSentence]:
    return parse_tagged(as_conllu(paragraphs), "text.conllu")


def sampling(parts: list[Part]) -> list[tuple[float, np.ndarray]]:
    """For each phase, how often each word is drawn in a pass."""
    sizes = [sum(map(len, part.paragraph)) for part in parts]
    weights = np.repeat([part.weight for part in parts], sizes)
    is_gold = np.repeat([part.is_gold for part in parts], sizes)
    gold, labelled = (weights * own / (weights * own).mean() for own in (is_gold, ~is_gold))
    return [(steps, share * gold + (1 - share) * labelled) for steps, share in PHASES]


def train_tags(parts: list[Part], dev: list[TaggedSentence]) -> Model:
    return train_tagger(
        as_sentences(part.paragraph for part in parts),
        layers="upos,xpos,feats",
        dev=dev,
        language="en",
        hyperparameters={"words": WORDS | {"sampling": sampling(parts)}},
    )


def train_segmenter(gold: list[Paragraph], genres: dict[str, list[Paragraph]]) -> Model:
    random = Random(0)
    some = {
        name: [paragraph for paragraph in genres[name] if random.random() < share]
        for name, share in SEGMENTED.items()
    }
    sentences = as_sentences(part.paragraph for part in mixed(gold, some))
    settings = {"words": {"steps": 1}, TOKENS: SEGMENTER}
    model = train_tagger(sentences, layers=TOKENS, dev=(), language="en", hyperparameters=settings)
    return layer_model(model, TOKENS)


def main(train: Path, dev: Path, folder: Path, wordnet: Path, output: Path) -> None:
    # Millions of words stay alive to the end, and the collector would visit them again and again.
    gc.disable()
    gold = read_conllu(train)
    genres = {path.stem: read_conllu(path) for path in sorted(folder.glob("*.conllu"))}
    model = train_tags(mixed(gold, genres), as_sentences(read_conllu(dev)))
    lemmas = fit_lemmas(gold, chain.from_iterable(genres.values()), WordNet(wordnet))
    model = with_layer(model, LEMMA, model._replace(about={}, arrays=lemmas))
    model = with_layer(model, TOKENS, train_segmenter(gold, genres))
    data = ["ewt", *(f"model-labelled {name}" for name in genres)]
    seen = fingerprints([Dataset("ewt", "tag", as_sentences(gold))])
    model._replace(about=model.about | {"data": data, "seen": seen}).save(output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
