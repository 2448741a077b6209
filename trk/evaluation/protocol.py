"""The conditions that every row of a comparison runs under, and its scoring."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from trk.evaluation.corpus import Corpus
from trk.evaluation.metrics import tallies as metrics
from trk.evaluation.metrics.rouge import Rouge
from trk.evaluation.significance import Tallies
from trk.formats.corpora.datasets import Dataset
from trk.plugins.methods import Task
from trk.summaries.selection.length import Length
from trk.text.detection import detect_language
from trk.text.languages import language_code
from trk.text.words import Words, count_words

# DUC's budget, for a corpus that states none.
DEFAULT_WORDS = 100
LANGUAGE_SAMPLE = 25


class Protocol(NamedTuple):
    """Scorers and outside systems are always told the `language`; trk only if the user gave it."""

    task: Task
    language: str
    language_given: bool = False
    words: int | None = None
    ratio: float | None = None
    seed: int = 0
    tagset: str | None = None
    tagger: str | None = None

    @classmethod
    def of(cls, corpus: Corpus, data: Dataset, language: str | None, **given: Any) -> Protocol:
        stated = language or (corpus.manifest and corpus.manifest.language)
        code = language_code(stated) if stated else _commonest_language(data)
        protocol = cls(data.task, code, bool(language), **given)  # type: ignore[arg-type]
        Length(None, protocol.words, protocol.ratio).check()
        if data.task != "summarize":
            return protocol._replace(words=None, ratio=None)
        if protocol.words or protocol.ratio:
            return protocol
        return protocol._replace(words=(corpus.manifest and corpus.manifest.words) or DEFAULT_WORDS)

    def tallies(
        self, items: list[Any], predictions: list[Any], vocabularies: list[set[str]] | None = None
    ) -> Tallies:
        """`vocabularies` has, for each sentence, the words that its tagger was trained on."""
        pairs = zip(items, predictions, strict=True)
        if self.task == "tag":
            spans = metrics.marks_spans(tag for sentence in items for tag in sentence.tags)
            rows = [
                metrics.tally_tags(gold, tags, vocabularies[n] if vocabularies else None, spans)
                for n, (gold, tags) in enumerate(pairs)
            ]
        elif self.task == "keywords":
            rows = [metrics.tally_keyphrases(x.answers, found, self.language) for x, found in pairs]
        else:
            rows = [
                metrics.tally_summary(Rouge(x.answers, self.language), cut(summary, self.words))
                for x, summary in pairs
            ]
        return Tallies.of(rows)


def cut(summary: str, words: int | None) -> str:
    """The first so many words, counted as the summarizer counts them. Lines stay lines."""
    if words is None:
        return summary
    kept = []
    for line in summary.splitlines():
        if words > 0 and (count := count_words(line)) <= words:
            kept.append(line)
        elif words > 0:
            spaced = count == len(line.split())
            kept.append(
                " ".join(line.split()[:words]) if spaced else line[: Words(line).ends[words - 1]]
            )
        words -= count
    return "\n".join(kept)


def _commonest_language(data: Dataset) -> str:
    sample = data.items[:: len(data.items) // LANGUAGE_SAMPLE + 1]
    if data.task == "tag":
        return detect_language(" ".join(word for sentence in sample for word in sentence.words))
    return Counter(detect_language(item.text) for item in sample).most_common(1)[0][0]
