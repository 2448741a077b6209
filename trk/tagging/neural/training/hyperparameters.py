"""How long to train and how hard to regularize, from the size of the corpus and of its tagset."""

from __future__ import annotations

from typing import NamedTuple

BATCH_WORDS, MIN_BATCH_WORDS = 1024, 32
# A smaller corpus gets this many steps all the same, in smaller batches.
MIN_STEPS = 1200
# Many tags take longer to learn, but the further epochs stop at this many words in all.
MIN_EPOCHS, MAX_EPOCHS, TAGS_AN_EPOCH, MAX_WORDS_SEEN = 10, 25, 5, 4_000_000
SMALL_CORPUS = 50_000


class Hyperparameters(NamedTuple):
    steps: int
    batch_words: int
    feature_dropout: float
    input_dropout: float
    hidden_dropout: float


def hyperparameters_for(words: int, tags: int) -> Hyperparameters:
    epochs = max(MIN_EPOCHS, min(tags // TAGS_AN_EPOCH, MAX_EPOCHS, MAX_WORDS_SEEN // words))
    steps = max(epochs * words // BATCH_WORDS, min(MIN_STEPS, 300 + words // 8))
    dropouts = (0.55, 0.3, 0.4) if words < SMALL_CORPUS else (0.45, 0.15, 0.2)
    return Hyperparameters(steps, max(epochs * words // steps, MIN_BATCH_WORDS), *dropouts)
