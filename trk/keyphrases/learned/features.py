"""What the learned weighting knows of a phrase. Each feature is (phrases,).

Their order and meaning are part of the model format. New ones go at the end: a model reads as many
as it has weights for, so an older one keeps working.
"""

import numpy as np

from trk.arrays import Array, Bools, Floats, Ints, segment_counts, sizes_of
from trk.keyphrases.candidates.mentions import HEAD_LAST
from trk.keyphrases.candidates.phrases import Candidates
from trk.keyphrases.candidates.tokens import EDGE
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
FIRST_RELEASE_FEATURES = 103
# The names of the second ranker's arrays begin so.
SPECIALIST = "specialist_"
_PLACES = np.arange(PLACES)[:, None]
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


def wordless_inputs(found: Candidates, shows_genre: bool = False) -> Inputs:
    """The phrases of a text in a language other than the model's, where neither the words nor
    the shares of word classes mean what they did in training.
    """
    nothing = found.phrase_of[:0]
    return Inputs(phrase_features(found, shows_genre), nothing, nothing, np.zeros(0))


def phrase_inputs(found: Candidates, vocabulary: Vocabulary) -> Inputs:
    """The phrases as the ranker sees them."""
    mentions, follows = found.phrases.mentions, found.compounds.follows
    words = np.array([mentions.starts - 1, mentions.starts, mentions.ends - 1, mentions.ends])
    stems = vocabulary.find(found.tokens.terms.take(words.ravel(), mode="clip")).reshape(PLACES, -1)
    stems[0, ~follows[mentions.firsts]] = stems[3, ~follows[mentions.lasts + 1]] = (
        vocabulary.size - 1
    )
    stems += vocabulary.size * _PLACES
    weights = (1 / sizes_of(found.phrases.mention_bounds))[found.phrase_of]
    return Inputs(
        phrase_features(found),
        np.concatenate([found.phrase_of] * PLACES),
        stems.ravel(),
        np.concatenate([weights] * PLACES),
    )


def phrase_features(found: Candidates, shows_genre: bool = True) -> Floats:
    """(phrases, features)"""
    counts = sizes_of(found.phrases.mention_bounds)
    scale = np.minimum(MAX_WORDS / np.maximum(found.lengths[found.text_of], 1), 1)
    text = found.shared(text_features)[:, found.text_of]
    if not shows_genre:
        text[1:] = 0  # all but the length
    groups = [
        _mentions(found, counts, scale),
        _terms(found, scale),
        text[:_FIRST_TEXT_FEATURES],
        _classes(found, counts),
        _distribution(found, counts, scale),
        text[_FIRST_TEXT_FEATURES:],
    ]
    return np.concatenate(groups).T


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
        kinds[tokens.words.starts[mentions.starts] - 1] == OPENING,
        kinds[tokens.words.ends[lasts] + 1] == OPENING,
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


def _terms(found: Candidates, scale: Floats) -> Floats:
    """How frequent, well connected, early and long the phrase's terms are."""
    ids, parts = found.tokens.term_ids, found.parts
    frequency = np.bincount(ids[found.members])[parts]
    degree = np.bincount(ids[np.concatenate(neighbours(found))], minlength=len(ids))[parts]
    first = found.first_members[parts]
    letters = stem_lengths(found.tokens.terms[first])
    starts, ends = found.part_bounds[:-1], found.part_bounds[1:]
    values = np.array([frequency - 1, degree, found.places[first], letters], float)
    values[:3] *= scale.repeat(ends - starts)
    values[3] *= _letters_a_character(found)
    np.log1p(values, out=values)
    return np.concatenate(
        [
            np.add.reduceat(values, starts, axis=1) / (ends - starts),
            np.minimum.reduceat(values, starts, axis=1),
            np.maximum.reduceat(values, starts, axis=1),
            values[0, [starts, ends - 1]],
        ]
    )


def text_features(found: Candidates) -> Floats:
    """What kind of text each is: (features, texts)."""
    tokens, texts = found.tokens, len(found.lengths)
    words = np.maximum(found.lengths, 1)
    cells = tokens.text_of * CLASSES + found.classes
    classes = np.bincount(cells, found.compounds.in_prose, texts * CLASSES).reshape(texts, -1)
    firsts = found.first_members[found.first_members < len(tokens.terms)]
    terms = np.bincount(tokens.text_of[firsts], minlength=texts)
    # By Heaps' law, the number of terms grows about as the root of the length.
    variety = terms / np.sqrt(words * np.minimum(words, MAX_WORDS))
    shares = classes.T[_COUNTED_CLASSES] / words
    long_stems = stem_lengths(tokens.terms[firsts]) * _letters_a_character(found) > 6
    long_share = np.bincount(tokens.text_of[firsts], long_stems, texts) / np.maximum(terms, 1)
    capitals = segment_counts(tokens.capitals, tokens.bounds) / np.maximum(
        sizes_of(tokens.bounds), 1
    )
    return np.array([np.log(np.minimum(words, MAX_WORDS)), variety, *shares, long_share, capitals])


def _classes(found: Candidates, counts: Ints) -> Floats:
    """How often each class comes before the phrase, first in it, last in it, and after it."""
    mentions, compounds = found.phrases.mentions, found.compounds
    around = np.array([mentions.firsts - 1, mentions.firsts, mentions.lasts, mentions.lasts + 1])
    slots = compounds.classes.take(around, mode="clip")
    gaps = found.tokens.gaps[[mentions.starts, mentions.ends],]
    slots[::3] = np.where(gaps == 0, slots[::3], np.where(gaps == EDGE, BOUNDARY, MARK))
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
    marks = [
        *(places * scale[found.phrase_of] < _OPENINGS),
        depth > _ENDING_SHARE,
        in_heading,
        phrases.is_short_form,
    ]
    parts = np.bitwise_or.reduceat(1 << (depth * _PARTS).astype(int), phrases.mention_bounds[:-1])
    tallies = [*_sums(found, np.array(marks)), phrases.aside, *phrases.extensions]
    has_small_word = (_small_words(found) > 0) & ~_takes_small_words(found)
    firsts = found.first_members[found.parts]
    in_title = tokens.sentence_of[firsts] == tokens.sentence_of[firsts - found.places[firsts]]
    in_title = segment_counts(in_title, found.part_bounds) / sizes_of(found.part_bounds)
    others = [np.log(np.bitwise_count(parts), dtype=float), has_small_word, in_title]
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
