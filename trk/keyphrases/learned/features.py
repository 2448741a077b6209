"""What the learned weighting knows of a phrase. Each feature is (phrases,).

Their order and meaning are part of the model format. A model's number of features tells their
edition. The second adds some at the end, and leaves out the terms' degrees, which cost too much.
"""

import math

import numpy as np

from trk.arrays import Array, Bools, Floats, Ints, sizes_of
from trk.keyphrases.candidates.phrases import Candidates
from trk.keyphrases.candidates.tokens import EDGE, HEAD_LAST, PLAIN
from trk.keyphrases.candidates.word_classes import (
    ADJECTIVE,
    BOUNDARY,
    CLASSES,
    MARK,
    NAME,
    NOUN,
    OTHER,
    PLURAL,
    VERB,
)
from trk.keyphrases.cooccurrence import neighbours
from trk.nn.ranker import Inputs
from trk.text.characters import DIGIT, OPENING, UPPER
from trk.text.terms import stem_lengths
from trk.text.vocabulary import Vocabulary

# A stem has a vector for each of these places: before the phrase, first, last, and after it.
PLACES = 4
FIRST_EDITION_FEATURES = 103
# The names of the second ranker's arrays begin so.
SPECIALIST = "specialist_"
_PLACES = np.arange(PLACES)[:, None]
_PLACE_ORDER = np.array([0, 3, 1, 2])
_GAP_CLASSES = np.where(np.arange(EDGE + 1) == EDGE, BOUNDARY, MARK)
_SIZES = np.array([[1], [2], [3]])
_COUNTED_CLASSES = [NAME, OTHER, VERB, ADJECTIVE, NOUN, PLURAL]
_FIRST_TEXT_FEATURES = 5
# Mentions are counted apart in this many first words: about a title, an abstract, an introduction.
_OPENINGS = np.array([[20], [100], [300], [1200]])
_ENDING_SHARE = 0.9
_MAX_HEADING_WORDS = 8
# A longer text is measured as if it were shrunk to this length, so that a book looks like the
# papers and stories that a model learns from, and its first pages do not decide.
MAX_WORDS = 10_000
_PARTS = 16  # of a text, over which a phrase may spread


def phrase_inputs(found: Candidates, vocabulary: Vocabulary | None, edition: int = 2) -> Inputs:
    """The phrases as the ranker sees them.

    There is no `vocabulary` for a text in a language other than the model's, where neither the
    words nor the shares of word classes mean what they did in training.
    """
    counts = sizes_of(found.phrases.mention_bounds)
    scale = MAX_WORDS / np.maximum(found.lengths, MAX_WORDS)[found.text_of]
    text = found.shared(text_features)[:, found.text_of]
    if vocabulary is None and edition > 1:
        text[1:] = 0  # all but the length
    gaps = found.tokens.gaps[np.array([found.phrases.mentions.starts, found.phrases.mentions.ends])]
    groups = [
        _mentions(found, counts, scale),
        _terms(found, scale, edition),
        text[:_FIRST_TEXT_FEATURES],
        _classes(found, counts, gaps),
    ]
    if edition > 1:
        groups += [_distribution(found, counts, scale), text[_FIRST_TEXT_FEATURES:]]
    features, nothing = np.concatenate(groups).T, counts[:0]
    if vocabulary is None:
        return Inputs(features, nothing, nothing, np.zeros(0))
    return Inputs(features, *_words(found, vocabulary, counts, gaps))


def _words(found: Candidates, vocabulary: Vocabulary, counts: Ints, gaps: Ints) -> list[Array]:
    """The rows, words and weights of the phrases' first and last stems, and those around them."""
    mentions, examples, phrases = (
        found.phrases.mentions,
        found.phrases.examples,
        np.arange(len(counts)),
    )
    words = np.concatenate([mentions.starts - 1, mentions.ends, examples.starts, examples.ends - 1])
    stems = vocabulary.find(found.tokens.terms.take(words, mode="clip"))
    stems[: gaps.size][gaps.ravel() != PLAIN] = vocabulary.size - 1
    stems += (vocabulary.size * _PLACE_ORDER).repeat([gaps.shape[1]] * 2 + [len(counts)] * 2)
    shares = (1 / counts)[found.phrase_of]
    rows = np.concatenate([found.phrase_of, found.phrase_of, phrases, phrases])
    return [rows, stems, np.concatenate([shares, shares, np.ones(2 * len(counts))])]


def _sums(found: Candidates, by_mention: Array) -> Floats:
    """(rows, mentions) -> (rows, phrases)"""
    return np.add.reduceat(by_mention, found.phrases.mention_bounds[:-1], axis=1, dtype=float)


def _mentions(found: Candidates, counts: Ints, scale: Floats) -> Floats:
    """How often and how early it comes, and how it looks."""
    tokens, (mentions, bounds, *_) = found.tokens, found.phrases
    examples = found.phrases.examples
    kinds, lasts = tokens.words.kinds, mentions.ends - 1
    finals = tokens.finals[lasts]
    marks = [
        found.opens & found.closes,
        found.opens,
        found.closes,
        tokens.capitals[mentions.starts],
        tokens.capitals[lasts],
        finals == UPPER,
        finals == DIGIT,
        kinds.take(tokens.words.starts[mentions.starts] - 1) == OPENING,
        kinds.take(tokens.words.ends[lasts] + 1) == OPENING,
    ]
    sums = _sums(found, np.array(marks))
    whole, opens, closes, *looks = sums / counts
    first, length = mentions.starts[bounds[:-1]], found.lengths[found.text_of]
    before, last = found.places[first], found.places[mentions.starts[bounds[1:] - 1]]
    origin = first - before
    sentences = tokens.sentence_of[first] - tokens.sentence_of[origin]
    blocks = tokens.blocks.searchsorted([first, origin], "right")
    free = _small_words(found) * _takes_small_words(found)
    size = examples.ends - examples.starts - free
    compounds = examples.lasts - examples.firsts + 1 + (free > 0)
    if tokens.language in ("ja", "zh"):  # a noun and its suffix are no hyphenated word
        compounds = size
    return np.array(
        [
            *np.log1p(scale * [counts, sums[0], before, sentences]),
            counts == 1,
            whole,
            whole > 0,
            opens,
            closes,
            before / length,
            last / length,
            sentences == 0,
            blocks[0] == blocks[1],
            np.log(size),
            *(compounds == _SIZES),
            size > compounds,
            *looks,
        ]
    )


