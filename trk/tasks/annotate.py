"""Tagging from raw text: a system gets the corpus as one text, and writes CoNLL-U."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, zip_longest
from typing import Any, ClassVar
from unicodedata import normalize

from trk.errors import PluginError, TrkError
from trk.formats.corpora.datasets import DataOptions, Dataset
from trk.formats.corpora.tagged import conllu, parse_tagged
from trk.formats.corpora.tagged.conllu import SurfaceToken
from trk.formats.records import Record
from trk.metrics.alignment import PlacedWord, tally_annotation
from trk.plugins.methods import System
from trk.tagging.output.conllu import as_conllu
from trk.tagging.output.tagged import Tagged
from trk.tagging.passages import raw_passages
from trk.tasks.base import Options, Predict, Protocol, Tallied
from trk.tasks.tag import Tagging
from trk.text.documents import Text
from trk.text.span_tags import marks_spans

LAYERS = ("upos", "xpos", "feats", "lemma")
# How a corpus that shows no spacing is printed: no space before the first, or after the second.
_CLOSES = re.compile(r"[.,;:!?%)\]}»”…]+|n't|'[^\W\d]{1,2}")
_OPENS = re.compile(r"[(\[{«“¿¡$£]")


class RawTagging(Tagging):
    """A prediction is the words that start in one gold sentence, placed from its start."""

    paper_rows = ()
    training: ClassVar[Options] = {"layers": None, "dev": ()}

    def settings(self, protocol: Protocol) -> Options:
        return {"input": "raw"}

    def predictor(self, protocol: Protocol, options: Options) -> Predict:
        tagger = self._tagger(protocol, options)
        annotator = tagger.annotator
        layers = annotator.chosen_layers(None)

        def predict(items: list[Any]) -> Any:
            text = Text(raw_text(items))
            passages = raw_passages([text], protocol.language, annotator.segmenter)
            tagged = Tagged(annotator, tagger.layer_name, passages, layers)
            return as_conllu(tagged, 0, Record(text, "raw", {}))

        return predict

    def run_system(self, call: Callable[..., Any], system: System, items: list[Any]) -> Any:
        if system.annotate is None:
            raise PluginError("it tags only words that are given, so it cannot run with --raw")
        return call(system.annotate, raw_text(items))

    def read_predictions(self, text: str, name: str, data: Dataset, how: DataOptions) -> list[Any]:
        return self.checked(name, data.items, text)

    def checked(self, author: str, items: list[Any], output: Any) -> list[Any]:
        if not isinstance(output, str):
            raise PluginError(f"{author}: from raw text, the prediction is one string of CoNLL-U")
        sentences = parse_tagged(output, author, "conllu", column=conllu.FORM)
        wanted, offered = ([*map(_characters, own)] for own in (items, sentences))
        if (ours := "".join(wanted)) != (theirs := "".join(offered)):
            same = next(n for n, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
            raise TrkError(
                f"{author}: its text has {theirs[same : same + 20]!r} where the corpus has "
                f"{ours[same : same + 20]!r}"
            )
        starts = [*accumulate(map(len, wanted), initial=0)]
        predictions: list[list[PlacedWord]] = [[] for _ in items]
        number = 0
        for word in _joined([*map(_words, sentences)], offered):
            while number + 1 < len(items) and word.start >= starts[number + 1]:
                number += 1
            predictions[number].append(_moved(word, -starts[number]))
        return predictions

    def tallies(self, protocol: Protocol, items: list[Any], found: list[Any], seen: Any) -> Tallied:
        characters = [*map(_characters, items)]
        gold = _joined([*map(_words, items)], characters)
        is_treebank = hasattr(items[0], "lines")
        filled = [name for name in LAYERS if any(w.layers.get(name, "_") != "_" for w in gold)]
        has_spans = not is_treebank and marks_spans(word.layers["tag"] for word in gold)
        layers = filled if is_treebank else ["tag"]
        return tally_annotation(gold, _joined(found, characters), layers, has_spans)

    def describe(self, item: Any, output: Any) -> Options:
        gold, found = ([{"form": w.form} | w.layers for w in own] for own in (_words(item), output))
        return {"id": item.document, "text": raw_text([item]), "answers": gold, "output": found}

    def details(self, items: list[Any], predictions: list[Any]) -> Options:
        return {}


def raw_text(sentences: list[Any]) -> str:
    """A space after each sentence, if the script has spaces, and a blank line after a paragraph."""
    given = [getattr(each, "lines", None) and conllu.text_of(each.lines) for each in sentences]
    texts = [text or _printed(_tokens(each)) for text, each in zip(given, sentences, strict=True)]
    # Spaced scripts have a space for about every word; others only around foreign words.
    spaces, words = sum(text.count(" ") for text in texts), sum(len(s.words) for s in sentences)
    has_spaces = 4 * spaces > words - len(sentences)
    pieces, document = [], None
    for sentence, text in zip(sentences, texts, strict=True):
        opens = sentence.document != document or conllu.opens_paragraph(
            getattr(sentence, "lines", [])
        )
        pieces += ["\n\n" if opens else " " * has_spaces, text]
        document = sentence.document
    return "".join(pieces[1:])


def _printed(tokens: list[SurfaceToken]) -> str:
    return "".join(token.text + " " * token.space_after for token in tokens).rstrip()


def _tokens(sentence: Any) -> list[SurfaceToken]:
    if hasattr(sentence, "lines"):
        return conllu.surface_tokens(sentence.lines)
    tokens, is_quoting = [], False
    for word, following in zip(sentence.words, [*sentence.words[1:], ""], strict=True):
        is_quoting ^= word == '"'
        touches = _OPENS.fullmatch(word) or _CLOSES.fullmatch(following)
        tokens.append(
            SurfaceToken(word, [word], not (touches or (is_quoting and '"' in (word, following))))
        )
    return tokens


def _bare(text: str) -> str:
    return "".join(normalize("NFC", text).split())


def _characters(sentence: Any) -> str:
    return "".join(_bare(token.text) for token in _tokens(sentence))


def _words(sentence: Any) -> Iterator[PlacedWord]:
    """A model that learned from columns writes its tags as UPOS or else as XPOS."""
    rows = [{"tag": tag} for tag in sentence.tags]
    if hasattr(sentence, "lines"):
        columns = conllu.columns_of(sentence.lines)
        for number, row in enumerate(rows):
            row |= {name: normalize("NFC", columns[name][number]) for name in LAYERS}
            row["tag"] = row["xpos"] if row["upos"] == "_" else row["upos"]
    start, layers = 0, iter(rows)
    for text, forms, _ in _tokens(sentence):
        end = start + len(_bare(text))
        for number, form in enumerate(forms):
            yield PlacedWord(
                _bare(form), start, end, len(forms) > 1, start + number == 0, next(layers)
            )
        start = end


def _joined(sentences: list[Any], characters: list[str]) -> list[PlacedWord]:
    """Words placed from the starts of their sentences, as one list placed from that of the text."""
    starts = accumulate(map(len, characters), initial=0)
    return [
        _moved(word, start)
        for words, start in zip(sentences, starts, strict=False)
        for word in words
    ]


def _moved(word: PlacedWord, by: int) -> PlacedWord:
    return word._replace(start=word.start + by, end=word.end + by)
