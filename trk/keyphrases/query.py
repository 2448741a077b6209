"""How relevant each term or phrase is to a query."""

import numpy as np

from trk.arrays import Floats, segment_ids, segment_sum
from trk.keyphrases.candidates.phrases import Passage


def relevance(passage: Passage, query: str, of_phrases: bool) -> tuple[Floats, Floats]:
    """Each node's share of the query's terms, and how often it is in a sentence that has some."""
    document = passage.document
    asked = document.terms_of(query)
    bounds = document.batch.word_bounds[document.span.start : document.span.stop + 1]
    sentence_of = segment_ids(bounds)
    hits = np.isin(document.batch.terms[bounds[0] : bounds[-1]], asked)
    on_topic = segment_sum(sentence_of, hits, len(document)) > 0
    terms, places = passage.mentions()
    counts = np.bincount(terms)
    match = (segment_sum(terms, hits[places], 0) > 0) / max(len(asked), 1)
    nearness = segment_sum(terms, on_topic[sentence_of[places]], 0) / counts
    if of_phrases:
        sizes = passage.by_phrase(np.ones(len(counts)))
        return np.minimum(passage.by_phrase(match), 1), passage.by_phrase(nearness) / sizes
    return match, nearness
