"""Puts a method of any task behind one interface: texts in, the scores of their nodes out."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Floats, bounds_of
from trk.checks import samples
from trk.formats.model import Model
from trk.keyphrases.extractor import Extractor
from trk.plugins.methods import TASKS, TaskName
from trk.summaries.summarizer import Summarizer
from trk.summaries.summary import SentenceRanking
from trk.tagging.sentences import Sentences
from trk.tagging.tagger import Tagger
from trk.text.documents import Text
from trk.training import train

TRAINING_DATA: dict[str, Any] = dict.fromkeys(TASKS, partial(samples.records, 30))
TRAINING_DATA["tag"] = partial(samples.tagged_sentences, 200, 0)


class Trial(NamedTuple):
    """`spec` names a method of this `kind`: similarity or weighting. `model` is a file."""

    task: TaskName
    kind: str
    spec: str
    model: str | None = None
    query: str | None = None  # for a weighting that needs one

    def train(self) -> Model:
        data = samples.questions(30) if self.query else TRAINING_DATA[self.task]()
        return train(data, task=self.task, weighting=self.spec, language="en")

    def scorer(self, backend: str = "numpy") -> Callable[[list[str]], list[Floats]]:
        options: dict[str, Any] = {self.kind: self.spec, "model": self.model, "backend": backend}
        options |= {"query": self.query} if self.query else {}
        make, score = SCORERS[self.task]
        return partial(score, make(**options))


def _node_scores(ranker: Summarizer | Extractor, texts: list[str]) -> list[Floats]:
    scores = [np.zeros(0) for _ in texts]
    for ranking in ranker.rankings([Text(text, lines=True) for text in texts]):
        number = ranking.document.number if isinstance(ranking, SentenceRanking) else ranking.number
        scores[number] = ranking.scores
    return scores


def _tag_scores(tagger: Tagger, texts: list[str]) -> list[Floats]:
    """Both walks' scores, before `combine`: a tree there may magnify the smallest difference."""
    sentences = [line.split() for text in texts for line in text.splitlines()]
    if not sentences:
        return [np.zeros(0) for _ in texts]
    lattice = tagger.lattice(Sentences.of(sentences))
    tagger.rank(lattice)
    walks = [lattice.walk(inverse, tagger.backend).scores for inverse in (False, True)]
    word_bounds = bounds_of([len(text.split()) for text in texts])
    node_bounds = lattice.nodes.bounds[lattice.ambiguous.searchsorted(word_bounds)]
    return [np.ravel([walk[i:j] for walk in walks]) for i, j in pairwise(node_bounds)]


SCORERS: dict[str, Any] = {
    "summarize": (partial(Summarizer, language="en"), _node_scores),
    "keywords": (partial(Extractor, language="en"), _node_scores),
    "tag": (Tagger, _tag_scores),
}
