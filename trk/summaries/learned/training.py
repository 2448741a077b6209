"""Fits the learned weighting to documents and their references."""

from collections.abc import Sequence

import numpy as np

from trk.arrays import Arrays
from trk.errors import TrkError
from trk.learning import Example, Progress
from trk.nn.ranker_training import TrainingExample, fit_ranker
from trk.summaries.learned.features import sentence_inputs
from trk.summaries.learned.targets import sentence_targets
from trk.summaries.selection.sentence_filter import NOT_PROSE, SentenceFilter
from trk.text.documents import Batch, Document, Text
from trk.text.vocabulary import Vocabulary
from trk.text.words import count_words

# With rarer stems, the ranker learns the topics of its training news by heart.
STEM_SHARE = 0.02
# Extracts are wordier than the summaries that people write.
BUDGET_A_REFERENCE_WORD = 1.3
# The opening sentences need no context, so another has to be clearly better to replace one.
OPENING_BONUS = 0.25
# Some long documents are also shown shuffled, to teach heaps of reviews or search results.
# A shorter one has too few neighbours to show whether it is in order.
HEAP_SHARE, MIN_HEAP_SENTENCES = 0.5, 80


def fit_summaries(
    examples: Sequence[Example], epochs: int, seed: int, progress: Progress
) -> Arrays:
    """Each example's document is alone in its batch."""
    vocabulary = Vocabulary.common([(e.document.batch, e.source) for e in examples], STEM_SHARE)
    random, training_set = np.random.default_rng(seed), []
    for example in examples:
        training_set += _training_examples(example, vocabulary, OPENING_BONUS)
        if len(example.document) >= MIN_HEAP_SENTENCES and random.random() < HEAP_SHARE:
            training_set += _training_examples(
                example._replace(document=_shuffled(example.document, random)), vocabulary, 0
            )
    if not training_set:
        raise TrkError(
            "nothing to learn from: no text has two sentences and words of its references"
        )
    arrays = fit_ranker(training_set, 2 * vocabulary.size, epochs, seed, progress).arrays()
    return arrays | vocabulary.arrays()


def _training_examples(
    example: Example, vocabulary: Vocabulary, opening_bonus: float
) -> list[TrainingExample]:
    """One lesson, or none if the document has nothing to teach."""
    document, references, source = example
    batch, grader = document.batch, SentenceFilter(document.batch)
    prose = np.flatnonzero([grader(unit) != NOT_PROSE for unit in range(len(batch))])
    targets = sentence_targets(document, references)[prose]
    if len(targets) < 2 or not targets.any():
        return []
    budget = BUDGET_A_REFERENCE_WORD * (np.mean([*map(count_words, references)]) + 1)
    costs = batch.word_counts[prose] / budget
    targets *= 1 + opening_bonus * (costs.cumsum() - costs < 1)
    return [TrainingExample(sentence_inputs(batch, vocabulary).take(prose), targets, costs, source)]


def _shuffled(document: Document, random: np.random.Generator) -> Document:
    lines = [" ".join(document[i].text.split()) for i in random.permutation(len(document))]
    return next(Batch([Text("\n".join(lines), lines=True)], document.language).documents())
