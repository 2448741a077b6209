"""Fits the learned weighting to documents and their references."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from trk.arrays import Arrays
from trk.errors import TrkError
from trk.learning import Example, Progress
from trk.scoring.fitting import Lesson, fit_scorer
from trk.summaries.credit import sentence_credit
from trk.summaries.grades import NOT_PROSE, Grader
from trk.summaries.learned import sentence_evidence
from trk.text.vocabulary import Vocabulary
from trk.text.words import count_words

# With rarer stems, the scorer learns the topics of its training news by heart.
STEM_SHARE = 0.02
# Extracts are wordier than the summaries that people write.
BUDGET_A_REFERENCE_WORD = 1.3
# The opening sentences need no context, so another has to be clearly better to replace one.
OPENING_BONUS = 0.25


def fit_summaries(
    examples: Sequence[Example], epochs: int, seed: int, progress: Progress
) -> Arrays:
    """Each example's document is alone in its batch."""
    vocabulary = Vocabulary.common([(e.document.batch, e.source) for e in examples], STEM_SHARE)
    lessons = []
    for document, references, source in examples:
        batch, grader = document.batch, Grader(document.batch)
        prose = np.flatnonzero([grader(unit) != NOT_PROSE for unit in range(len(batch))])
        credit = sentence_credit(document, references)[prose]
        if len(credit) > 1 and credit.any():
            evidence = sentence_evidence(batch, vocabulary)
            budget = BUDGET_A_REFERENCE_WORD * (np.mean([*map(count_words, references)]) + 1)
            costs = batch.word_counts[prose] / budget
            credit *= 1 + OPENING_BONUS * (costs.cumsum() - costs < 1)
            lessons.append(Lesson(evidence.take(prose), credit, costs, source))
    if not lessons:
        raise TrkError(
            "nothing to learn from: no text has two sentences and words of its references"
        )
    arrays = fit_scorer(lessons, 2 * vocabulary.size, epochs, seed, progress).arrays()
    return arrays | vocabulary.arrays()
