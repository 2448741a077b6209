"""A fitted network made ready, and the inputs that it makes of some sentences."""

from functools import cached_property

import numpy as np

from trk.arrays import Arrays, Ints
from trk.tagging.neural import network
from trk.tagging.neural.contexts import own_contexts, pair_keys
from trk.tagging.neural.features import Spellings
from trk.tagging.neural.hash_table import HashTable
from trk.tagging.sentences import Sentences

# A neighbour's scores already reflect this word, so at full strength an edge counts it twice.
TRANSITION_POWER = 0.65


class Fitted:
    """The tables are built when they are first used: a further layer may never need them."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        transitions = np.exp(TRANSITION_POWER * arrays["transitions"].astype(np.float64))
        self.transitions = transitions.reshape(2, -1, transitions.shape[1])

    @cached_property
    def features(self) -> HashTable:
        return HashTable("feature", self.arrays)

    @cached_property
    def pairs(self) -> HashTable:
        return HashTable("pair", self.arrays)


class Embedded:
    """What the layers of one model share, for some sentences."""

    def __init__(self, sentences: Sentences, fitted: Fitted) -> None:
        self.fitted, self.spellings = fitted, Spellings(sentences.types)
        self.vectors = network.embed(fitted.arrays, fitted.features[self.spellings.keys()])
        outside = len(sentences.types)
        self.line, self.places = network.padded(sentences.type_of, sentences.bounds, outside)
        count = len(fitted.arrays["context"])
        self.own_contexts = own_contexts(sentences, self.spellings.initials, count)
        self._units: Ints | None = None
        self._row_of = np.full(len(sentences), -1)

    def hidden_units(self, words: Ints) -> Ints:
        """Those of a word are worked out once, however many layers ask for them."""
        new = words[self._row_of[words] < 0]
        units = network.hidden_units(self.fitted.arrays, self.vectors, *self.inputs(new))
        if self._units is None:
            self._row_of[new], self._units = np.arange(len(new)), units
            return units
        self._row_of[new] = len(self._units) + np.arange(len(new))
        self._units = np.concatenate([self._units, units])
        return self._units.take(self._row_of[words], axis=0)

    def inputs(self, words: Ints) -> tuple[Ints, Ints]:
        """The windows of some words (words, 5), and their contexts (kinds, words)."""
        places = self.places[words]
        pairs = self.fitted.pairs[pair_keys(self.spellings.lower, self.line, places)]
        contexts = np.vstack([self.own_contexts[:, words], pairs])
        return self.line[places[:, None] + network.WINDOW], contexts
