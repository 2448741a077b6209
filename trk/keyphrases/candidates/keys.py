"""Numbers that tell a term in one text of a batch from the same term in another."""

from __future__ import annotations

import numpy as np

from trk.arrays import Ints, segment_ids
from trk.text.documents import Batch

MIXER = np.int64(0x5851F42D4C957F2D)


def term_keys(batch: Batch) -> Ints:
    """A hash of each word's term and text: (words,)."""
    return batch.terms * MIXER + segment_ids(batch.word_bounds[batch.text_bounds])
