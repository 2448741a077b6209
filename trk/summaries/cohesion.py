"""Tells running text from a collection in no order, such as reviews or search results."""

import numpy as np

from trk.arrays import Bools, segment_counts, segment_sum, sizes_of
from trk.text.documents import Batch
from trk.text.term_matrix import TermMatrix

# This many merged texts are a collection, if they are short.
MIN_TEXTS, MAX_TEXT_WORDS = 5, 200
# In running text, neighbouring paragraphs share terms about three times as often as chance has it.
# With few paragraphs, the figure is too noisy to go by.
MIN_COHESION, MIN_PARAGRAPHS = 1.35, 50
# No writer puts one term in this share of so many sentences, but a search for it does.
SEARCHED_SHARE = 0.6


def unordered(batch: Batch) -> Bools:
    """Whether its paragraphs, or texts, have nothing to do with their neighbours: (documents,)."""
    texts, documents = len(batch.texts), len(batch.bounds) - 1
    if documents == 1 and MIN_TEXTS <= texts >= batch.word_bounds[-1] / MAX_TEXT_WORDS:
        return np.array([True])
    if len(batch) < MIN_PARAGRAPHS:
        return np.zeros(documents, bool)
    paragraphs = segment_counts(batch.opens_block, batch.bounds)
    possible = paragraphs >= MIN_PARAGRAPHS
    if not possible.any():
        return possible
    # Turns and subtitles follow each other, whatever their words.
    has_order = np.array([bool(t.speakers or t.times) for t in batch.texts])
    possible &= segment_counts(has_order[batch.text_of], batch.bounds) < sizes_of(batch.bounds)

    matrix = batch.shared(TermMatrix)
    steps = np.diff(batch.opens_block.cumsum()[matrix.sentences], prepend=0)
    steps[matrix.column_bounds[:-1]] = -1  # a term's first paragraph
    holding = segment_counts(steps != 0, matrix.column_bounds)
    # Each term has one vote, however common it is.
    adjacent = segment_counts(steps == 1, matrix.column_bounds) / holding
    by_chance = (holding - 1) / paragraphs[matrix.documents]
    surplus = segment_sum(matrix.documents, adjacent - MIN_COHESION * by_chance, documents)
    is_searched = np.zeros(documents, bool)
    is_searched[matrix.documents[matrix.frequencies >= SEARCHED_SHARE * matrix.sizes]] = True
    is_searched &= sizes_of(batch.bounds) < 2 * paragraphs  # results are a sentence or so each
    return possible & (is_searched | (surplus < 0))
