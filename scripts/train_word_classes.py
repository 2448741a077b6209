"""Trains the bundled models of word classes. trk/models/word-classes/README.md names the data.

Usage: python scripts/train_word_classes.py SETS EWT_TRAIN_FILE [LANGUAGE...] [--held-out SHARE]

With --held-out, the last sentences of each treebank are left out, to measure on. Chinese needs the
package opencc, which rewrites the treebank in traditional characters.
"""

import argparse
import json
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from trk.arrays import distinct
from trk.keyphrases.candidates import classifier
from trk.keyphrases.candidates import word_classes as wc
from trk.keyphrases.candidates.classifier import FEATURES, LABELS, UNIT
from trk.keyphrases.candidates.tokens import Tokens
from trk.tagging.tagger import Tagger
from trk.text.documents import Text

TREEBANKS = {
    "de": ["UD_German-GSD/*-dev"],
    "es": ["UD_Spanish-GSD/*-dev"],
    "fr": ["UD_French-GSD/*-dev"],
    "ja": ["UD_Japanese-GSD/*-dev"],
    "ko": ["UD_Korean-GSD/*-dev"],
    "pt": ["UD_Portuguese-Bosque/*-dev"],
    "ru": ["UD_Russian-Taiga/*-train", "UD_Russian-Taiga/*-dev"],
    "zh": ["UD_Chinese-GSDSimp/*-dev"],
}
PAPERS = ["scisumm.train", "scitldr.train"]
ROWS, ENGLISH_ROWS = 1 << 16, 1 << 17
WORDS_A_STEP, MIN_STEPS, MIN_EPOCHS = 1024, 600, 3
LEARNING_RATE, DROPOUT = 0.25, 0.2
MAX_ENDING = 4
# How far a marginal noun counts as a noun. In Korean it has an adverbial particle, and is a topic
# less often than a subject or an object. Elsewhere it is one that the treebank does not tag as a
# noun: a foreign word, or a Chinese word that an affix makes a noun.
MARGINAL_SALIENCE = 0.75
KOREAN_NOUNS = {"NNG", "NNP", "NNB", "XSN", "XPN", "XR", "SL", "SH", "SN", "NR"}


class Label(NamedTuple):
    """`ending` counts the last characters that are a particle."""

    word_class: int
    ending: int = 0
    is_marginal: bool = False


def read_treebank(path):
    """Each sentence as its text and its tokens: (start, end, the CoNLL-U rows of its words)."""
    for block in Path(path).read_text("utf-8").strip().split("\n\n"):
        text = re.search("^# text = (.*)", block, re.MULTILINE)[1]
        rows = iter(line.split("\t") for line in block.split("\n") if line[0] != "#")
        tokens, end = [], 0
        for row in rows:
            if "." not in row[0]:
                first, _, last = row[0].partition("-")
                words = [next(rows) for _ in range(int(first), int(last) + 1)] if last else [row]
                start = text.index(row[1], end)
                end = start + len(row[1])
                tokens.append((start, end, words))
        yield text, tokens


def label_of(row, language):
    form, lemma, upos, xpos, features = row[1:6]
    if language == "en":
        return Label(wc.class_of_tag(xpos))
    if language == "ko":
        return korean_label(form, lemma.split("+"), xpos.split("+"), upos)
    if upos == "PART" and xpos in ("SFN", "PFA"):  # Chinese affixes that make nouns
        return Label(wc.NOUN, is_marginal=True)
    if upos == "NOUN" and "Number=Plur" in features:
        return Label(wc.PLURAL)
    return Label(wc.NAME, is_marginal=True) if upos == "X" else Label(wc.class_of_tag(upos))


def korean_label(form, morphemes, tags, upos):
    """A noun is one before any particle, and before the copula, whatever the whole word is."""
    size = next((i for i, tag in enumerate(tags) if tag not in KOREAN_NOUNS), len(tags))
    is_noun = not {"NNG", "NNP", "SL", "SH"}.isdisjoint(tags[:size]) and tags[0] != "SN"
    if size == len(tags):
        is_noun &= upos in ("NOUN", "PROPN", "X")
    else:
        is_noun &= tags[size][0] == "J" or tags[size] == "VCP"
    while size > 1 and morphemes[size - 1 : size] == ["들"]:  # the plural
        size -= 1
    stem = "".join(morphemes[:size])
    ending = len(form) - len(stem)
    if not (is_noun and form.startswith(stem) and ending <= MAX_ENDING):
        return Label({"NUM": wc.NUMBER, "VERB": wc.VERB, "ADJ": wc.VERB}.get(upos, wc.OTHER))
    if upos not in ("NOUN", "PROPN") and 0 < ending < MAX_ENDING:
        return Label(wc.NOUN, ending, is_marginal=True)
    return Label(wc.NAME if "NNP" in tags else wc.NOUN, ending)


def labelled(sentences, language):
    """The sentences as trk's words, and the label of each, from the tokens that it overlaps."""
    tokens = Tokens([Text("\n".join(text for text, _ in sentences), lines=True)], language, ())
    by_character = []
    for text, spans in sentences:
        labels = [Label(wc.OTHER)] * (len(text) + 1)
        for start, end, rows in spans:
            labels[start:end] = [label_of(rows[0], language)] * (end - start)
            if len(rows) > 1 and "".join(row[1] for row in rows) == text[start:end]:
                labels[start:end] = [label_of(row, language) for row in rows for _ in row[1]]
        by_character += labels
    firsts = [by_character[start] for start in tokens.words.starts]
    lasts = [by_character[end - 1] for end in tokens.words.ends]
    if language == "ko":
        return tokens, lasts
    return tokens, [*map(joint_label, firsts, lasts)] if language in ("ja", "zh") else firsts