def _terms(found: Candidates, scale: Floats, edition: int) -> Floats:
    """How frequent, well connected, early and long the phrase's terms are."""
    ids, parts = found.tokens.term_ids, found.parts
    frequency = np.bincount(ids[found.members])[parts]
    first = found.first_members[parts]
    letters = stem_lengths(found.tokens.terms[first])
    starts, ends = found.part_bounds[:-1], found.part_bounds[1:]
    rows = [frequency - 1, found.places[first], letters * _letters_a_character(found)]
    if edition == 1:
        degrees = np.bincount(ids[np.concatenate(neighbours(found))], minlength=len(ids))
        rows.insert(1, degrees[parts])
    values = np.array(rows, float)
    values[:-1] *= scale.repeat(ends - starts)
    np.log1p(values, out=values)
    return np.concatenate(
        [
            np.add.reduceat(values, starts, axis=1) / (ends - starts),
            np.minimum.reduceat(values, starts, axis=1),
            np.maximum.reduceat(values, starts, axis=1),
            values[:1, starts],
            values[:1, ends - 1],
        ]
    )


def text_features(found: Candidates) -> Floats:
    """What kind of text each is: (features, texts)."""
    tokens, texts = found.tokens, len(found.lengths)
    cells = (tokens.text_of * CLASSES + found.classes)[found.compounds.in_prose]
    classes = np.bincount(cells, minlength=texts * CLASSES).reshape(texts, -1).tolist()
    firsts = found.first_members[found.first_members < len(tokens.terms)]
    terms = np.bincount(tokens.text_of[firsts], minlength=texts).tolist()
    rows = []
    for words, own, count in zip(found.lengths.tolist(), classes, terms, strict=True):
        words, shrunk = max(words, 1), min(max(words, 1), MAX_WORDS)
        # By Heaps' law, the number of terms grows about as the root of the length.
        variety = count / math.sqrt(words * shrunk)
        rows.append([math.log(shrunk), variety, *[own[each] / words for each in _COUNTED_CLASSES]])
    return np.array(rows).T


def _classes(found: Candidates, counts: Ints, gaps: Ints) -> Floats:
    """How often each class comes before the phrase, first in it, last in it, and after it."""
    mentions, compounds = found.phrases.mentions, found.compounds
    around = np.array([mentions.firsts - 1, mentions.firsts, mentions.lasts, mentions.lasts + 1])
    slots = compounds.classes.take(around, mode="clip")
    np.copyto(slots[::3], _GAP_CLASSES[gaps], where=gaps != PLAIN)
    if found.tokens.language not in HEAD_LAST:
        # To a model of English, "tempête tropicale" is shown as "tropical storm".
        slots[1:3] = np.where(slots[2] > slots[1], slots[2:0:-1], slots[1:3])
    cells = (slots + CLASSES * _PLACES) * len(counts) + found.phrase_of
    return (
        np.bincount(cells.ravel(), None, PLACES * CLASSES * len(counts)).reshape(-1, len(counts))
        / counts
    )


def _distribution(found: Candidates, counts: Ints, scale: Floats) -> Floats:
    """Where in the text it comes, and how far it depends on longer phrases."""
    tokens, phrases = found.tokens, found.phrases
    starts = phrases.mentions.starts
    places = found.places[starts]
    depth = places / found.lengths[tokens.text_of[starts]]
    in_heading = (sizes_of(tokens.sentence_bounds) <= _MAX_HEADING_WORDS)[
        tokens.sentence_of[starts]
    ]
    marks = np.empty((len(_OPENINGS) + 3, len(starts)))
    np.less(places * scale[found.phrase_of], _OPENINGS, out=marks[:-3])
    marks[-3], marks[-2], marks[-1] = depth > _ENDING_SHARE, in_heading, phrases.is_short_form
    parts = np.bitwise_or.reduceat(1 << (depth * _PARTS).astype(int), phrases.mention_bounds[:-1])
    tallies = np.concatenate([_sums(found, marks), phrases.aside[None], phrases.extensions])
    has_small_word = (_small_words(found) > 0) & ~_takes_small_words(found)
    others = [np.log(np.bitwise_count(parts), dtype=float), has_small_word]
    return np.concatenate([np.log1p(scale * tallies), phrases.extensions / counts, others])


def _letters_a_character(found: Candidates) -> int:
    return 3 if found.tokens.language in ("ja", "ko", "zh") else 1


def _small_words(found: Candidates) -> Ints:
    examples = found.phrases.examples
    return examples.ends - examples.starts - sizes_of(found.part_bounds)


def _takes_small_words(found: Candidates) -> Bools:
    """In a name, or where compounds are made so ("mercado de trabajo"), they do not count."""
    tokens = found.tokens
    return tokens.capitals[found.phrases.examples.starts] | (tokens.language not in HEAD_LAST)
