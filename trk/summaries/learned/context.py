"""The features that the second edition added: a sentence against its paragraph and its document."""

from itertools import pairwise

import numpy as np

from trk.arrays import (
    Array,
    Floats,
    segment_ids,
    segment_sum,
    sizes_of,
)
from trk.text.documents import Batch
from trk.text.term_matrix import SENTENCE_BITS, TermMatrix

# Added to a sentence's length, or one lucky word would make the shortest ones stand out.
EXTRA_WORDS = 4
_CELL_BITS = SENTENCE_BITS + 2
_MIXER = 0x2545F4914F6CDD1D


def paragraph_features(batch: Batch) -> list[Array]:
    bounds = np.concatenate([batch.opens_block.nonzero()[0], batch.bounds[-1:]])
    paragraph = segment_ids(bounds)
    place = np.arange(len(batch)) - bounds[paragraph]
    size = sizes_of(bounds)[paragraph]
    before = paragraph - paragraph[batch.text_bounds[batch.text_of]]
    return [place == 0, place == size - 1, *np.log1p([place, size, before])]


def neighbour_features(batch: Batch, features: list[Array]) -> Floats:
    """The same features of the sentence before and the one after, or 0 where the text has none."""
    own = np.array(features)
    both = np.zeros((2, *own.shape))
    same_text = batch.text_of[1:] == batch.text_of[:-1]
    both[0, :, 1:], both[1, :, :-1] = own[:, :-1] * same_text, own[:, 1:] * same_text
    return both.reshape(2 * len(own), -1)


def document_features(batch: Batch, features: list[Array]) -> Floats:
    """For each feature its document's mean; then how many deviations the sentence is from each."""
    filled = batch.sizes.nonzero()[0]  # the documents that have a sentence
    values, starts, sizes = np.array(features), batch.bounds[filled], batch.sizes[filled]

    def mean(rows: Floats) -> Floats:
        return (np.add.reduceat(rows, starts, axis=1) / sizes).repeat(sizes, axis=1)

    means = mean(values)
    values -= means
    return np.concatenate([means, values / (np.sqrt(mean(values * values)) + 0.01)])


def consensus_features(batch: Batch, rarities: Floats) -> Floats:
    """How much the document uses the sentence's terms. `rarities` are those of the columns."""
    matrix = batch.shared(TermMatrix)
    others = (matrix.frequencies - 1) / matrix.sizes
    by_term = others, np.sqrt(others), rarities, rarities * np.log(matrix.frequencies)
    totals = [segment_sum(matrix.sentences, each[matrix.columns], len(batch)) for each in by_term]
    return np.array(totals) / (batch.word_counts + EXTRA_WORDS)


def pair_features(batch: Batch) -> Floats:
    """How often the document repeats its word pairs that hold 0, 1 and 2 terms: (3, sentences)."""
    terms, is_term = batch.terms, (batch.terms > 0).view(np.int8)
    # A sentence's last word is paired with nothing.
    last = batch.word_bounds[1:][batch.word_counts > 0] - 1
    keys, kinds = terms * _MIXER, is_term.copy()
    keys[:-1] += terms[1:]
    kinds[:-1] += is_term[1:]
    keys[last], kinds[last] = terms[last] * _MIXER, is_term[last]
    # One integer holds a hash of the pair above its cell in the result, so that a plain sort
    # brings equal pairs together.
    keys *= _MIXER
    keys &= -1 << _CELL_BITS
    keys += np.arange(0, 3 * len(batch), 3).repeat(batch.word_counts)
    keys += kinds
    bounds = batch.word_bounds[batch.bounds]
    for start, end in pairwise(bounds.tolist()):
        keys[start:end].sort()
    hashes, is_repeat = keys >> _CELL_BITS, np.zeros(len(keys) + 1, bool)
    np.equal(hashes[1:], hashes[:-1], out=is_repeat[1:-1])
    is_repeat[bounds] = False
    repeated = (is_repeat[1:] | is_repeat[:-1]).nonzero()[0]
    counts = sizes_of(np.concatenate([(~is_repeat[repeated]).nonzero()[0], [len(repeated)]]))
    cells = keys[repeated] & (1 << _CELL_BITS) - 1
    totals = segment_sum(cells, np.log(counts).repeat(counts), 3 * len(batch))
    return totals.reshape(-1, 3).T / (batch.word_counts + EXTRA_WORDS)
