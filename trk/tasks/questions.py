"""Questions put to the summarizer, scored by how much of their evidence is kept."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from trk.formats.corpora.datasets import Dataset
from trk.formats.corpora.examples import Span
from trk.formats.model import Model
from trk.learning import DEFAULT_WEIGHTING, Example, fit_model
from trk.metrics.tallies import tally_evidence
from trk.summaries.summarizer import QUERY_WEIGHTING, summarize
from trk.tasks.base import Options, Predict, Protocol, Tallied
from trk.tasks.summarize import Summaries, counted_lines, length_of
from trk.text.documents import Batch
from trk.text.languages import language_code
from trk.text.words import count_words


class Located(str):
    """A summary that knows where its sentences are in the text."""

    spans: list[Span]


class Questions(Summaries):
    """An item is one question, whose answers are the spans of its evidence."""

    unit, always_queried, paper_rows = "questions", True, ({"system": "lead"},)

    def train(self, datasets: list[Dataset], language: str | None, **options: Any) -> Model:
        """An example is a text, and its answers are its questions, as (query, evidence)."""
        language = language and language_code(language)
        examples = [
            Example(document, asked, dataset.name)
            for dataset in datasets
            for text, items in groupby(dataset.items, lambda item: item.text)
            for asked in [[(item.query, item.answers) for item in items]]
            for document in Batch([text], language).documents()
        ]
        if options["weighting"] == DEFAULT_WEIGHTING:
            options["weighting"] = QUERY_WEIGHTING
        about = {"documents": len(examples)}
        return fit_model(self.name, examples=examples, about=about, language=language, **options)

    def unlabelled(self, text: str) -> Any:
        return super().unlabelled(text)._replace(query=" ".join(text.split()[:8]))

    def settings(self, protocol: Protocol) -> Options:
        return length_of(protocol)

    def predictor(self, protocol: Protocol, options: Options) -> Predict:
        options = options | length_of(protocol) | {"language": protocol.given_language}

        def predict(items: list[Any]) -> Iterator[str]:
            for text, asked in groupby(items, lambda item: item.text):
                summaries: Any = summarize(text, queries=[x.query for x in asked], **options)
                for summary in summaries:
                    located = Located(summary.text)
                    located.spans = [(each.start, each.end) for each in summary.sentences]
                    yield located

        return lambda items: [*predict(items)]

    def tallies(self, protocol: Protocol, items: list[Any], found: list[Any], seen: Any) -> Tallied:
        for item, summary in zip(items, found, strict=True):
            if isinstance(summary, Located):
                spans = summary.spans
            else:
                spans = [*filter(None, _places(counted_lines(summary, protocol), item.text))]
            yield tally_evidence(item.answers, _within_budget(item.text, spans, protocol.words))

    def details(self, items: list[Any], predictions: list[Any]) -> Options:
        lost = sum(
            _places(summary.splitlines(), item.text).count(None)
            for item, summary in zip(items, predictions, strict=True)
            if not isinstance(summary, Located)
        )
        note = {"note": f"has {lost:,} lines that are not in their text, and earn nothing"}
        return super().details(items, predictions) | (note if lost else {})


def _places(lines: list[str], text: str) -> list[Span | None]:
    """Where each line stands, in order if that can be, whatever its white space and case."""
    spans: list[Span | None] = []
    after = 0
    for words in filter(None, map(str.split, lines)):
        line = " ".join(words)
        if (start := text.find(line, after)) >= 0 or (start := text.find(line)) >= 0:
            spans.append((start, after := start + len(line)))
        else:
            match = re.search(r"\s+".join(map(re.escape, words)), text, re.IGNORECASE)
            spans.append(match.span() if match else None)
    return spans


def _within_budget(text: str, spans: list[Span], words: int | None) -> Iterator[Span]:
    """Whole sentences until the budget is spent, so that no system gains by overrunning it."""
    used = 0
    for start, end in spans:
        used += count_words(text[start:end])
        if words and used > words:
            return
        yield start, end
