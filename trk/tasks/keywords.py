"""Keyphrases, scored by F1 at fixed cut-offs."""

from collections.abc import Iterator
from typing import Any

from trk.errors import TrkError
from trk.formats.corpora.examples import is_strings
from trk.keyphrases.candidates.phrases import find_passages
from trk.keyphrases.candidates.scope import Scope
from trk.keyphrases.candidates.word_classes import load_tagger
from trk.keyphrases.extractor import Extractor
from trk.metrics.tallies import CUTOFFS, tally_keyphrases
from trk.parallel import Job
from trk.tasks.base import Options, Predict, Protocol, Tallied, TextTask
from trk.text.documents import Batch


class Keyphrases(TextTask):
    name, own_options = "keywords", ("tagger",)
    paper_rows = ({"weighting": "plain"}, {"weighting": "position"})

    def units(self, batches: Iterator[Batch], **options: Any) -> Iterator[Any]:
        tagger = (model := options.get("tagger")) and load_tagger(model)
        for batch in batches:
            yield find_passages(batch.texts, Scope(), batch.lexicons[0].language, tagger=tagger)

    def predictor(self, protocol: Protocol, options: Options) -> Predict:
        job = Job(Extractor, options | {"top": max(CUTOFFS), "tagger": protocol.tagger})
        return lambda items: [[k.text for k in found] for found in self.run(job, protocol, items)]

    def from_record(self, record: dict[str, Any], place: str) -> list[str]:
        if isinstance(given := record.get("keywords"), list):
            phrases: Any = [item.get("text") if isinstance(item, dict) else item for item in given]
            if is_strings(phrases):
                return phrases
        raise TrkError(f'{place}: the record needs "keywords": strings, or {{"text": ...}}')

    def fault_in(self, item: Any, prediction: Any) -> str | None:
        return None if is_strings(prediction) else "not a list of strings"

    def tallies(self, protocol: Protocol, items: list[Any], found: list[Any], seen: Any) -> Tallied:
        for item, phrases in zip(items, found, strict=True):
            yield tally_keyphrases(item.answers, phrases, protocol.language)
