"""What the learned weighting knows of a sentence. Each feature is (sentences,).

The order and meaning of the features are part of the model format. A model says which edition of
them it was trained on, and an edition never changes.
"""

from typing import NamedTuple

import numpy as np

from trk.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    bounds_of,
    positions,
    ranges,
    segment_sum,
    sizes_of,
)
from trk.nn.ranker import Inputs
from trk.summaries.boilerplate import outside_body
from trk.summaries.cohesion import unordered
from trk.summaries.learned import context
from trk.text import characters as kind
from trk.text.documents import Batch
from trk.text.term_matrix import TermMatrix
from trk.text.vocabulary import Vocabulary

EDITION = 2
# The words that open a sentence ("we show", "but he") get vectors of their own.
FIRST_WORDS = 3
MIN_PROSE_WORDS = 6
COHESION_PRIOR = 5
OPENING_WORDS, CLOSING_WORDS = 100, 150
# In a language whose stems the model does not know, each term is taken to be this rare.
USUAL_RARITY = 2.2
_NOTED = np.array([kind.QUOTE, kind.QUESTION, kind.COLON])
_COUNTED_MARKS = kind.COMMA, kind.OPENING, kind.DASH, kind.APOSTROPHE, kind.SYMBOL, kind.STOP
_COUNTED = np.array([*_COUNTED_MARKS, kind.DIGIT, kind.UPPER])


class Place(NamedTuple):
    """The sentences and the words before and after each sentence, in its own text."""

    preceding: Ints
    remaining: Ints
    before: Ints
    after: Ints


def sentence_inputs(batch: Batch, vocabulary: Vocabulary, rarities: Floats | None) -> Inputs:
    """The sentences as the ranker sees them. The first edition has no `rarities` of its stems."""
    readable = vocabulary.reads(batch)[batch.text_of]
    if rarities is None:
        features = np.array(_first_edition(batch), np.float64)
    else:
        matrix = batch.shared(TermMatrix)
        known = readable[matrix.sentences[matrix.column_bounds[:-1]]]
        own = np.where(known, rarities[vocabulary.find(matrix.terms)], USUAL_RARITY)
        features = np.array(_second_edition(batch, own), np.float64)
    words = vocabulary.find(batch.terms)
    weights = readable / np.sqrt(batch.shared(_lengths))
    opening_rows, places = (batch.word_counts[:, None] > np.arange(FIRST_WORDS)).nonzero()
    # All words, and then the first ones again: one repeat lays out both.
    counts = np.concatenate([batch.word_counts, np.minimum(batch.word_counts, FIRST_WORDS)])
    rows = np.arange(len(batch))
    return Inputs(
        features.T,
        np.concatenate([rows, rows]).repeat(counts),
        np.concatenate([words, words[batch.word_bounds[opening_rows] + places] + vocabulary.size]),
        np.concatenate([weights, readable / 2]).repeat(counts),
    )


def _first_edition(batch: Batch) -> list[Array]:
    counted = np.ones(len(batch), bool)
    place = _place(batch, counted)
    return [
        *_position(batch, place, counted),
        *_form(batch),
        *_salience(batch),
        *_flow(batch, place),
    ]


def _second_edition(batch: Batch, rarities: Floats) -> list[Array]:
    """Places count only the body of a text. In a collection, all that depends on order is 0."""
    counted = ~batch.shared(outside_body)
    place, form, salience = _place(batch, counted), _form(batch), _salience(batch)
    consensus, pairs = context.consensus_features(batch, rarities), context.pair_features(batch)
    length, names, term_share, topicality = form[0], form[-1], salience[0], salience[3]
    in_order = [
        *_position(batch, place, counted),
        *_flow(batch, place),
        *context.paragraph_features(batch),
        *context.neighbour_features(batch, [length, topicality]),
    ]
    is_collection = batch.shared(unordered)[batch.document_of]
    if np.count_nonzero(is_collection):
        in_order = [feature * ~is_collection for feature in in_order]
    compared = [length, names, term_share, topicality, consensus[1], pairs[1] + pairs[2]]
    return [
        *in_order,
        *form,
        *salience,
        *consensus,
        *pairs,
        *context.document_features(batch, compared),
        np.log(batch.sizes[batch.document_of]),
        is_collection,
    ]


def _place(batch: Batch, counted: Bools) -> Place:
    return Place(*_around(batch, counted), *_around(batch, batch.word_counts * counted))


def _around(batch: Batch, amounts: Array) -> tuple[Ints, Ints]:
    """The sums of the amounts before and after each sentence, within its text."""
    running = bounds_of(amounts)
    limits = running[batch.text_bounds]
    return running[:-1] - limits[batch.text_of], limits[batch.text_of + 1] - running[1:]


def _is_closed(batch: Batch) -> Bools:
    last = batch.words.kinds[batch.ends - 1]
    return (last == kind.STOP) | (last == kind.QUOTE) | (last == kind.CLOSING)


def _position(batch: Batch, place: Place, counted: Bools) -> list[Array]:
    index, remaining, before, after = place
    total = before + batch.word_counts + after + 1
    # Counted again without headings and bylines, to find the true opening sentence.
    is_prose = counted & batch.shared(_is_closed) & (batch.word_counts >= MIN_PROSE_WORDS)
    return [
        *np.log1p([index, before / 10, after / 10, index + 1 + remaining, total]),
        1 / (1 + index),
        1 / (1 + remaining),
        is_prose / (1 + _around(batch, is_prose)[0]),
        before / total,
    ]


