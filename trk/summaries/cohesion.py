"""Tells running text from a collection in no order, such as reviews or search results."""

import numpy as np

from trk.arrays import Bools, Floats, safe_divide, segment_counts, segment_sum, sizes_of
from trk.text.documents import Batch
from trk.text.term_matrix import TermMatrix

# This many merged texts are a collection, if they are short.
MIN_ITEMS, MAX_ITEM_WORDS = 5, 200
# In running text, the sentences on both sides of a paragraph break share terms at least this much
# more often than chance has it. It shows only where chance would give enough shared terms.
MIN_COHESION, MIN_BY_CHANCE = 1.2, 15


def follows(batch: Batch) -> Bools:
    """Whether the sentence before has the term too, for each entry of the term matrix."""
    matrix = batch.shared(TermMatrix)
    found = np.diff(matrix.sentences, prepend=0) == 1
    found[matrix.column_bounds[:-1]] = False
    return found


def shared_by_chance(batch: Batch) -> Floats:
    """How many terms neighbours would share in all, if the sentences were shuffled: (documents,)"""
    matrix = batch.shared(TermMatrix)
    pairs = matrix.frequencies * (matrix.frequencies - 1)
    return segment_sum(matrix.documents, pairs / matrix.sizes, len(batch.bounds) - 1)


def unordered(batch: Batch) -> Bools:
    """Whether each document's paragraphs or texts have nothing to do with their neighbours."""
    matrix, texts = batch.shared(TermMatrix), len(batch.texts)
    if len(batch.bounds) == 2 and texts >= MIN_ITEMS:
        return batch.word_bounds[-1:] <= MAX_ITEM_WORDS * texts
    breaks = safe_divide(segment_counts(batch.opens_block, batch.bounds), sizes_of(batch.bounds))
    by_chance = batch.shared(shared_by_chance) * breaks
    across = matrix.sentences[batch.shared(follows)]
    across = np.sort(across[batch.opens_block[across]])
    found = sizes_of(across.searchsorted(batch.bounds))
    # The turns of a conversation answer each other, whatever their words.
    spoken = [bool(text.speakers or text.times) for text in batch.texts]
    is_written = ~np.array(spoken if len(found) == texts else [any(spoken)], bool)
    return is_written & (by_chance >= MIN_BY_CHANCE) & (found < MIN_COHESION * by_chance)
