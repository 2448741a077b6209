"""What the question weighting sees of each sentence. No feature depends on the language.

They are part of the model format: a change here needs a new model.
"""

from __future__ import annotations

import math

import numpy as np

from trk.arrays import Floats, Ints, segment_sum
from trk.summaries.query.index import Matches, WordIndex
from trk.text.characters import DIGIT
from trk.text.documents import Document

# A question is matched against each sentence, its paragraph, and this many words on either side.
RADII = (50, 150)
K1, B = 1.0, 0.5  # of BM25
# Of a longer question only the rarest terms count, which bounds time and memory.
MAX_TERMS = 40
FEATURES = 30
_TINY = 1e-9


class Passages:
    """A document, prepared for any number of questions.

    The window of kind k around sentence i runs from sentence firsts[k, i] to before ends[k, i].
    Kind 0 is the sentence itself and kind 1 its paragraph. No window crosses from text to text.
    """

    def __init__(self, document: Document) -> None:
        batch, span, size = document.batch, document.span, len(document)
        self.size, self.index = size, WordIndex(document)
        word_bounds, own = batch.word_bounds[span.start : span.stop + 1], np.arange(size)
        opens, texts = batch.opens_block[span], batch.text_of[span]
        paragraph_bounds, self.paragraphs = np.append(opens.nonzero()[0], size), opens.cumsum() - 1
        # A gap between merged texts keeps the windows from reaching across.
        places = (word_bounds[:-1] + word_bounds[1:]) / 2 + texts * max(RADII)
        radii = np.array(RADII)[:, None]
        self.firsts = np.vstack(
            [own, paragraph_bounds[self.paragraphs], places.searchsorted(places - radii)]
        )
        self.ends = np.vstack(
            [own + 1, paragraph_bounds[self.paragraphs + 1], places.searchsorted(places + radii)]
        )
        self.text_ends = (texts[1:] != texts[:-1]).nonzero()[0]
        lengths = word_bounds[self.ends] - word_bounds[self.firsts] + 1.0
        means = np.add.reduce(lengths, axis=1, keepdims=True) / size
        self.saturation = (K1 * (1 - B + B * lengths / means)).astype(np.float32)
        # A sentence of the paragraph before, and one of the paragraph after.
        self.beside = np.array(
            [np.maximum(self.firsts[1] - 1, 0), np.minimum(self.ends[1], size - 1)]
        )
        numbers = segment_sum(self.index.sentences, self.index.initials == DIGIT, size)
        self.form = np.empty((8, size), np.float32)
        self.form[0:2] = np.log(lengths[:2]) - [[3], [4]]
        self.form[2], self.form[3] = opens, self.ends[1] == own + 1
        self.form[4] = np.minimum(numbers, 2) / 2
        self.form[5] = math.log(means.item(0)) - 3
        self.form[6] = min(8 * math.sqrt(numbers.sum() / lengths[0].sum()), 1.5)
        self.form[7] = self.form[1].take(own + 1, mode="clip")

    def features(self, question: str) -> Floats | None:
        """(FEATURES, sentences), or None if no word of the question is in the document."""
        matches = self.index.matches(question)
        if not len(matches.words):
            return None
        asked = len(matches.importance)
        if asked > MAX_TERMS:
            matches = _rarest(matches)
        sentences = self.index.sentences[matches.words]
        cells = matches.terms * self.size + sentences
        counts = segment_sum(cells, matches.strengths, len(matches.importance) * self.size)
        counts = self._in_windows(counts.reshape(-1, self.size))  # (terms, windows, sentences)
        present = np.minimum(counts, 1)
        frequencies = present @ np.ones(self.size, np.float32)
        idf = np.log((self.size + 1) / (frequencies + 0.5)) * matches.importance[:, None]
        idf = (idf * (frequencies > 0)).astype(np.float32)
        counts /= counts + self.saturation
        bm25 = np.matmul(idf.T[:, None], counts.swapaxes(0, 1))[:, 0]
        rarity = idf[:, 0]
        best = int(bm25[0].argmax())
        peaks = np.maximum.reduce(bm25, axis=1, keepdims=True) + _TINY

        rows = np.empty((FEATURES, self.size), np.float32)
        rows[0:4] = bm25 / peaks
        rows[4:6] = rows[1].take(self.beside)
        rows[6] = rarity @ present[:, 0] / (rarity.sum() + _TINY)
        # What the best sentence leaves unanswered, as the other half of a comparison.
        rows[7:9] = np.tensordot(
            rarity * (1 - present[:, 0, best]) * (2 / peaks.item(0)), counts[:, :2], 1
        )
        elsewhere = self.paragraphs != self.paragraphs[best]
        rows[9] = ~elsewhere
        links = self._in_windows(
            np.array(
                [self._phrases(matches, sentences, rarity), self._hops(best, matches, elsewhere)]
            )
        )[:, :3]
        links /= np.maximum.reduce(links, axis=2, keepdims=True) + np.float32([[[2]], [[0.3]]])
        rows[10:16] = links.reshape(6, -1)
        rows[16] = links[1, 0].take(self.firsts[1])
        rows[17] = rows[0].take(self.firsts[1])
        rivals = rows[0] * rows[0]
        rows[18:22] = [
            [rows.item(6, best)],
            [math.log(min(asked, MAX_TERMS) + 1) - 2],
            [math.log(rivals @ rivals + 0.1) / 2],
            [rows.item(3, best)],
        ]
        rows[22:] = self.form
        return rows

    def _in_windows(self, values: Floats) -> Floats:
        """The sum of each row over each window: (rows, sentences) -> (rows, windows, sentences)."""
        running = np.zeros((len(values), self.size + 1))
        np.add.accumulate(values, axis=1, out=running[:, 1:])
        return (running.take(self.ends, axis=1) - running.take(self.firsts, axis=1)).astype(
            np.float32
        )

    def _phrases(self, matches: Matches, sentences: Ints, rarity: Floats) -> Floats:
        """How much of each sentence has two neighbouring terms of the question side by side."""
        term_at = np.full(len(self.index.terms) + 1, -2)
        np.maximum.at(term_at, matches.words, matches.terms)
        paired = abs(term_at[matches.words + 1] - matches.terms) == 1
        return segment_sum(sentences, paired * rarity[matches.terms] * matches.strengths, self.size)

    def _hops(self, best: int, matches: Matches, elsewhere: Floats) -> Floats:
        """Follows the names that the best sentence adds to the question into other paragraphs.

        Each name has a weight of 1, which is shared among its mentions there.
        """
        index = self.index
        asked = set(matches.words[index.sentences[matches.words] == best].tolist())
        names = {
            index.terms.item(word) for word in index.names_in(best).tolist() if word not in asked
        }
        which, words = index.find(np.array(sorted(names), np.int64))
        sentences = index.sentences[words]
        counted = elsewhere[sentences]
        mentions = segment_sum(which, counted, len(names))
        return segment_sum(sentences, counted / np.maximum(mentions, 1)[which], self.size)


def _rarest(matches: Matches) -> Matches:
    counts = np.bincount(matches.terms, minlength=len(matches.importance))
    kept = np.sort(np.where(counts, counts, np.inf).argsort(kind="stable")[:MAX_TERMS])
    inside = np.isin(matches.terms, kept)
    terms = kept.searchsorted(matches.terms[inside])
    return Matches(
        terms, matches.words[inside], matches.strengths[inside], matches.importance[kept]
    )
