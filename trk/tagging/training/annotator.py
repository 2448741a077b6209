"""Chooses the layers to learn, fits each, and calibrates them on held-out sentences."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from trk.errors import TrkError, UsageError
from trk.formats.corpora.tagged import TaggedSentence
from trk.formats.model import Model
from trk.learning import DEFAULT_WEIGHTING, Progress, fit_model
from trk.plugins.methods import Weighting
from trk.plugins.parameters import arguments_of
from trk.plugins.registry import find_weighting, spec_of
from trk.tagging.annotation.annotations import Annotations
from trk.tagging.annotation.annotator import lemma_tags, open_annotator
from trk.tagging.annotation.rewriter import fit_rewriter
from trk.tagging.calibration import calibrate
from trk.tagging.language import SAMPLE_WORDS, describe_language, other_language
from trk.tagging.layer import WalkOptions
from trk.tagging.layers import (
    FEATS,
    LAYERS,
    LEMMA,
    PLAIN,
    TOKENS,
    UPOS,
    checked_layers,
    further_layers,
    layer_model,
    main_layer,
    with_layer,
)
from trk.tagging.sentences import Examples, Sentences
from trk.tagging.spans import Spans
from trk.tagging.stand_ins import find_stand_ins, with_stand_ins
from trk.tagging.training.examples import (
    Column,
    as_examples,
    column_name,
    in_pieces,
    paired,
    read_columns,
    words_of,
)
from trk.tagging.training.segmentation import fit_segmenter
from trk.text.languages import NAMES, language_code
from trk.text.numbering import spelled

# With no dev data, every so many runs of sentences are held out of a trial model, to calibrate it.
HELD_OUT_RUNS, RUN = 10, 10
MIN_CALIBRATED_WORDS, MAX_TRIAL_WORDS = 2000, 300_000
# The segmenter leans on its hints, and the tags that aid it make poor features.
DEFAULTS: dict[str, dict[str, Any]] = {TOKENS: {"context_dropout": 0.2, "described_layers": 1}}


class Learner(NamedTuple):
    weighting: str | Weighting
    seed: int
    progress: Progress | None
    language: str
    hyperparameters: Mapping[str, Mapping[str, Any]]

    def takes(self, argument: str) -> bool:
        fit = find_weighting("tag", self.weighting).method.fit
        return fit is not None and argument in arguments_of(fit)

    def fit(
        self,
        part: str,
        examples: Examples,
        about: dict[str, Any],
        layers: dict[str, Examples],
        start: Model | None,
    ) -> Model:
        offered = {"layers": layers, "start": start and start.arrays}
        offered |= {
            "hyperparameters": DEFAULTS.get(part, {}) | {**self.hyperparameters.get(part, {})}
        }
        return fit_model(
            "tag",
            self.weighting,
            examples,
            about,
            self.seed,
            self.progress,
            self.language,
            **offered,
        )


def train_tagger(
    sentences: Sequence[TaggedSentence],
    *,
    weighting: str | Weighting = DEFAULT_WEIGHTING,
    layers: str | Sequence[str] | None = None,
    dev: Sequence[TaggedSentence] | None = None,
    start: Model | None = None,
    language: str | None = None,
    hyperparameters: Mapping[str, Mapping[str, Any]] | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Model:
    """Fit a weighting to sentences, each of which begins with its words and their tags.

    `layers` narrows what is learned; with `()` it is the sentences' own tags alone. `dev`
    calibrates the confidences; if it is None, a trial model is trained for that, and if it is
    empty they are left raw. `start` is a model to continue. `hyperparameters` holds overrides for
    "words", "tokens" and "lemma".
    """
    text = words_of(sentences)
    about = describe_language(text, language)
    about["stand_ins"] = find_stand_ins(text.types)
    if start:
        about = {key: value for key, value in start.about.items() if key != "held_out_accuracy"}
        about |= _continued_language(text, start, language)
    learner = Learner(weighting, seed, progress, about.get("language", "en"), hyperparameters or {})
    if start and not learner.takes("start"):
        raise UsageError(
            f"the weighting {spec_of(weighting)!r} cannot continue a model; train anew"
        )
    names, columns = _chosen_layers(sentences, layers, start)
    model = _fit_tags(
        text, {n: columns[n] for n in names if n not in (TOKENS, LEMMA)}, about, learner, start
    )
    if dev is None and not start and len(text) >= MIN_CALIBRATED_WORDS:
        model = _calibrated(model, *_trial(sentences, len(text), names, about, learner), weighting)
    elif dev:
        model = _calibrated(model, model, dev, weighting)
    if LEMMA in names:
        earlier = start and layer_model(start, LEMMA).arrays
        lemmas = fit_rewriter(
            _lemmas(text, columns, model), earlier, **learner.hyperparameters.get(LEMMA, {})
        )
        model = with_layer(model, LEMMA, model._replace(about={}, arrays=lemmas))
    if TOKENS in names:
        fit, segmenter = partial(learner.fit, TOKENS), start and layer_model(start, TOKENS)
        model = with_layer(
            model, TOKENS, fit_segmenter(sentences, learner.language, fit, segmenter, seed)
        )
    return model


def _continued_language(text: Sentences, start: Model, given: str | None) -> dict[str, Any]:
    """A model keeps its language unless another is named, so data in another is a slip."""
    own = start.about.get("language")
    if given:
        return {} if language_code(given) == own else describe_language(text, given)
    sample = " ".join(spelled(text.types, text.type_of[:SAMPLE_WORDS]))
    if own and (other := other_language(sample, own, start.about.get("common_words", []))):
        raise TrkError(
            f"the data is in {NAMES[other].title()}, and {start.source} is for "
            f"{NAMES[own].title()}; train anew, or give -l with the language that it is to have"
        )
    return {}


def _chosen_layers(
    sentences: Sequence[TaggedSentence], asked: str | Sequence[str] | None, start: Model | None
) -> tuple[list[str], dict[str, Column]]:
    """The names of the layers, with the main one first, and the columns of all but the tokens."""
    own = column_name(sentences)
    if own == LEMMA:
        raise UsageError("lemmas are a layer of their own; give --layers lemma, not --column 3")
    if asked is not None:
        names = checked_layers(asked)
    else:
        is_whole = own != PLAIN and not getattr(sentences[0], "column", None)
        names = [*LAYERS] if is_whole else [TOKENS]
    columns = read_columns(sentences, names)
    filled = {TOKENS, own} | {name for name, (values, _) in columns.items() if values != ["_"]}
    if asked is not None and (lacking := [name for name in names if name not in filled]):
        raise TrkError(f"the data has no {lacking[0]} to learn; leave it out of --layers")
    names = [name for name in names if name in filled]
    is_own_chosen = getattr(sentences[0], "column", None) or {*names} <= {TOKENS, LEMMA}
    names = list(dict.fromkeys([own] * bool(is_own_chosen) + names))
    if start is None:
        return names, columns
    return _continued_layers(names, columns, start)


def _continued_layers(
    names: list[str], columns: dict[str, Column], start: Model
) -> tuple[list[str], dict[str, Column]]:
    """Those that the model has too. The first column of tags must have the model's main tags."""
    main, first = main_layer(start), next(name for name in names if name not in (TOKENS, LEMMA))
    if main not in names and PLAIN in (main, first):
        columns, names = (
            columns | {main: columns[first]},
            [main if n == first else n for n in names],
        )
    if main not in names:
        raise TrkError(f"{start.source} learned {main}, so the new data must have that layer")
    if new := sorted({*columns[main][0]} - {*start.about["tags"]}):
        raise TrkError(
            f"{start.source} lacks the tags {', '.join(new[:5])}; --continue needs the same tags, "
            "so train anew on the old and the new data together"
        )
    return [main, *(name for name in names if name in further_layers(start))], columns


