"""Trains a weighting for keyphrases."""

from __future__ import annotations

from collections.abc import Iterable

from trk.errors import TrkError
from trk.formats.model import Model, PathLike
from trk.keyphrases.candidates.phrases import Candidates
from trk.keyphrases.candidates.word_classes import Classifier
from trk.learning import DEFAULT_WEIGHTING, Example, Progress, fit_model
from trk.text.documents import Batch
from trk.text.languages import language_code


def train_extractor(
    examples: Iterable[tuple[str, list[str], str]],
    *,
    weighting: str = DEFAULT_WEIGHTING,
    language: str | None = None,
    tagger: Model | PathLike | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """From each text, its keyphrases and the name of its data set."""
    language, classify = language and language_code(language), Classifier(tagger)
    usable = []
    for text, keyphrases, source in examples:
        batch = Batch([text], language)
        if keyphrases and len(batch.terms):
            passages = Candidates(batch, classify(batch)).passages()
            usable += [Example(passage, list(keyphrases), source) for passage in passages]
    if not usable:
        raise TrkError("nothing to train on: no record has both a text and keyphrases")
    return fit_model("keywords", weighting, usable, {"documents": len(usable)}, seed, progress)
