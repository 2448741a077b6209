"""Summaries, scored by ROUGE at a budget."""

from collections.abc import Iterator
from typing import Any

from trk.errors import TrkError
from trk.formats.model import Model
from trk.metrics.rouge import Rouge, cut
from trk.metrics.tallies import tally_summary
from trk.parallel import Job
from trk.summaries.selection.length import Length
from trk.summaries.summarizer import QUERY_WEIGHTING, Summarizer
from trk.tasks.base import Options, Predict, Protocol, Tallied, TextTask
from trk.text.documents import Batch
from trk.text.words import count_words

# DUC's budget, for a corpus that states none.
DEFAULT_WORDS = 100
_IDFS = ("", ":epsilon=0", ":idf=log", ":idf=raw")
# With lead, the twelve rows of Barrios et al. Classic TextRank is first, for the paired tests.
_SIMILARITIES = ["overlap", "lcs", "cosine", *(f + idf for idf in _IDFS for f in ("bm25", "bm25+"))]


class Summaries(TextTask):
    name, own_options = "summarize", ("similarity", "diversity")
    paper_rows = (*({"similarity": spec} for spec in _SIMILARITIES), {"system": "lead"})

    def units(self, batches: Iterator[Batch], **options: Any) -> Iterator[Any]:
        return map(Batch.documents, batches)

    def with_budget(self, protocol: Protocol, words: int | None) -> Protocol:
        Length(protocol.sentences, protocol.words, protocol.ratio).check()
        given = protocol.words or protocol.ratio or protocol.sentences
        return protocol if given else protocol._replace(words=words or DEFAULT_WORDS)

    def settings(self, protocol: Protocol) -> Options:
        return length_of(protocol) | {"stems": protocol.language, "references": protocol.rouge}

    def default_weighting(self, options: Options) -> str:
        queried = options.get("query") or self.always_queried
        return QUERY_WEIGHTING if queried else super().default_weighting(options)

    def model_of(self, protocol: Protocol, options: Options) -> Model | None:
        queried = options.get("query") or self.always_queried
        options = options | {"query": "any" if queried else None}
        return Summarizer(**options).weigher.model

    def predictor(self, protocol: Protocol, options: Options) -> Predict:
        length = length_of(protocol) | {"overrun": True}
        return lambda items: [
            *map(str, self.run(Job(Summarizer, options | length), protocol, items))
        ]

    def from_record(self, record: dict[str, Any], place: str) -> str:
        if not isinstance(summary := record.get("summary"), str):
            raise TrkError(f'{place}: the record needs a "summary" that is a string')
        return summary

    def fault_in(self, item: Any, prediction: Any) -> str | None:
        return None if isinstance(prediction, str) else "not a string"

    def details(self, items: list[Any], predictions: list[Any]) -> Options:
        return {"words": sum(map(count_words, predictions)) / len(predictions)}

    def tallies(self, protocol: Protocol, items: list[Any], found: list[Any], seen: Any) -> Tallied:
        for item, summary in zip(items, found, strict=True):
            kept = "\n".join(counted_lines(cut(summary, protocol.words), protocol))
            if protocol.rouge == "best":
                yield tally_summary(Rouge.best(kept, item.answers, protocol.language))
            else:
                yield tally_summary(Rouge(item.answers, protocol.language)(kept))


def counted_lines(summary: str, protocol: Protocol) -> list[str]:
    """Up to the number of sentences. A summary that is all on one line is split into its own."""
    lines = [line for line in summary.splitlines() if line.strip()]
    if protocol.sentences and len(lines) == 1:
        batch = Batch(lines, protocol.language, verbatim=True)
        lines = [*map(batch.sentence_text, range(len(batch)))]
    return lines[: protocol.sentences]


def length_of(protocol: Protocol) -> Options:
    return {"sentences": protocol.sentences, "words": protocol.words, "ratio": protocol.ratio}
