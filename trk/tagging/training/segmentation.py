"""Fits the segmenter, on the text that the training sentences make."""

import random
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from trk.arrays import Ints, bounds_of, segment_ids, sizes_of
from trk.formats.corpora.tagged import conllu
from trk.formats.corpora.tagged.conllu import SurfaceToken
from trk.formats.corpora.tagged.sentence import TaggedSentence, TreebankSentence
from trk.formats.model import Model
from trk.tagging.annotation.atoms import CHARACTER, Atoms, bounds_of_runs
from trk.tagging.annotation.dictionary import dictionary_hints, fit_dictionary, run_keys
from trk.tagging.annotation.rewriter import fit_rewriter
from trk.tagging.annotation.segmenter import MULTIWORD, NEXT_TOKEN, NEXT_WORD, SENTENCE, situations
from trk.tagging.layers import own_arrays, prefixed
from trk.tagging.stand_ins import find_stand_ins, unescaped
from trk.tagging.training.examples import Column, as_examples, in_pieces, paired
from trk.tagging.training.spacing import respaced, shows_spacing
from trk.text.documents import Batch
from trk.text.numbering import numbered

# With fewer sentences than this, the language's rules split sentences better.
MIN_SENTENCES = 200
# A tiny corpus is repeated up to about this many words, each time with other spacing.
MIN_WORDS = 2000
# The network also learns each token's tag, as an aid, if there are no more tags than this.
MAX_AIDING_TAGS = 60
AID = "aid"
PLACES = [
    place + more + end
    for more in ("", f"|{MULTIWORD}")
    for end in ("", f"|{SENTENCE}")
    for place in "MBES"
]


def fit_segmenter(
    sentences: Sequence[TaggedSentence],
    language: str,
    fit: Callable[..., Model],
    start: Model | None,
    seed: int,
) -> Model:
    """`fit(examples, about, layers, start)` fits the weighting."""
    sentences = [sentence for sentence in sentences if sentence[0]]
    about: dict[str, Any] = {"sentences": len(sentences) >= MIN_SENTENCES}
    sentences *= 1 if start else MIN_WORDS // sum(len(sentence[0]) for sentence in sentences) + 1
    by_sentence = _surface_tokens(sentences, seed)
    tokens = [token for own in by_sentence for token in own]
    batch, ends = _as_text(sentences, by_sentence, language)
    texts = {token.text for token in tokens}
    about |= {"stand_ins": find_stand_ins(texts), "spaced_words": any(" " in t for t in texts)}
    about = start.about if start else about
    atoms = Atoms(batch, about["stand_ins"])

    # Tokens that part in the middle of an atom are learned as one, with several words.
    last_atoms = atoms.starts.searchsorted(ends) - 1
    is_cut = np.append(last_atoms[1:] > last_atoms[:-1], True) & (atoms.ends[last_atoms] <= ends)
    is_cut[-1] = True
    groups, bounds = bounds_of_runs(is_cut), np.append(0, last_atoms[is_cut] + 1)
    word_bounds = bounds_of([len(token.words) for token in tokens])[groups]
    is_multiword = sizes_of(word_bounds) > 1
    ends_sentence = np.isin(groups[1:], bounds_of([*map(len, by_sentence)]))

    dictionary, matches = fit_dictionary(run_keys(atoms), bounds, start and start.arrays)
    text = in_pieces(atoms.sequences(dictionary_hints(matches)))
    places = np.zeros(len(atoms), np.intp)
    places[bounds[:-1]] += 1
    places[bounds[1:] - 1] += 2
    aids = {} if start else _aids(sentences, places, word_bounds[segment_ids(bounds)])
    places[bounds[1:] - 1] += 4 * ends_sentence + 8 * is_multiword
    examples = as_examples(text, _used((PLACES, places)), start and start.about["tags"])
    layers = {name: as_examples(text, column) for name, column in aids.items()}
    model = fit(examples, about | {"tags": examples.tagset}, layers, start)

    expansions = (_expansion(tokens[groups[i] : groups[i + 1]]) for i in is_multiword.nonzero()[0])
    multiwords = fit_rewriter(expansions, start and own_arrays(start.arrays, MULTIWORD))
    arrays = {name: array for name, array in model.arrays.items() if not name.startswith(f"{AID}/")}
    arrays |= dictionary | prefixed(multiwords, MULTIWORD) | {"situations": _seen(atoms, start)}
    return model._replace(arrays=arrays)


def _surface_tokens(sentences: Sequence[TaggedSentence], seed: int) -> list[list[SurfaceToken]]:
    by_sentence = [
        conllu.surface_tokens(sentence.lines)
        if isinstance(sentence, TreebankSentence)
        else [SurfaceToken(unescaped(word), [unescaped(word)], True) for word in sentence[0]]
        for sentence in sentences
    ]
    # Each token must hold something to see.
    by_sentence = [
        [t if t.text.strip() else t._replace(text="_") for t in own] for own in by_sentence
    ]
    chance = random.Random(seed)
    if shows_spacing(by_sentence):
        return by_sentence
    return [respaced(tokens, chance) for tokens in by_sentence]


def _as_text(
    sentences: Sequence[TaggedSentence], by_sentence: list[list[SurfaceToken]], language: str
) -> tuple[Batch, Ints]:
    """The paragraphs, and where each token ends in them."""
    pieces = [[token.text + " " * token.space_after for token in own] for own in by_sentence]
    is_unspaced = (
        np.mean([token.space_after for own in by_sentence for token in own[:-1]] or 1) < 0.3
    )
    firsts = [
        number
        for number, sentence in enumerate(sentences)
        if not number or conllu.opens_paragraph(getattr(sentence, "lines", []))
    ]
    paragraphs = []
    for first, last in pairwise([*firsts, len(sentences)]):
        for own in pieces[first:last] if is_unspaced else ():
            own[-1] = own[-1].rstrip()
        pieces[last - 1][-1] = pieces[last - 1][-1].rstrip() + "\n\n"  # as a batch parts its texts
        paragraphs.append("".join(["".join(own) for own in pieces[first:last]])[:-2])
    starts = bounds_of([len(piece) for own in pieces for piece in own])[:-1]
    ends = starts + [len(token.text) for own in by_sentence for token in own]
    return Batch(paragraphs, language, verbatim=True), ends


def _aids(sentences: Sequence[TaggedSentence], places: Ints, words: Ints) -> dict[str, Column]:
    """Each atom's place with the tag of its word."""
    names, numbers = numbered(tag for sentence in sentences for tag in sentence[1])
    if len(names) > MAX_AIDING_TAGS:
        return {}
    return {AID: paired((PLACES, places), (names, numbers.take(words, mode="clip")))}


def _used(column: Column) -> Column:
    used, numbers = np.unique(column[1], return_inverse=True)
    return [column[0][number] for number in used], numbers


def _expansion(tokens: list[SurfaceToken]) -> tuple[str, str, str]:
    words = NEXT_TOKEN.join([NEXT_WORD.join(token.words) for token in tokens])
    return "".join([token.text for token in tokens]).lower(), "", words.lower().replace("’", "'")


def _seen(atoms: Atoms, start: Model | None) -> Ints:
    """The situations of the marks; and 0 if there is enough of an unspaced script to learn it."""
    seen = np.unique(situations(atoms))
    seen = seen if np.mean(atoms.classes == CHARACTER) > 0.01 else seen[seen > 0]
    return np.union1d(seen, start.arrays["situations"]) if start else seen
