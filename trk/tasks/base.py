"""What training, evaluation and benchmarks ask of a task. An `item` is one of a data set."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, groupby
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from trk.errors import PluginError, TrkError, UsageError
from trk.formats.corpora.datasets import DataOptions, Dataset
from trk.formats.corpora.examples import ANSWER_FIELDS, LabelledText, records_in
from trk.formats.model import Model
from trk.learning import DEFAULT_WEIGHTING, Example, fit_model, load_weigher
from trk.metrics.tallies import Tally
from trk.parallel import Job, map_texts
from trk.plugins.methods import System, TaskName
from trk.text.detection import detect_language
from trk.text.documents import Batch
from trk.text.languages import language_code
from trk.text.words import count_words

LANGUAGE_SAMPLE = 25
Options = dict[str, Any]
Tallied = Iterable[Tally]
Predict = Callable[[list[Any]], list[Any]]


class Protocol(NamedTuple):
    """The conditions that every row of a comparison runs under.

    Scorers and outside systems are told the `language`; trk only the one that the user gave.
    """

    task: Task
    language: str
    given_language: str | None = None
    words: int | None = None
    ratio: float | None = None
    sentences: int | None = None
    rouge: str = "pooled"
    seed: int = 0
    tagset: str | None = None
    tagger: str | None = None
    jobs: int = 1
    raw: bool = False


class Task(ABC):
    name: ClassVar[TaskName]
    unit: ClassVar[str] = "records"
    own_options: ClassVar[tuple[str, ...]] = ()  # those that no other task takes
    retrains: ClassVar[bool] = False  # whether a train split replaces the bundled model
    content: ClassVar[slice] = slice(1, None)  # the fields of an item that scores depend on
    max_growth: ClassVar[int] = 2  # the power of a text's length that a weighting may cost
    always_queried: ClassVar[bool] = False  # or else a query makes a row of its own
    divisible: ClassVar[bool] = False  # whether folds may cut a document, for want of documents
    training: ClassVar[Options] = {}  # the options of a model that is trained to be scored
    paper_rows: ClassVar[Sequence[Options]] = ()  # what trk's default is compared with

    @abstractmethod
    def train(self, datasets: list[Dataset], language: str | None, **options: Any) -> Model: ...

    def model_of(self, protocol: Protocol, options: Options) -> Model | None:
        """The model that trk uses with these options, if any."""
        return load_weigher(self.name, options.get("weighting"), options.get("model")).model

    @abstractmethod
    def predictor(self, protocol: Protocol, options: Options) -> Predict: ...

    @abstractmethod
    def read_predictions(self, text: str, name: str, data: Dataset, how: DataOptions) -> list[Any]:
        """Another tool's output, in the records that trk writes, lined up with the items."""

    @abstractmethod
    def fault_in(self, item: Any, prediction: Any) -> str | None: ...

    @abstractmethod
    def tallies(self, protocol: Protocol, items: list[Any], found: list[Any], seen: Any) -> Tallied:
        """What each prediction adds to the scores. seen[i] may read item i's training data."""

    def with_budget(self, protocol: Protocol, words: int | None) -> Protocol:
        """The protocol with the length that applies. `words` is the corpus's own budget."""
        if protocol.words or protocol.ratio or protocol.sentences or protocol.rouge != "pooled":
            raise UsageError(f"a length and ROUGE are for summaries, and this is {self.name}")
        return protocol

    def settings(self, protocol: Protocol) -> Options:
        """What the scores depend on, for the signature of a report."""
        return {
            "stems": protocol.language,
            "tagger": protocol.tagger and Path(protocol.tagger).name,
        }

    def describe(self, item: Any, output: Any) -> Options:
        """An item and its prediction, as they are shown beside its scores."""
        return {"id": item.id, "query": item.query, "answers": item.answers, "output": output}

    def default_weighting(self, options: Options) -> str:
        return DEFAULT_WEIGHTING

    def bundled_suits(self, protocol: Protocol, items: list[Any]) -> bool:
        """Whether the bundled model belongs beside a retrained one, when no row is named."""
        return False

    def input_of(self, item: Any) -> Any:
        """What an outside system is given."""
        return item.text

    def run_system(self, call: Callable[..., Any], system: System, items: list[Any]) -> Any:
        references = [getattr(item, "answers", None) for item in items]
        queries = [getattr(item, "query", None) for item in items]
        return call(
            system.run, [*map(self.input_of, items)], references=references, queries=queries
        )

    def checked(self, author: str, items: list[Any], output: Any) -> list[Any]:
        """One prediction an item. This is apart from predicting, so benchmarks do not time it."""
        if not isinstance(output, list) or len(output) != len(items):
            raise PluginError(f"{author} must give a list, with one prediction an item")
        for number, (item, prediction) in enumerate(zip(items, output, strict=True), 1):
            if fault := self.fault_in(item, prediction):
                raise PluginError(f"{author}: {fault}, in prediction {number}")
        return output

    def documents_of(self, items: list[Any]) -> list[Any]:
        """The document of each item. A document stays whole in folds and in resampling."""
        return [item.text for item in items]

    def language_of(self, items: list[Any]) -> str:
        sample = items[:: len(items) // LANGUAGE_SAMPLE + 1]
        return Counter(detect_language(item.text) for item in sample).most_common(1)[0][0]

    def words_in(self, item: Any) -> int:
        return count_words(item.text)

    def unlabelled(self, text: str) -> Any:
        return LabelledText("", text, [text])

    def grown(self, pool: list[Any], sentences: int) -> list[Any]:
        """One text of that many sentences: the pool's end to end, and again if they run out."""
        parts, found = [], 0
        for number, example in enumerate(cycle(pool), 1):
            ends = Batch([example.text]).ends[: sentences - found]
            if len(ends):
                parts.append(example.text[: ends[-1]])
            if (found := found + len(ends)) == sentences:
                break
            if not found and number == len(pool):
                raise TrkError("the texts have no sentences to time")
        return [pool[0]._replace(text="\n\n".join(parts))]

    def details(self, items: list[Any], predictions: list[Any]) -> Options:
        """What a row of a report says beside its scores."""
        return {}


class TextTask(Task):
    """A task whose items are texts with answers, and whose methods run through `TextRank`."""

    @abstractmethod
    def units(self, batches: Iterator[Batch], **options: Any) -> Iterator[Any]:
        """The documents of each batch, as this task's weightings see them."""

    @abstractmethod
    def from_record(self, record: dict[str, Any], place: str) -> Any: ...

    def train(self, datasets: list[Dataset], language: str | None, **options: Any) -> Model:
        language = language and language_code(language)
        own = {name: options.pop(name) for name in self.own_options if name in options}
        items = [(item, dataset.name) for dataset in datasets for item in dataset.items]
        units = self.units((Batch([item.text], language) for item, _ in items), **own)
        examples = [
            Example(unit, list(item.answers), source)
            for (item, source), found in zip(items, units, strict=True)
            for unit in found
        ]
        if not examples:
            answers = ANSWER_FIELDS[self.name][0]
            raise TrkError(f"nothing to train on: no record has both a text and {answers}")
        about = {"documents": len(examples)}
        return fit_model(self.name, examples=examples, about=about, language=language, **options)

    def run(self, job: Job, protocol: Protocol, items: list[Any]) -> Iterator[Any]:
        """Each item's result. With the option `query`, each is given its own."""
        queried = job.settings.get("query")
        for query, group in groupby(items, lambda item: item.query if queried else None):
            own = Job(
                job.make, job.settings | {"query": query, "language": protocol.given_language}
            )
            yield from map_texts(own, [x.text for x in group], 1 if query else protocol.jobs, None)

    def read_predictions(self, text: str, name: str, data: Dataset, how: DataOptions) -> list[Any]:
        if len({item.id for item in data.items}) < len(data.items):
            raise TrkError(f"{data.name}: some ids repeat, so predictions cannot be matched by id")
        found: dict[str, Any] = {}
        for place, identifier, record in records_in(text, name):
            if identifier in found:
                raise TrkError(f"{place}: the id {identifier!r} has come before; keep only one")
            found[identifier] = self.from_record(record, place)
        if missing := [item.id for item in data.items if item.id not in found]:
            raise TrkError(
                f"{name}: no record for {len(missing)} of the {len(data.items)} ids of "
                f"{data.name}, such as {missing[0]!r}"
            )
        return [found[item.id] for item in data.items]