def _fit_tags(
    text: Sentences,
    columns: dict[str, Column],
    about: dict[str, Any],
    learner: Learner,
    start: Model | None,
) -> Model:
    """The features are learned with the UPOS that they go with, so that the two always agree."""
    main, known = next(iter(columns)), further_layers(start) if start else {}
    refines = main != FEATS and FEATS in columns and UPOS in columns
    if refines:
        columns = columns | {FEATS: paired(columns[UPOS], columns[FEATS])}
    pieces = in_pieces(with_stand_ins(text, about.get("stand_ins", {})))
    layers = {
        name: as_examples(pieces, column, start and known.get(name, start.about)["tags"])
        for name, column in columns.items()
    }
    examples = layers.pop(main)
    if start:
        model = learner.fit("words", examples, about, layers, start)
        return model._replace(arrays=start.arrays | model.arrays)
    about = about | _described(examples) | {"layer": main}
    about |= {"sentences": len(text.bounds) - 1, "tokens": len(text)}
    model = learner.fit("words", examples, about, layers, None)
    for name, layer in layers.items():
        own = _described(layer) | ({"within": UPOS} if refines and name == FEATS else {})
        if learner.takes("layers"):
            model.about.setdefault("layers", {})[name] = own
        else:
            model = with_layer(model, name, learner.fit("words", layer, own, {}, None))
    return model


