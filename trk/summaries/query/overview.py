"""Answers a question such as "Who is Ahab, and what is his role?" with a summary of its subject."""

from functools import cache

import numpy as np

from trk.arrays import Floats
from trk.graph.pagerank import pagerank
from trk.summaries.query.english import ASKS_FOR_OVERVIEW
from trk.summaries.query.features import FAR, PHRASE, SENTENCE, Passages
from trk.summaries.summarizer import Summarizer
from trk.text.documents import Document
from trk.text.words import Words

# Where a phrase or a heading matches this well, the answer is in that one place.
CLOSE_MATCH = 0.75
# A part of the text is about the subject if it matches this well, against the best part.
LOOSE_MATCH = 0.2
# A subject that takes up this share of the text is more than any one section's.
PERVASIVE = 0.5
# A summary's scores count from their median to so many times that: else an abstract would answer
# anything, and a side issue nothing.
MAX_SALIENCE = 6


def overview(
    document: Document, passages: Passages, query: str, features: Floats | None
) -> Floats | None:
    """Each sentence's worth in a summary of the subject, or None if that is not what is asked."""
    if passages.speakers or not ASKS_FOR_OVERVIEW.search(query):
        return None
    if not (passages.index.matches(Words(query).spellings())[0].importance == 1).any():
        return _salience(document)  # no word names a subject, so it is the whole text
    if features is None:
        return None
    extent = (features[FAR] > LOOSE_MATCH).mean()
    has_section = extent < PERVASIVE and (features[SENTENCE, passages.headings] > CLOSE_MATCH).any()
    if has_section or features[PHRASE].max() > CLOSE_MATCH:
        return None
    # The more of the text is about the subject, the less a sentence needs to name it.
    relevance = extent + features[:FAR].sum(axis=0) / 2
    salience = _salience(document)
    worth = (salience / np.median(salience)).clip(1, MAX_SALIENCE) * relevance
    return best_match_first(worth, features)


def best_match_first(restart: Floats, features: Floats) -> Floats:
    """However unusual the text, the sentence that matches best has the most restarts."""
    restart[features[SENTENCE].argmax()] = restart.max() * (1 + 1e-6)
    return restart


def _salience(document: Document) -> Floats:
    """The scores of an ordinary summary."""
    summarizer = _summarizer()
    edges = document.batch.shared(summarizer.edges_by_number)[document.number]
    return pagerank(summarizer.walk(document, edges, None).graph)


@cache
def _summarizer() -> Summarizer:
    return Summarizer()
