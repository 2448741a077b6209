"""From tagged sentences to a model."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from trk.errors import TrkError
from trk.formats.corpora.tagged import TaggedSentence
from trk.formats.model import Model
from trk.learning import DEFAULT_WEIGHTING, Progress, fit_model
from trk.plugins.methods import Weighting
from trk.tagging.sentences import Examples, Sentences
from trk.tagging.spans import Spans
from trk.text.numbering import numbered

# Transitions take the square of this.
MAX_TAGS = 5_000


def train_tagger(
    sentences: Sequence[TaggedSentence],
    *,
    weighting: str | Weighting = DEFAULT_WEIGHTING,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """Fit a weighting to sentences, each of which begins with its words and their tags."""
    examples = as_examples(sentences)
    about = {
        "tags": examples.tagset,
        "spans": Spans(examples.tagset).hold_in(examples.tags, examples.bounds),
        "sentences": len(examples.bounds) - 1,
        "tokens": len(examples),
    }
    return fit_model("tag", weighting, examples, about, seed, progress)


def as_examples(sentences: Sequence[TaggedSentence]) -> Examples:
    for number, (words, tags, *_) in enumerate(sentences, 1):
        if len(words) != len(tags):
            raise TrkError(f"sentence {number} has {len(words)} words but {len(tags)} tags")
    names, numbers = numbered(chain.from_iterable(sentence[1] for sentence in sentences))
    if not names:
        raise TrkError("there are no tagged words to train on")
    if set(map(type, names)) != {str}:
        raise TrkError("every tag must be a str")
    if len(names) > MAX_TAGS:
        raise TrkError(
            f"{len(names):,} different tags are over the limit of {MAX_TAGS:,}; "
            "is --column the column of the tags?"
        )
    # The commonest tag comes first, and so wins ties.
    order = np.argsort(-np.bincount(numbers), kind="stable")
    text = Sentences.of([sentence[0] for sentence in sentences])
    return Examples(text, order.argsort()[numbers], [names[i] for i in order])
