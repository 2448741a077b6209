"""The topics of a collection, from the ranking of each of its documents."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Floats, Ints, first_seen, segment_sum
from trk.keyphrases.candidates.phrases import Candidates, Passage
from trk.keyphrases.selection import Description, distinct_topics, usual_spelling
from trk.text.characters import UPPER
from trk.text.terms import Lexicon
from trk.text.words import Words

# A document votes for a phrase with this power of its score, as a share of the best one's. Below 1,
# a phrase that is near the top in several documents beats one that is first in one.
VOTE_POWER = 0.5
# A shorter text has too few phrases to give one of them a whole vote.
FULL_VOTE_WORDS = 100
# Words such as "thing" and "time" are in most texts, and are the topic of none.
LONE_NOUN_VOTE = 0.4
# Texts that lack the query decide only if all of them do.
OFF_TOPIC_VOTE = 1e-9


class Topic(NamedTuple):
    """`documents` is how many of the texts mention it, and `sources` are their numbers, from 0."""

    text: str
    score: float
    documents: int
    sources: list[int]


class Collection:
    """Tallies the phrases of documents as they come, and keeps none of their other arrays."""

    def __init__(self) -> None:
        self.keys: list[Ints] = []
        self.are_acronyms: list[Bools] = []
        self.votes: list[Floats] = []
        self.spellings: list[str] = []
        self.lexicons: list[Lexicon] = []
        self.mentioned: list[Ints] = []  # rows of keys, of whether they are acronyms, of documents
        self.long_forms: dict[int, int] = {}

    def add(self, passage: Passage, scores: Floats, number: int, lacks_query: bool) -> None:
        found = passage.candidates
        keys = found.phrases.keys[passage.phrase_span]
        weight = min(passage.word_count / FULL_VOTE_WORDS, 1) ** 0.5
        weight *= OFF_TOPIC_VOTE if lacks_query else 1
        self.keys.append(keys)
        examples = found.phrases.examples.starts[passage.phrase_span]
        self.are_acronyms.append(found.tokens.may_be_acronyms(examples))
        weights = np.where(found.are_lone_nouns[passage.phrase_span], LONE_NOUN_VOTE, 1)
        self.votes.append(weight * weights * (scores / scores.max()) ** VOTE_POWER)
        if found.scope.candidates is None:
            self.spellings += passage.phrases
        else:
            self.spellings += [found.scope.listed(found.tokens).spellings[k] for k in keys.tolist()]
        self.lexicons += [found.tokens.lexicon] * len(keys)
        rows, bounds = found.shared(_mentioned)
        rows = rows[:, bounds[passage.index] : bounds[passage.index + 1]]
        self.mentioned.append(np.vstack([rows, np.full(rows.shape[1], number)]))
        for short, long in found.shared(_acronyms).get(passage.index, ()):
            self.long_forms.setdefault(short, long)

    def topics(self, top: int, may_nest: bool) -> list[Topic]:
        if not self.keys:
            return []
        own_keys = np.concatenate(self.keys)
        keys = self._in_long_form(own_keys, np.concatenate(self.are_acronyms))
        mentioned, are_acronyms, documents = np.hstack(self.mentioned)
        mentioned = self._in_long_form(mentioned, are_acronyms > 0)
        firsts, topic_of = first_seen(keys)
        votes = segment_sum(topic_of, np.concatenate(self.votes), len(firsts))

        def rows(topic: int) -> list[int]:
            own = (topic_of == topic).nonzero()[0]
            return own[own_keys[own] == keys[own]].tolist() or own.tolist()

        def described(topic: int) -> Description:
            row = rows(topic)[0]
            terms = self.lexicons[row].terms(Words(self.spellings[row]).spellings())
            return frozenset(filter(None, terms)) or frozenset([self.spellings[row]]), may_nest

        topics = []
        for topic, score in islice(distinct_topics(votes / votes.sum(), described), top):
            sources = np.unique(documents[mentioned == keys[firsts[topic]]]).tolist()
            text = usual_spelling([self.spellings[row] for row in rows(topic)])
            topics.append(Topic(text, score, len(sources), sources))
        return topics

    def _in_long_form(self, keys: Ints, are_acronyms: Bools) -> Ints:
        """An acronym that one document explains means the same in the others."""
        keys = keys.copy()
        shorts = (are_acronyms & np.isin(keys, list(self.long_forms))).nonzero()[0]
        keys[shorts] = [self.long_forms[key] for key in keys[shorts].tolist()]
        return keys


def _mentioned(found: Candidates) -> tuple[Ints, Ints]:
    """All the phrases of the prose, on the shortlist or not, and each text's bounds. The two rows
    hold their keys, and whether they may be acronyms.
    """
    keys, words, counts = found.phrases.everything
    order = counts.nonzero()[0]
    order = order[words[order].argsort()]
    rows = np.array([keys[order], found.tokens.may_be_acronyms(words[order])])
    return rows, words[order].searchsorted(found.tokens.bounds)


def _acronyms(found: Candidates) -> dict[int, set[tuple[int, int]]]:
    """For each text, the keys of its acronyms and of their long forms."""
    tokens, mentions = found.tokens, found.phrases.mentions
    is_word = mentions.ends - mentions.starts == 1
    some = found.phrases.is_short_form & is_word & (tokens.finals[mentions.starts] == UPPER)
    starts, longs = mentions.starts[some], found.phrases.keys[found.phrase_of[some]]
    pairs: dict[int, set[tuple[int, int]]] = {}
    for text, short, long in np.array(
        [tokens.text_of[starts], tokens.keys(starts, starts + 1), longs]
    ).T.tolist():
        pairs.setdefault(text, set()).add((short, long))
    return pairs
