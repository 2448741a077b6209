"""Fits the learned weighting to documents and their references."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from trk.arrays import Arrays, Floats
from trk.errors import TrkError
from trk.learning import Example, Progress
from trk.nn.ranker_training import TrainingExample, fit_ranker
from trk.summaries.cohesion import MIN_TEXTS, unordered
from trk.summaries.learned.features import EDITION, sentence_inputs
from trk.summaries.learned.targets import sentence_targets
from trk.summaries.selection.sentence_filter import NOT_PROSE, SentenceFilter
from trk.text.documents import Batch, Text
from trk.text.vocabulary import Vocabulary
from trk.text.words import count_words

# With rarer stems or wider vectors, the ranker learns the topics of its training news by heart.
STEM_SHARE, WORD_WIDTH = 0.01, 2
# The share of documents below which all stems count as equally rare.
RARE_SHARE = 0.02
# Extracts are wordier than the summaries that people write.
BUDGET_A_REFERENCE_WORD = 1.2
# The opening sentences need no context, so another has to be clearly better to replace one.
OPENING_BONUS = 0.25
# This many documents of each source are also shown as collections of their sentences.
COLLECTIONS_A_SOURCE = 50


def fit_summaries(
    examples: Sequence[Example], epochs: int, seed: int, progress: Progress
) -> Arrays:
    """Each example's document is alone in its batch."""
    vocabulary = Vocabulary.common([(e.document.batch, e.source) for e in examples], STEM_SHARE)
    rarities = _rarities(examples, vocabulary)
    training_set = [
        prepared
        for example in [*examples, *_as_collections(examples, np.random.default_rng(seed))]
        if (prepared := _training_example(example, vocabulary, rarities))
    ]
    if not training_set:
        raise TrkError(
            "nothing to learn from: no text has two sentences and words of its references"
        )
    ranker = fit_ranker(training_set, 2 * vocabulary.size, epochs, seed, progress, WORD_WIDTH)
    own = {"edition": np.array(EDITION), "rarities": rarities}
    return ranker.arrays() | vocabulary.arrays() | own


def _rarities(examples: Sequence[Example], vocabulary: Vocabulary) -> Floats:
    """Each stem's inverse document frequency, with all sources counting alike."""
    sizes = Counter(example.source for example in examples)
    shares = np.zeros(vocabulary.size)
    for document, _, source in examples:
        shares[vocabulary.find(document.batch.terms)] += 1 / sizes[source] / len(sizes)
    shares[-1] = 0  # all other stems
    return -np.log(shares + RARE_SHARE).astype(np.float32)


def _as_collections(examples: Sequence[Example], random: np.random.Generator) -> Iterator[Example]:
    """They count as one more source."""
    made: Counter[str] = Counter()
    for number in random.permutation(len(examples)).tolist():
        document, references, source = examples[number]
        if len(document) >= MIN_TEXTS and made[source] < COLLECTIONS_A_SOURCE:
            made[source] += 1
            sentences = map(document.batch.sentence_text, range(len(document)))
            texts = [Text(" ".join(sentence.split()), lines=True) for sentence in sentences]
            batch = Batch(texts, document.language, merged=True)
            yield Example(next(batch.documents()), references, "")


def _training_example(
    example: Example, vocabulary: Vocabulary, rarities: Floats
) -> TrainingExample | None:
    """None if the document has nothing to teach."""
    document, references, source = example
    batch, grade = document.batch, SentenceFilter(document.batch)
    prose = np.flatnonzero([grade(unit) != NOT_PROSE for unit in range(len(batch))])
    targets = sentence_targets(document, references)[prose]
    if len(targets) < 2 or not targets.any():
        return None
    budget = BUDGET_A_REFERENCE_WORD * (np.mean([*map(count_words, references)]) + 1)
    costs = batch.word_counts[prose] / budget
    if not batch.shared(unordered).item():
        targets *= 1 + OPENING_BONUS * (costs.cumsum() - costs < 1)
    inputs = sentence_inputs(batch, vocabulary, rarities).take(prose)
    return TrainingExample(inputs, targets, costs, source)
