"""What the learned weighting knows of a phrase. Each feature is (phrases,).

The order and meaning of the features are part of the model format.
"""

import numpy as np

from trk.arrays import Array, Floats, Ints, segment_counts, segment_ids, segment_sum, sizes_of
from trk.keyphrases.candidates.phrases import Candidates
from trk.keyphrases.candidates.word_classes import WordClass
from trk.keyphrases.cooccurrence import neighbours
from trk.nn.ranker import Inputs
from trk.text.characters import DIGIT, OPENING, UPPER
from trk.text.terms import stem_lengths
from trk.text.vocabulary import Vocabulary

# A stem has a vector for each of these places: before the phrase, first, last, and after it.
PLACES = 4


def phrase_inputs(found: Candidates, vocabulary: Vocabulary) -> Inputs:
    """The phrases as the ranker sees them."""
    stems = np.append(vocabulary.find(found.batch.terms), vocabulary.size - 1)
    follows = np.append(found.compounds.follows, False)
    before = np.where(follows[found.mentions.firsts], found.mentions.starts - 1, -1)
    after = np.where(follows[found.mentions.lasts + 1], found.mentions.ends, -1)
    words = stems[np.array([before, found.mentions.starts, found.mentions.ends - 1, after])]
    words += vocabulary.size * np.arange(PLACES)[:, None]
    readable = vocabulary.reads(found.batch)[segment_ids(found.phrase_bounds)]
    weights = (readable / sizes_of(found.mention_bounds))[found.phrase_of]
    return Inputs(
        phrase_features(found),
        np.tile(found.phrase_of, PLACES),
        words.ravel(),
        np.tile(weights, PLACES),
    )


def phrase_features(found: Candidates) -> Floats:
    """(phrases, features)"""
    return np.array([*_mentions(found), *_terms(found), *_document(found), *_classes(found)]).T


def _mentions(found: Candidates) -> list[Array]:
    batch, words = found.batch, found.batch.words
    counts = sizes_of(found.mention_bounds)
    document = segment_ids(found.phrase_bounds)
    origin, total = found.document_words[document], sizes_of(found.document_words)[document]
    before, last = (
        found.first_mentions.starts - origin,
        found.mentions.starts[found.mention_bounds[1:] - 1] - origin,
    )
    sentence = found.compounds.sentences[found.first_mentions.firsts]
    opening = batch.bounds[document]
    block = batch.opens_block.cumsum()
    size = found.first_mentions.ends - found.first_mentions.starts
    compounds = found.first_mentions.lasts - found.first_mentions.firsts + 1
    start, end = words.starts[found.mentions.starts], words.ends[found.mentions.ends - 1]
    final = words.starts[found.mentions.ends - 1]

    def share(mentions: Array) -> Floats:
        return segment_sum(found.phrase_of, mentions, len(counts)) / counts

    whole = share(found.mentions.opens & found.mentions.closes)
    return [
        *np.log1p([counts, whole * counts, before, sentence - opening]),
        counts == 1,
        whole,
        whole > 0,
        share(found.mentions.opens),
        share(found.mentions.closes),
        before / total,
        last / total,
        sentence == opening,
        block[sentence] == block[opening],
        np.log(size),
        *(compounds == np.array([[1], [2], [3]])),
        size > compounds,
        share(words.kinds[start] == UPPER),
        share(words.kinds[final] == UPPER),
        share(words.kinds[end - 1] == UPPER),
        share(words.kinds[end - 1] == DIGIT),
        share(words.kinds[start - 1] == OPENING),
        share(words.kinds[end + 1] == OPENING),
    ]


def _terms(found: Candidates) -> list[Array]:
    """How frequent, well connected, early and long the phrase's terms are."""
    size = len(found.term_words)
    frequency = np.log(np.bincount(found.term_of[found.members], minlength=size))
    degree = np.log1p(np.bincount(found.shared(neighbours)[0].ravel(), minlength=size))
    before = found.term_words - found.document_words[segment_ids(found.term_bounds)]
    letters = stem_lengths(found.batch.terms[found.term_words])
    values = np.array([frequency, degree, np.log1p(before), np.log1p(letters)])[:, found.parts]
    starts, sizes = found.part_bounds[:-1], sizes_of(found.part_bounds)
    return [
        *(np.add.reduceat(values, starts, axis=1) / sizes),
        *np.minimum.reduceat(values, starts, axis=1),
        *np.maximum.reduceat(values, starts, axis=1),
        values[0, starts],
        values[0, starts + sizes - 1],
    ]


def _document(found: Candidates) -> list[Array]:
    """What kind of text it is."""
    words = np.maximum(sizes_of(found.document_words), 1)
    classes = found.compounds.classes.repeat(sizes_of(found.compounds.bounds))
    counted = [classes == WordClass.NAME, classes == WordClass.OTHER, classes == WordClass.VERB]
    shares = [segment_counts(each, found.document_words) / words for each in counted]
    values = np.array([np.log(words), sizes_of(found.term_bounds) / words, *shares])
    return list(values[:, segment_ids(found.phrase_bounds)])


def _classes(found: Candidates) -> Floats:
    """How often each class comes before the phrase, first in it, last in it, and after it."""
    classes = found.compounds.classes
    before, after = outside(found)
    width = len(WordClass)
    slots = np.array([before, classes[found.mentions.firsts], classes[found.mentions.lasts], after])
    counts = sizes_of(found.mention_bounds)
    cells = (slots + width * np.arange(4)[:, None]) * len(counts) + found.phrase_of
    shares = np.tile(1 / counts[found.phrase_of], 4)
    return segment_sum(cells.ravel(), shares, 4 * width * len(counts)).reshape(4 * width, -1)


def outside(found: Candidates) -> tuple[Ints, Ints]:
    """The class of what comes before, and after, each mention."""
    _, classes, sentences, follows = found.compounds
    begins = np.diff(sentences, prepend=-1, append=-1) != 0
    gap = np.where(begins, WordClass.EDGE, WordClass.MARK)
    follows, after = np.append(follows, False), found.mentions.lasts + 1
    return (
        np.where(
            follows[found.mentions.firsts],
            classes[found.mentions.firsts - 1],
            gap[found.mentions.firsts],
        ),
        np.where(follows[after], classes.take(after, mode="clip"), gap[after]),
    )
