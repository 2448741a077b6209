"""Trains a weighting for summaries."""

from __future__ import annotations

from collections.abc import Iterable

from trk.errors import TrkError
from trk.formats.model import Model
from trk.learning import DEFAULT_WEIGHTING, Example, Progress, fit_model
from trk.text.documents import Batch
from trk.text.languages import language_code


def train_summarizer(
    examples: Iterable[tuple[str, list[str], str]],
    *,
    weighting: str = DEFAULT_WEIGHTING,
    language: str | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """From each text, its references and the name of its data set."""
    language = language and language_code(language)
    usable = [
        Example(document, list(references), source)
        for text, references, source in examples
        for document in Batch([text], language).documents()
        if references
    ]
    if not usable:
        raise TrkError("nothing to train on: no record has both a text and references")
    return fit_model("summarize", weighting, usable, {"documents": len(usable)}, seed, progress)
