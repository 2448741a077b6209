"""How long to train and how hard to regularize, from the size of the corpus and of its tagset."""

from collections.abc import Sequence
from typing import NamedTuple

from trk.arrays import Floats

BATCH_WORDS, MIN_BATCH_WORDS = 1024, 32
# A smaller corpus gets this many steps all the same, in smaller batches.
MIN_STEPS = 1200
# Many tags take longer to learn, but the further epochs stop at this many words in all.
MIN_EPOCHS, MAX_EPOCHS, TAGS_AN_EPOCH, MAX_WORDS_SEEN = 10, 25, 5, 4_000_000
SMALL_CORPUS = 50_000
CONTINUED_EPOCHS, MIN_CONTINUED_STEPS = 10, 100


class Hyperparameters(NamedTuple):
    steps: int
    batch_words: int
    feature_dropout: float = 0.45
    input_dropout: float = 0.15
    hidden_dropout: float = 0.2
    context_dropout: float = 0.4
    width: int = 56
    units: int = 144
    vector_rate: float = 0.03
    network_rate: float = 0.003
    transition_rate: float = 0.15
    agreement_rate: float = 0.01
    prefilter_rate: float = 0.02
    # How often a key must occur to get a vector of its own, and to be stored with its usual tags.
    min_vector_count: int = 2
    min_key_count: int = 1
    min_pair_count: int = 1
    # Of how many layers, the first ones, the usual tags are features.
    described_layers: int = 3
    # How much each layer counts in the shared network. With none given, they count alike.
    layer_weights: Sequence[float] = ()
    # How often a word that is already tagged well is learned from all the same.
    easy_share: float = 0.1
    # Phases of training: the share of the steps, and how often each word's sentence is drawn.
    sampling: Sequence[tuple[float, Floats | None]] = ((1, None),)


def hyperparameters_for(words: int, tags: int) -> Hyperparameters:
    epochs = max(MIN_EPOCHS, min(tags // TAGS_AN_EPOCH, MAX_EPOCHS, MAX_WORDS_SEEN // words))
    steps = max(epochs * words // BATCH_WORDS, min(MIN_STEPS, 300 + words // 8))
    dropouts = (0.55, 0.3, 0.4) if words < SMALL_CORPUS else ()
    return Hyperparameters(steps, max(epochs * words // steps, MIN_BATCH_WORDS), *dropouts)


def hyperparameters_to_continue(words: int) -> Hyperparameters:
    """The network moves little, so that it keeps what the new data does not show."""
    steps = max(CONTINUED_EPOCHS * words // BATCH_WORDS, MIN_CONTINUED_STEPS)
    batch_words = max(CONTINUED_EPOCHS * words // steps, MIN_BATCH_WORDS)
    rates = {"network_rate": 0.0003, "transition_rate": 0.02, "prefilter_rate": 0.002}
    return Hyperparameters(steps, batch_words)._replace(**rates)  # type: ignore[arg-type]
