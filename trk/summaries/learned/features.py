"""What the learned weighting knows of a sentence. Each feature is (sentences,).

Paragraphs are no feature, for they differ with the format that a text came in.
The order and meaning of the features are part of the model format.
"""

import numpy as np

from trk.arrays import Array, Floats, Ints, positions, segment_ids, segment_sum, sizes_of
from trk.nn.ranker import Inputs
from trk.text import characters as kind
from trk.text.documents import Batch
from trk.text.term_matrix import TermMatrix
from trk.text.vocabulary import Vocabulary

# The words that open a sentence ("we show", "but he") get vectors of their own.
FIRST_WORDS = 3
MIN_PROSE_WORDS = 6
COHESION_PRIOR = 5
OPENING_WORDS, CLOSING_WORDS = 100, 150
_COUNTED = [
    kind.COMMA,
    kind.OPENING,
    kind.DASH,
    kind.APOSTROPHE,
    kind.SYMBOL,
    kind.STOP,
    kind.DIGIT,
    kind.UPPER,
]


def sentence_inputs(batch: Batch, vocabulary: Vocabulary) -> Inputs:
    """The sentences as the ranker sees them."""
    rows, words = segment_ids(batch.word_bounds), vocabulary.find(batch.terms)
    readable = vocabulary.reads(batch)[batch.text_of]
    weights = readable / np.sqrt(np.maximum(batch.word_counts, 1))
    opening = (positions(batch.word_bounds) < FIRST_WORDS).nonzero()[0]
    return Inputs(
        sentence_features(batch),
        np.concatenate([rows, rows[opening]]),
        np.concatenate([words, words[opening] + vocabulary.size]),
        np.concatenate([weights[rows], readable[rows[opening]] / 2]),
    )


def sentence_features(batch: Batch) -> Floats:
    """(sentences, features)"""
    text_words = batch.word_bounds[batch.text_bounds]
    before = batch.word_bounds[:-1] - text_words[:-1][batch.text_of]
    after = text_words[1:][batch.text_of] - batch.word_bounds[1:]
    last = batch.words.kinds[batch.ends - 1]
    closed = (last == kind.STOP) | (last == kind.QUOTE) | (last == kind.CLOSING)
    features = [
        *_place(batch, before, after, closed),
        *_form(batch, closed),
        *_terms(batch, before, after),
    ]
    return np.array(features, np.float64).T


def _place(batch: Batch, before: Ints, after: Ints, closed: Array) -> list[Array]:
    index, count = positions(batch.text_bounds), sizes_of(batch.text_bounds)[batch.text_of]
    total = before + batch.word_counts + after + 1
    # Counted again without headings and bylines, to find the true opening sentence.
    is_prose = closed & (batch.word_counts >= MIN_PROSE_WORDS)
    prose_before = is_prose.cumsum() - is_prose
    prose_before -= prose_before[np.arange(len(batch)) - index]
    return [
        *np.log1p([index, before / 10, after / 10, count, total]),
        1 / (1 + index),
        1 / (count - index),
        is_prose / (1 + prose_before),
        before / total,
    ]


def _form(batch: Batch, closed: Array) -> list[Array]:
    kinds, length = batch.words.kinds, np.maximum(batch.word_counts, 1)
    marks = ((kinds > kind.SPACE) & (kinds < kind.DIGIT)).nonzero()[0]
    sentence_of = batch.ends.searchsorted(marks, "right")
    inside = marks >= batch.starts.take(sentence_of, mode="clip")  # a bullet is in no sentence
    # Marks are counted by their kind, and words by that of their first character.
    width = kind.UNSPACED + 1
    cells = [
        (sentence_of * width + kinds[marks])[inside],
        segment_ids(batch.word_bounds) * width + kinds[batch.words.starts],
    ]
    counts = np.bincount(np.concatenate(cells), minlength=len(batch) * width).reshape(-1, width).T
    return [
        np.log1p(length),
        1 / length,
        closed,
        kinds[batch.starts] == kind.LOWER,
        *(counts[[kind.QUOTE, kind.QUESTION, kind.COLON]] > 0),
        *np.minimum(counts[_COUNTED] / length, 1),
    ]


def _terms(batch: Batch, before: Ints, after: Ints) -> list[Array]:
    """Sums over each sentence's terms. Most are one step of a walk, taken through the terms."""
    matrix = batch.shared(TermMatrix)
    vectors = matrix.tfidf
    sentences, columns, bounds = matrix.sentences, matrix.columns, matrix.column_bounds
    frequency = matrix.frequencies[columns]
    earlier = positions(bounds)  # how many earlier sentences have the term
    later = frequency - 1 - earlier
    first, last = sentences[bounds[:-1]][columns], sentences[bounds[1:] - 1][columns]
    is_new, is_old = earlier == 0, earlier > 0
    follows = is_old & (sentences - np.roll(sentences, 1) == 1)
    commonest = np.zeros(len(batch.bounds), np.intp)
    np.maximum.at(commonest, matrix.documents, matrix.frequencies)
    log_frequency = np.log(frequency)

    def total(values: Array) -> Floats:
        return segment_sum(sentences, values, len(batch))

    words = np.maximum(batch.word_counts, 1)
    terms = np.maximum(np.bincount(sentences, minlength=len(batch)), 1)
    salience = total(log_frequency)
    return [
        matrix.lengths / words,
        terms / np.maximum(matrix.lengths, 1),
        salience / terms,
        salience / words,
        np.log1p(salience),
        total(frequency / commonest[matrix.documents][columns]) / words,
        np.log1p(
            total(vectors * (segment_sum(columns, vectors, 0)[columns] - vectors))
        ),  # cosine degree
        total(frequency == 1) / terms,
        total(is_new) / terms,
        total(is_new * log_frequency) / words,
        total(np.log1p(later)) / words,
        total(np.log1p(earlier)) / words,
        total((last - first) / matrix.sizes[columns]) / terms,
        total(is_old / (1 + positions(batch.text_bounds)[first])) / words,
        total(vectors * (is_old & (before[first] < OPENING_WORDS))),
        total(vectors * ((later > 0) & (after[last] < CLOSING_WORDS))),
        total(vectors * follows),
        total(vectors * np.roll(follows, -1)),
        *_cohesion(batch, follows),
    ]


def _cohesion(batch: Batch, follows: Array) -> Floats:
    """Do neighbours share terms more often than chance? If not, the order may mean nothing."""
    matrix, count = batch.shared(TermMatrix), len(batch.bounds) - 1
    pairs = matrix.frequencies * (matrix.frequencies - 1)
    by_chance = segment_sum(matrix.documents, pairs / matrix.sizes, count) + COHESION_PRIOR
    found = segment_sum(matrix.documents[matrix.columns], follows, count) + COHESION_PRIOR
    return np.log([found / by_chance, by_chance])[:, segment_ids(batch.bounds)]