def joint_label(first, last):
    """A word of several tokens ends in its head, but is no noun after a number or a small word."""
    if first.word_class >= wc.NUMBER and first.word_class != wc.VERB:
        return first
    is_noun = last.word_class <= wc.NAME
    return last._replace(is_marginal=True) if is_noun and first.is_marginal else last


def treebank_examples(paths, language, held_out):
    sentences = []
    for path in paths:
        read = list(read_treebank(path))
        sentences += read[: round(len(read) * (1 - held_out))]
    yield labelled(sentences, language)
    if language == "zh":
        from opencc import OpenCC

        convert = OpenCC("s2tw").convert
        rewritten = [(convert(text), spans, len(text)) for text, spans in sentences]
        yield labelled(
            [(text, spans) for text, spans, size in rewritten if len(text) == size], "zh"
        )


def english_examples(sets, ewt):
    """The treebank twice, and encyclopaedic and scientific text as the bundled tagger tags it."""
    yield from 2 * [labelled(list(read_treebank(ewt)), "en")]
    texts = [(sets / "text/wikipedia.txt").read_text("utf-8")]
    for name in PAPERS:
        with open(sets / f"summaries/{name}.jsonl", encoding="utf-8") as lines:
            texts.append("\n\n".join(json.loads(line)["text"][:8000] for line in lines))
    tagger = Tagger(tagset="xpos")
    for text in texts:
        tokens = Tokens([Text(text)], "en", ())
        yield tokens, [Label(cls) for cls in wc.classes_by_tagger(tokens, tagger).tolist()]


def feature_rows(tokens, rows):
    """(words, features): the rows of the table that each word adds up, and -1 for none."""
    examples, spelling_of = distinct(tokens.hashes)
    spellings = classifier.spelling_features(tokens, examples) & (rows - 1)
    spellings = np.pad(spellings, ((0, 0), (1, 0)), constant_values=-1)
    windows = classifier.windows(tokens, spelling_of + 1, np.arange(len(spelling_of)))
    windows = windows.repeat([*map(len, FEATURES.values())], axis=0)
    by_word = np.take_along_axis(spellings, windows, axis=1)
    return np.vstack([by_word, classifier.gap_features(tokens)]).T.astype(np.int32)


def fit(features, targets, rows):
    """Softmax regression by Adagrad. Dropping features teaches it to read words it has not seen."""
    random = np.random.default_rng(0)
    weights = np.zeros((rows + 1, LABELS), np.float32)
    squares = np.full_like(weights, 0.3)
    steps = max(MIN_STEPS, MIN_EPOCHS * len(targets) // WORDS_A_STEP)
    for step in range(steps):
        some = random.integers(len(targets), size=WORDS_A_STEP)
        used, columns = np.unique(features[some], return_inverse=True)
        present = (features[some] >= 0) & (random.random(columns.shape) > DROPOUT)
        values = (present / (1 - DROPOUT)).astype(np.float32).ravel()
        inputs = csr_array((values, columns.ravel(), np.arange(len(some) + 1) * features.shape[1]))
        errors = classifier.probabilities(inputs @ weights[used] / UNIT)
        errors[np.arange(len(some)), targets[some]] -= 1
        gradient = inputs.T @ errors
        squares[used] += gradient**2
        rate = LEARNING_RATE * min(1, 2 * (1 - step / steps))
        weights[used] -= rate * gradient / np.sqrt(squares[used])
    return np.rint(weights[:-1] / UNIT).clip(-127, 127).astype(np.int8)


def train(examples, rows):
    features, labels = [], []
    for tokens, own in examples:
        features.append(feature_rows(tokens, rows))
        labels += own
    known = sorted(set(labels))
    numbers = {label: number for number, label in enumerate(known)}
    weights = fit(np.vstack(features), np.array([numbers[label] for label in labels]), rows)
    classes, endings, is_marginal = np.array(known + [Label(wc.OTHER)] * (LABELS - len(known))).T
    salience = np.where(is_marginal, MARGINAL_SALIENCE, classes <= wc.NAME).astype(np.float32)
    return {"weights": weights, "classes": classes, "endings": endings, "salience": salience}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("ewt", type=Path)
    parser.add_argument("languages", nargs="*", default=["en", *TREEBANKS])
    parser.add_argument("--held-out", type=float, default=0)
    parser.add_argument("--output", type=Path, default=classifier.MODELS)
    given = parser.parse_args()
    for language in given.languages:
        if language == "en":
            arrays = train(english_examples(given.sets, given.ewt), ENGLISH_ROWS)
        else:
            names = TREEBANKS[language]
            paths = [next(given.sets.glob(f"tagging/{name}.conllu")) for name in names]
            arrays = train(treebank_examples(paths, language, given.held_out), ROWS)
        np.savez_compressed(given.output / f"{language}.npz", **arrays)


if __name__ == "__main__":
    main()
