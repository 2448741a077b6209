"""What the question weighting sees of each sentence.

They are part of the model format: a change in what a row means needs a new model.
"""

import math
from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Floats, Ints, segment_sum
from trk.summaries.query.index import Matches, WordIndex
from trk.summaries.query.quantities import Quantities, kind_asked
from trk.summaries.query.speakers import Speakers
from trk.text.characters import DIGIT
from trk.text.documents import Document
from trk.text.sections import headings, marked_headings
from trk.text.words import Words

# A question is matched against windows around each sentence: the sentence itself, its paragraph,
# and so many words on either side.
WINDOWS = SENTENCE, PARAGRAPH, NEAR, FAR = range(4)
RADII = np.array([[50], [200]])
K1, B = 1.0, 0.5  # of BM25
# Of a longer question only the rarest terms count, which bounds time and memory.
MAX_TERMS = 40
FEATURES = 40
COVERAGE, PHRASE = 7, 10  # the features for a sentence's share of the question's terms and wording
RIVALS = 29  # for how many sentences match nearly as well as the best
LENGTH, PARAGRAPH_LENGTH = 32, 33
# Phrases, hops and speakers are scaled to a maximum of nearly 1, unless it is below these.
_WEAK_CLUES = np.array([3, 0.3, 1])[:, None, None]
_TINY = 1e-9


class QuestionFit(NamedTuple):
    """How a question fits a document."""

    features: Floats | None  # (FEATURES, sentences), or None if none of its words is there
    has_subject: bool  # whether it has a word that does more than frame it
    found: int = 0  # how many such words are in the document
    absent_share: float = 1  # of all its terms
    asks_for_quantity: bool = False