def _form(batch: Batch) -> list[Array]:
    kinds, length = batch.words.kinds, batch.shared(_lengths)
    marks = ((kinds > kind.SPACE) & (kinds < kind.DIGIT)).nonzero()[0]
    first_marks = marks.searchsorted(batch.starts)
    mark_counts = marks.searchsorted(batch.ends) - first_marks
    if len(marks) > np.add.reduce(mark_counts):  # a bullet is in no sentence
        marks = marks[ranges(first_marks, mark_counts)]
    # Marks are counted by their kind, and words by that of their first character.
    width = kind.UNSPACED + 1
    rows = np.arange(0, len(batch) * width, width)
    cells = np.concatenate([rows.repeat(mark_counts), rows.repeat(batch.word_counts)])
    cells += kinds[np.concatenate([marks, batch.words.starts])]
    counts = np.bincount(cells, minlength=len(batch) * width).reshape(-1, width).T
    return [
        np.log1p(length),
        1 / length,
        batch.shared(_is_closed),
        kinds[batch.starts] == kind.LOWER,
        *(counts.take(_NOTED, axis=0) > 0),
        *np.minimum(counts.take(_COUNTED, axis=0) / length, 1),
    ]


def _lengths(batch: Batch) -> Floats:
    """In words. Like the next, it is a divisor, and so at least 1."""
    return np.maximum(batch.word_counts, 1.0)


def _distinct_terms(batch: Batch) -> Floats:
    return np.maximum(np.bincount(batch.shared(TermMatrix).sentences, minlength=len(batch)), 1.0)


def _salience(batch: Batch) -> list[Array]:
    """Sums over each sentence's terms. Most are one step of a walk, taken through the terms."""
    matrix = batch.shared(TermMatrix)
    vectors, columns = matrix.tfidf, matrix.columns
    commonest = np.zeros(len(batch.bounds), np.intp)
    np.maximum.at(commonest, matrix.documents, matrix.frequencies)

    def total(values: Array) -> Floats:
        return segment_sum(matrix.sentences, values, len(batch))

    words, terms = batch.shared(_lengths), batch.shared(_distinct_terms)
    salience = total(np.log(matrix.frequencies).take(columns))
    cosine_degree = total(vectors * (segment_sum(columns, vectors, 0).take(columns) - vectors))
    unique = matrix.sentences[matrix.column_bounds[:-1][matrix.frequencies == 1]]
    return [
        matrix.lengths / words,
        terms / np.maximum(matrix.lengths, 1),
        salience / terms,
        salience / words,
        np.log1p(salience),
        total((matrix.frequencies / commonest[matrix.documents]).take(columns)) / words,
        np.log1p(cosine_degree),
        np.bincount(unique, minlength=len(batch)) / terms,
    ]


def _flow(batch: Batch, place: Place) -> list[Array]:
    """Where else the sentence's terms are. Those of one sentence alone add nothing to a sum."""
    matrix = batch.shared(TermMatrix)
    new = np.bincount(matrix.sentences[matrix.column_bounds[:-1]], minlength=len(batch))
    is_shared = matrix.frequencies > 1
    shared, kept = is_shared.nonzero()[0], is_shared.take(matrix.columns).nonzero()[0]
    sentences, vectors = matrix.sentences[kept], matrix.tfidf[kept]
    frequencies = matrix.frequencies[shared]
    bounds = bounds_of(frequencies)
    first, last = sentences[bounds[:-1]], sentences[bounds[1:] - 1]
    earlier = positions(bounds)  # how many earlier sentences have the term
    later = (frequencies - 1).repeat(frequencies) - earlier
    is_old = earlier > 0
    follows = np.zeros(len(sentences) + 1, bool)  # whether the sentence before has the term
    follows[1:-1] = is_old[1:] & (sizes_of(sentences) == 1)

    def total(values: Array, of_term: Array | None = None) -> Floats:
        values = values if of_term is None else values * of_term.repeat(frequencies)
        return segment_sum(sentences, values, len(batch))

    words, terms = batch.shared(_lengths), batch.shared(_distinct_terms)
    return [
        new / terms,
        segment_sum(first, np.log(frequencies), len(batch)) / words,
        total(np.log1p(later)) / words,
        total(np.log1p(earlier)) / words,
        total(((last - first) / matrix.sizes[shared]).repeat(frequencies)) / terms,
        total(is_old, 1 / (1 + place.preceding[first])) / words,
        total(vectors * is_old, place.before[first] < OPENING_WORDS),
        total(vectors * (later > 0), place.after[last] < CLOSING_WORDS),
        total(vectors * follows[:-1]),
        total(vectors * follows[1:]),
        *_cohesion(batch, sentences[follows[:-1]]),
    ]


def _cohesion(batch: Batch, following: Ints) -> list[Array]:
    """Do neighbours share terms more often than chance? `following` lists each time they do."""
    matrix, count = batch.shared(TermMatrix), len(batch.bounds) - 1
    document, pairs = batch.document_of, matrix.frequencies * (matrix.frequencies - 1)
    by_chance = segment_sum(matrix.documents, pairs / matrix.sizes, count) + COHESION_PRIOR
    found = np.bincount(document[following], minlength=count) + COHESION_PRIOR
    return [np.log(found / by_chance)[document], np.log(by_chance)[document]]
