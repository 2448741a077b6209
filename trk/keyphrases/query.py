"""How relevant each term or phrase is to a query."""

import numpy as np

from trk.arrays import Floats, segment_sum
from trk.keyphrases.candidates.phrases import Passage


def relevance(passage: Passage, of_phrases: bool) -> tuple[Floats, Floats]:
    """Each node's share of the query's terms, and how often it is in a sentence that has some."""
    found, members, (terms, _) = passage.candidates, passage.members(), passage.mentions()
    counts, asked = np.bincount(terms), max(len(found.query_terms), 1)
    match = (segment_sum(terms, found.matches[members], 0) > 0) / asked
    on_topic = found.matching_sentences[found.tokens.sentence_of[members]]
    nearness = segment_sum(terms, on_topic, 0) / counts
    if not of_phrases:
        return match, nearness
    sizes = passage.by_phrase(np.ones(len(counts)))
    match = passage.by_phrase(match)
    # A query may use a phrase's acronym.
    shorts = found.phrases.is_short_form & found.matches[found.phrases.mentions.starts]
    by_short = segment_sum(found.phrase_of, shorts, len(found.text_of))[passage.phrase_span] > 0
    return np.clip(match, by_short / asked, 1), passage.by_phrase(nearness) / sizes
