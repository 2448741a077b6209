"""Fits the learned weighting to documents and their references."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

import numpy as np

from trk.arrays import Arrays
from trk.errors import TrkError
from trk.learning import Example, Progress
from trk.scorer import Lesson, fit_scorer
from trk.summaries.credit import sentence_credit
from trk.summaries.grades import NOT_PROSE, Grader
from trk.summaries.learned import sentence_evidence
from trk.text.documents import Batch
from trk.text.vocabulary import Vocabulary

# With rarer stems, the scorer learns the topics of its training news by heart.
STEM_SHARE = 0.02


def fit_summaries(
    examples: Sequence[Example], epochs: int, seed: int, progress: Progress
) -> Arrays:
    """Each example's document is alone in its batch."""
    random = np.random.default_rng(seed)
    vocabulary = Vocabulary.common([(e.document.batch, e.source) for e in examples], STEM_SHARE)
    lessons = []
    for document, references, source in examples:
        batch, grader = document.batch, Grader(document.batch)
        prose = np.flatnonzero([grader(unit) != NOT_PROSE for unit in range(len(batch))])
        credit = sentence_credit(document, references)[prose]
        if len(credit) > 1 and credit.any():
            evidence = sentence_evidence(_with_paragraphs(batch, random), vocabulary)
            lessons.append(Lesson(evidence.take(prose), credit, source))
    if not lessons:
        raise TrkError(
            "nothing to learn from: no text has two sentences and words of its references"
        )
    arrays = fit_scorer(lessons, 2 * vocabulary.size, epochs, seed, progress)
    return arrays | vocabulary.arrays()


def _with_paragraphs(batch: Batch, random: np.random.Generator) -> Batch:
    """Half of the texts that lost their paragraphs get random ones, for users' texts have them."""
    if batch.opens_block[1:].any() or random.random() < 0.5:
        return batch
    batch = copy(batch)
    batch.opens_block = np.append(True, random.random(len(batch) - 1) < random.uniform(0.2, 1))
    return batch