class PreparedDocument:
    """A document, prepared for any number of questions.

    Window w around sentence i runs from sentence firsts[w, i] to before ends[w, i].
    """

    def __init__(self, document: Document) -> None:
        batch, span, size = document.batch, document.span, len(document)
        own, opens, text_of = np.arange(size), batch.opens_block[span], batch.text_of[span]
        texts = slice(text_of.item(0), text_of.item(-1) + 1)
        self.size, self.index = size, WordIndex(document, batch.lexicons[texts])
        is_talk = any(text.speakers for text in batch.texts[texts])
        self.speakers = Speakers(document, texts) if is_talk else None
        # Neither a window nor the walk crosses into another text, or another section.
        sections = text_of + batch.shared(marked_headings)[span].cumsum()
        self.section_ends = (sections[1:] != sections[:-1]).nonzero()[0]
        self.headings = (
            batch.shared(headings)[span][:-1] & (text_of[:-1] == text_of[1:])
        ).nonzero()[0]
        self.paragraphs = opens.cumsum() - 1
        paragraph_bounds = np.concatenate([opens.nonzero()[0], [size]])
        middles = (self.index.bounds[:-1] + self.index.bounds[1:]) / 2 + sections * RADII.item(-1)
        self.firsts, self.ends = np.empty((2, len(WINDOWS), size), np.intp)
        self.firsts[SENTENCE], self.ends[SENTENCE] = own, own + 1
        self.firsts[PARAGRAPH] = paragraph_bounds[self.paragraphs]
        self.ends[PARAGRAPH] = paragraph_bounds[self.paragraphs + 1]
        self.firsts[NEAR:] = middles.searchsorted(middles - RADII)
        self.ends[NEAR:] = middles.searchsorted(middles + RADII)
        # A sentence of the paragraph before, and one of the paragraph after.
        self.beside = np.array([self.firsts[PARAGRAPH] - 1, self.ends[PARAGRAPH]])
        lengths = self.index.bounds[self.ends] - self.index.bounds[self.firsts] + 1.0
        means = np.add.reduce(lengths, axis=1, keepdims=True) / size
        self.saturation = K1 * (1 - B) + lengths * (K1 * B / means)
        self.sides = np.tanh(np.arange(-size, size) / 5)
        self.form = self._form(opens, lengths)
        self.salience: Floats | None = None  # a summary's scores, once an overview has needed them

    @cached_property
    def _quantities(self) -> Quantities:
        return Quantities(self.index)

    def _form(self, opens: Bools, lengths: Floats) -> Floats:
        """The features that no question changes."""
        numbers = self.index.sentences[self.index.initials == DIGIT]
        form = np.empty((8, self.size), np.float32)
        form[0], form[1] = np.log(lengths[SENTENCE]) - 3, np.log(lengths[PARAGRAPH]) - 4
        form[2:4] = form[1].take(self.beside, mode="clip")
        form[4], form[5] = opens, self.ends[PARAGRAPH] == self.ends[SENTENCE]
        form[6] = np.minimum(np.bincount(numbers, minlength=self.size), 2) / 2
        form[7] = self.speakers is not None
        self.has_number = form[6] > 0
        return form

    def fit(self, question: str) -> QuestionFit:
        """The first four features are the BM25 of each window, as a share of the best one's."""
        words = Words(question).spellings()
        matches, asked = self.index.matches(words)
        spoken = self.speakers.named_in(words) if self.speakers else self.paragraphs[:0]
        if not (len(matches.words) or len(spoken)):
            return QuestionFit(None, 1 in asked.values())
        if len(matches.importance) > MAX_TERMS:
            matches = _rarest(matches)
        if (kind := kind_asked(question)) is not None:
            matches = self._quantities.favour(matches, kind)
        sentences = self.index.sentences[matches.words]
        counts, importance = self._counts(matches, sentences, spoken)
        present = np.minimum(counts, 1)  # (terms, windows, sentences)
        frequencies = np.add.reduce(present, axis=2).T
        idf = np.log((self.size + 1.0) / (frequencies + 0.5)) * np.sign(frequencies) * importance
        counts /= counts + self.saturation
        bm25 = np.matmul(idf[:, None], counts.swapaxes(0, 1))[:, 0]  # (windows, sentences)
        peaks = np.maximum.reduce(bm25, axis=1, keepdims=True) + _TINY
        bm25 /= peaks
        best, rarity = int(bm25[SENTENCE].argmax()), idf[SENTENCE]
        coverage = rarity / (sum(rarity.tolist()) + _TINY) @ present[:, SENTENCE]
        # What the best sentence leaves open, such as the other half of a comparison.
        left_open = rarity * (1 - present[:, SENTENCE, best]) * (2 / peaks.item(SENTENCE))
        elsewhere = self.paragraphs != self.paragraphs.item(best)
        clues = np.zeros((3, self.size))
        clues[0] = self._phrases(matches, sentences, rarity)
        clues[1] = self._hops(best, asked, elsewhere)
        clues[2, spoken] = 1
        clues = self._in_windows(clues)
        clues /= np.maximum.reduce(clues, axis=2, keepdims=True) + _WEAK_CLUES
        clues[2, SENTENCE] *= 2
        rivals = bm25[SENTENCE] * bm25[SENTENCE]

        rows = np.empty((FEATURES, self.size), np.float32)
        rows[0:4] = bm25
        rows[4:6] = bm25[PARAGRAPH].take(self.beside, mode="clip")
        rows[6] = bm25[NEAR] / (np.maximum.accumulate(bm25[NEAR]) + _TINY)  # the best so far?
        rows[COVERAGE] = coverage
        rows[8], rows[9] = left_open @ counts[:, SENTENCE], left_open @ counts[:, PARAGRAPH]
        rows[PHRASE:22] = clues.reshape(-1, self.size)
        # A paragraph's first sentence tends to name its subject.
        rows[22] = bm25[SENTENCE].take(self.firsts[PARAGRAPH])
        rows[23] = clues[1, SENTENCE].take(self.firsts[PARAGRAPH])
        rows[24], rows[25] = elsewhere, self.sides[self.size - best : 2 * self.size - best]
        # Of the question as a whole: is it long, and does one place match it well?
        rows[26], rows[27] = coverage.item(best), bm25.item(FAR, best)
        rows[28] = math.log(len(importance) + 1) - 2
        rows[RIVALS] = math.log(rivals @ rivals + 0.1) / 2
        rows[30] = len(spoken) > 0
        rows[31] = np.where(self.has_number, 1, -1) if kind is not None else 0
        rows[LENGTH:] = self.form
        # A term counts as there if its matches add up to about one of the word itself.
        there = importance[frequencies[SENTENCE] > 0.45].tolist()
        absent_share = 1 - len(there) / len(importance)
        return QuestionFit(
            rows, 1 in asked.values(), there.count(1), absent_share, kind is not None
        )

    def _counts(self, matches: Matches, sentences: Ints, spoken: Ints) -> tuple[Floats, Floats]:
        """Each term's count in each window, and its importance. A named speaker is a term too."""
        importance = np.append(matches.importance, 1) if len(spoken) else matches.importance
        cells = matches.terms * self.size + sentences
        counts = segment_sum(cells, matches.strengths, len(importance) * self.size)
        counts = counts.reshape(-1, self.size)
        counts[-1, spoken] = 1
        return self._in_windows(counts), importance

    def _in_windows(self, values: Floats) -> Floats:
        """The sum of each row over each window: (rows, sentences) -> (rows, windows, sentences)."""
        running = np.zeros((len(values), self.size + 1))
        np.add.accumulate(values, axis=1, out=running[:, 1:])
        sums = running.take(self.ends, axis=1)
        sums -= running.take(self.firsts, axis=1)
        return sums

    def _phrases(self, matches: Matches, sentences: Ints, rarity: Floats) -> Floats:
        """How much of the question's wording each sentence has, stop words included."""
        repeats = np.bincount(matches.terms, matches.shared_context > 0, len(rarity))
        worth = rarity / np.sqrt(repeats + 0.01)
        return segment_sum(sentences, matches.shared_context * worth[matches.terms], self.size)

    def _hops(self, best: int, asked: Container[int], elsewhere: Bools) -> Floats | float:
        """Follows the names that the best sentence adds to the question into other paragraphs.

        Each name has a weight of 1, which is shared among its mentions there.
        """
        names = sorted(term for term in self.index.names_in(best) if term not in asked)
        if not names:
            return 0
        which, words = self.index.find(np.array(names))
        sentences = self.index.sentences[words]
        counted = elsewhere[sentences]
        mentions = np.bincount(which, counted) + _TINY
        return segment_sum(sentences, counted / mentions[which], self.size)


def _rarest(matches: Matches) -> Matches:
    counts = np.bincount(matches.terms, minlength=len(matches.importance))
    kept = np.sort(np.where(counts, counts, np.inf).argsort(kind="stable")[:MAX_TERMS])
    terms, *others = (column[np.isin(matches.terms, kept)] for column in matches[:-1])
    return Matches._make([kept.searchsorted(terms), *others, matches.importance[kept]])
