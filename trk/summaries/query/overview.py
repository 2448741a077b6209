"""Answers a question such as "Who is Ahab, and what is his role?" with a summary of its subject."""

import math
from functools import cache

import numpy as np

from trk.arrays import Floats, distinct, segment_sum
from trk.graph.pagerank import pagerank
from trk.summaries.query.english import ASKS_FOR_OVERVIEW
from trk.summaries.query.features import (
    COVERAGE,
    FAR,
    LENGTH,
    NEAR,
    PARAGRAPH,
    PARAGRAPH_LENGTH,
    PHRASE,
    RIVALS,
    SENTENCE,
    PreparedDocument,
    QuestionFit,
)
from trk.summaries.query.index import WordIndex
from trk.summaries.summarizer import Summarizer
from trk.text.documents import Document
from trk.text.languages import ENGLISH

# The log odds that a question asks for an overview, in any language: a logistic regression of
# SQuALITY's questions against factual ones. Such a question has few words of the text, many that
# the text lacks, and matches in many places.
ODDS_BASE, ODDS_FOUND, ODDS_ABSENT, ODDS_RIVALS = -1.3, -2.3, 4.2, 2.6
# In English, a word such as "describe" says more, though a factual question may have one too.
ODDS_CUE, ODDS_NO_CUE = 4, -1
LONGEST_NAME = 3  # in terms
# Where a phrase or a heading matches this well, the answer is in that one place.
CLOSE_MATCH = 0.75
# A part of the text is about the subject if it matches this well, against the best part.
LOOSE_MATCH = 0.2
# A subject that takes up this share of the text is more than any one section's.
PERVASIVE = 0.5
# A summary's scores count within this range around their median: else an abstract would answer
# anything, and a side issue nothing.
SALIENCE_RANGE = 0.3, 10
# A log-linear model of a sentence's worth, fitted to SQuALITY's train and dev splits.
SALIENCE_POWER = 1.4
RELEVANCE = {
    **{SENTENCE: 0.5, PARAGRAPH: 0.5, NEAR: 0.3, FAR: 0.5, COVERAGE: 0.4, PHRASE: 0.9},
    **{LENGTH: -0.35, PARAGRAPH_LENGTH: 0.2},
}
# A sentence whose terms are all in better sentences keeps exp(-this) of its worth.
REDUNDANCY = 1.3


def overview(
    document: Document, prepared: PreparedDocument, query: str, fit: QuestionFit
) -> Floats | None:
    """Each sentence's worth in a summary of the subject, or None if that is not what is asked."""
    if prepared.speakers:
        return None
    features, is_named = fit.features, ASKS_FOR_OVERVIEW.search(query)
    if is_named and not fit.has_subject:  # so the subject is the whole text
        return _novel(_salience(document, prepared), prepared.index)
    cue = ODDS_CUE if is_named else ODDS_NO_CUE if document.language == ENGLISH else 0
    if features is None or _odds(fit, features) + cue <= 0:
        return None
    extent = (features[FAR] > LOOSE_MATCH).mean()
    if _has_one_place(fit, features, prepared, extent):
        return None
    salience = _salience(document, prepared)
    worth = (salience / np.median(salience)).clip(*SALIENCE_RANGE) ** SALIENCE_POWER
    worth *= np.exp([*RELEVANCE.values()] @ features[[*RELEVANCE]])
    # The more of the text is about the subject, the less a sentence needs to be near its name.
    worth *= np.minimum(extent / PERVASIVE + features[:FAR].sum(axis=0), 1)
    opener = np.where(features[SENTENCE] >= CLOSE_MATCH * features[SENTENCE].max(), worth, 0)
    return with_first(_novel(worth, prepared.index), int(opener.argmax()))


def _odds(fit: QuestionFit, features: Floats) -> float:
    """High if the matches point to no one place."""
    odds = ODDS_BASE + ODDS_FOUND * math.log(fit.found + 0.5) + ODDS_ABSENT * fit.absent_share
    return -math.inf if fit.asks_for_quantity else odds + ODDS_RIVALS * features.item(RIVALS, 0)


def _has_one_place(
    fit: QuestionFit, features: Floats, prepared: PreparedDocument, extent: float
) -> bool:
    """Whether a sentence, a phrase or a heading matches closely, or all matches lie together."""
    is_long = fit.found > LONGEST_NAME
    if is_long and features[COVERAGE].max() > CLOSE_MATCH:
        return True
    phrase = features[PHRASE].max() if is_long or not fit.absent_share else 0  # else just a name
    closest = features[SENTENCE, prepared.headings].max(initial=phrase)
    if extent < PERVASIVE and closest > CLOSE_MATCH:
        return True
    places = (features[SENTENCE] > LOOSE_MATCH).nonzero()[0]
    is_near = features[NEAR] > LOOSE_MATCH
    return bool(len(places) > 1 and is_near[places[0] : places[-1]].all() and not is_near.all())


def _novel(worth: Floats, index: WordIndex) -> Floats:
    """The worth of each sentence, marked down for the terms that better sentences have."""
    content = index.terms > 0
    sentences, terms = index.sentences[content], distinct(index.terms[content])[1]
    best = np.zeros(len(terms))  # for each term, the worth of the best sentence that has it
    np.maximum.at(best, terms, worth[sentences])
    said = segment_sum(sentences, best[terms] > worth[sentences], len(worth))
    return worth * np.exp(-REDUNDANCY * said / (np.bincount(sentences, minlength=len(worth)) + 1))


def with_first(restart: Floats, match: int) -> Floats:
    """However unusual the text, a sentence that matches well has the most restarts."""
    restart[match] = restart.max() * (1 + 1e-6)
    return restart


def _salience(document: Document, prepared: PreparedDocument) -> Floats:
    """The scores of an ordinary summary."""
    if prepared.salience is None:
        summarizer = _summarizer()
        edges = document.batch.shared(summarizer.edges_by_number)[document.number]
        prepared.salience = pagerank(summarizer.walk(document, edges, None).graph)
    return prepared.salience


@cache
def _summarizer() -> Summarizer:
    return Summarizer()
