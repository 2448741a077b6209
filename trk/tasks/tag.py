"""Tags on gold words, scored by accuracy, or by span F1 if they mark spans."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, ClassVar

from trk.errors import TrkError
from trk.formats.corpora.datasets import DataOptions, Dataset, is_json_lines
from trk.formats.corpora.examples import is_strings, records_in
from trk.formats.corpora.tagged import TaggedSentence, layout_of, parse_tagged
from trk.formats.model import Model
from trk.metrics.tallies import tally_tags
from trk.tagging.tagger import DIRECTIONS, Tagger
from trk.tagging.training import train_tagger
from trk.tasks.base import LANGUAGE_SAMPLE, Options, Predict, Protocol, Tallied, Task
from trk.text.detection import detect_language
from trk.text.languages import ENGLISH
from trk.text.span_tags import marks_spans

CONFUSIONS = 5
MIN_SHARED_TAGS = 0.995


class Tagging(Task):
    name, unit, own_options, retrains = "tag", "sentences", ("direction",), True
    content, max_growth, divisible = slice(2), 1, True
    # It learns the scored tags alone, as the other systems do.
    training: ClassVar[Options] = {"layers": (), "dev": ()}
    paper_rows: ClassVar[Sequence[Options]] = (
        {"system": "baseline"},
        *({"weighting": "hmm", "direction": d} for d in DIRECTIONS),
    )

    def train(self, datasets: list[Dataset], language: str | None, **options: Any) -> Model:
        sentences = [item for dataset in datasets for item in dataset.items]
        return train_tagger(sentences, language=language, **options)

    def model_of(self, protocol: Protocol, options: Options) -> Model | None:
        return self._tagger(protocol, options).model

    def _tagger(self, protocol: Protocol, options: Options) -> Tagger:
        return Tagger(tagset=protocol.tagset or "upos", **options)

    def bundled_suits(self, protocol: Protocol, items: list[Any]) -> bool:
        """If the text is English, and the model has nearly all of its tags."""
        known = set(self._tagger(protocol, {}).tagset) if protocol.language == ENGLISH else ()
        tags = [tag for sentence in items for tag in sentence.tags]
        return sum(tag in known for tag in tags) >= MIN_SHARED_TAGS * len(tags)

    def predictor(self, protocol: Protocol, options: Options) -> Predict:
        tagger = self._tagger(protocol, options)
        return lambda sentences: tagger.tag([sentence.words for sentence in sentences])

    def input_of(self, item: Any) -> Any:
        return item.words

    def settings(self, protocol: Protocol) -> Options:
        return {}

    def describe(self, item: Any, output: Any) -> Options:
        return {"id": item.document, "text": item.words, "answers": item.tags, "output": output}

    def documents_of(self, items: list[Any]) -> list[Any]:
        return [item.document for item in items]

    def language_of(self, items: list[Any]) -> str:
        sample = items[:: len(items) // LANGUAGE_SAMPLE + 1]
        return detect_language(" ".join(word for sentence in sample for word in sentence.words))

    def words_in(self, item: Any) -> int:
        return len(item.words)

    def unlabelled(self, text: str) -> Any:
        return TaggedSentence(text.split()[:20], [])

    def grown(self, pool: list[Any], sentences: int) -> list[Any]:
        return [*islice(cycle(pool), sentences)]

    def read_predictions(self, text: str, name: str, data: Dataset, how: DataOptions) -> list[Any]:
        return _aligned(_tagged_words(text, name, how), data, name)

    def fault_in(self, item: Any, prediction: Any) -> str | None:
        if not is_strings(prediction):
            return "not a list of strings"
        tags, words = len(prediction), len(item.words)
        return None if tags == words else f"{tags} tags for {words} words"

    def tallies(self, protocol: Protocol, items: list[Any], found: list[Any], seen: Any) -> Tallied:
        tagset = {tag for sentence in items for tag in sentence.tags}
        spans, kinds = marks_spans(tagset), sorted({tag[2:] for tag in tagset} - {""})
        known = {read: {w for s in read().items for w in s.words} for read in set(seen) if read}
        for gold, tags, read in zip(items, found, seen, strict=True):
            yield tally_tags(gold, tags, known.get(read), spans, kinds)

    def details(self, items: list[Any], predictions: list[Any]) -> Options:
        pairs = zip(items, predictions, strict=True)
        both = Counter(pair for gold, tags in pairs for pair in zip(gold.tags, tags, strict=True))
        wrong = [(gold, tag, count) for (gold, tag), count in both.most_common() if gold != tag]
        fields = ("gold", "predicted", "count")
        details: Options = {
            "confusions": [dict(zip(fields, row, strict=True)) for row in wrong[:CONFUSIONS]]
        }
        tagset = {gold for gold, _ in both}
        if 2 * sum(count for (_, tag), count in both.items() if tag not in tagset) > both.total():
            details["note"] = "uses another tagset: most of its tags are not in the corpus"
        return details


def _tagged_words(text: str, name: str, reading: DataOptions) -> list[tuple[str, str]]:
    if is_json_lines(name, text):
        return [
            pair for place, _, record in records_in(text, name) for pair in _tokens(record, place)
        ]
    # CoNLL-U has the corpus's columns; other layouts have the predicted tag last.
    conllu = bool(text.strip()) and layout_of(text, name) == "conllu"
    sentences = parse_tagged(text, name, None, *(reading.tagset, reading.column) if conllu else ())
    return [pair for words, tags, _ in sentences for pair in zip(words, tags, strict=True)]


def _tokens(record: dict[str, Any], place: str) -> list[tuple[str, str]]:
    try:
        tokens = [token for sentence in record["sentences"] for token in sentence["tokens"]]
        return [(str(token["text"]), str(token["tag"])) for token in tokens]
    except (KeyError, TypeError):
        raise TrkError(f"{place}: the record must be as `trk tag --to jsonl` writes it") from None


def _aligned(pairs: list[tuple[str, str]], data: Dataset, name: str) -> list[list[str]]:
    """By the order of the words, whatever the sentence breaks."""
    gold = [word for sentence in data.items for word in sentence.words]
    for number, (wanted, (word, _)) in enumerate(zip(gold, pairs, strict=False), 1):
        if word != wanted:
            raise TrkError(f"{name}: word {number} is {word!r}, but {wanted!r} in {data.name}")
    if len(pairs) != len(gold):
        raise TrkError(f"{name}: it has {len(pairs):,} words, but {data.name} has {len(gold):,}")
    tags = (tag for _, tag in pairs)
    return [[*islice(tags, len(sentence.words))] for sentence in data.items]