def _described(examples: Examples) -> dict[str, Any]:
    marks_spans = Spans(examples.tagset).hold_in(examples.tags, examples.bounds)
    return {"tags": examples.tagset, "spans": marks_spans}


def _trial(
    sentences: Sequence[TaggedSentence],
    words: int,
    names: list[str],
    about: dict[str, Any],
    learner: Learner,
) -> tuple[Model, list[TaggedSentence]]:
    """A model of the tags that has not seen some of the sentences, and those."""
    sentences = sentences[: len(sentences) * MAX_TRIAL_WORDS // words + 1]
    run = max(len(sentences) // (HELD_OUT_RUNS * RUN), 1)
    kept = [s for i, s in enumerate(sentences) if i // run % HELD_OUT_RUNS != 1]
    held_out = [s for i, s in enumerate(sentences) if i // run % HELD_OUT_RUNS == 1]
    tagged = [name for name in names if name not in (TOKENS, LEMMA)]
    columns = read_columns(kept, tagged)
    trial = _fit_tags(words_of(kept), {n: columns[n] for n in tagged}, about, learner, None)
    return trial, held_out


def _calibrated(
    model: Model, trial: Model, held_out: Sequence[TaggedSentence], weighting: str | Weighting
) -> Model:
    """The model, with each layer of tags calibrated by how the `trial` model does."""
    if not any(sentence[0] for sentence in held_out):
        return model
    annotator = open_annotator(weighting, trial, UPOS, WalkOptions())
    columns = read_columns(held_out, annotator.tag_layers)
    columns.setdefault(main_layer(trial), next(iter(columns.values())))
    found, about = Annotations(annotator, words_of(held_out)), model.about.copy()
    about["layers"] = further_layers(model).copy()
    for name in annotator.tag_layers:
        if name in columns:
            is_right = np.array(found.column(name), object) == np.array(
                spelled(*columns[name]), object
            )
            own = {"calibration": calibrate(found.shares(name), is_right)}
            own |= {"held_out_accuracy": round(100 * float(is_right.mean()), 2)}  # type: ignore[dict-item]
            if name == main_layer(model):
                about |= own
            else:
                about["layers"][name] = about["layers"][name] | own
    return model._replace(about=about)


def _lemmas(
    text: Sentences, columns: dict[str, Column], model: Model
) -> Iterator[tuple[str, str, str]]:
    """Each (word, tag, lemma), once with its finest tag and once with its coarsest."""
    coarse, fine = lemma_tags(model)
    by_word = [columns[coarse]]
    if fine in columns:
        by_word.append(paired(columns[coarse], columns[fine]))
    lemmas = spelled(*columns[LEMMA])
    for tags in by_word:
        rows = zip(text.words, spelled(*tags), lemmas, strict=True)
        yield from (row for row in rows if row[2] != "_" or row[0] == "_")
