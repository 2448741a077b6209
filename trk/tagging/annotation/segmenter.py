"""Splits raw text into sentences, tokens and words, by tagging its atoms.

An atom's tag is its place in its token: B(egin), M(iddle), E(nd) or S(ingle). The last atom's tag
also says whether the token holds several words, and whether it ends a sentence.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trk.arrays import Bools, Floats, Ints, bounds_of
from trk.tagging.annotation import atoms as classes
from trk.tagging.annotation.atoms import Atoms, bounds_of_runs, numbered_spans
from trk.tagging.annotation.dictionary import MAX_ATOMS, dictionary_hints, run_keys
from trk.tagging.annotation.rewriter import Rewriter
from trk.tagging.layer import Layer
from trk.tagging.layers import own_arrays
from trk.tagging.neural.hash_table import HashTable
from trk.tagging.sentences import Sentences
from trk.text.characters import CLOSING, QUOTE, STOP, one_clean_line
from trk.text.documents import Batch

MULTIWORD, SENTENCE = "multiword", "sentence"
# In an expansion: between the words of a multiword token, and between tokens that share an atom.
NEXT_WORD, NEXT_TOKEN = "\t", "\n"
# The chance that a sentence's end needs: as a rule; with no mark, in well punctuated prose; and
# with no mark, in a paragraph where headings and items have been run together.
USUAL_CHANCE, PROSE_CHANCE, RUN_ON_CHANCE = 0.5, 0.85, 0.3
# A paragraph is of the last kind if it has so many other such ends, and so many for each stop.
MIN_RUN_ON_ENDS, MIN_RUN_ON_SHARE = 2, 0.04


class Segments(NamedTuple):
    """The words of a text. `multiwords` has the size and text of such tokens, by first word.

    A word that the text does not spell, as `du` does not spell `le`, has its token's offsets.
    """

    sentences: Sentences
    starts: Ints
    ends: Ints
    multiwords: dict[int, tuple[int, str]]


class Segmenter:
    def __init__(self, layer: Layer) -> None:
        assert layer.weigher.model is not None
        about, arrays = layer.weigher.model.about, layer.weigher.model.arrays
        self.layer, self.stand_ins, self.situations = (
            layer,
            about["stand_ins"],
            np.append(-1, arrays["situations"]),
        )
        self.finds_sentences, self.joins_across_spaces = about["sentences"], about["spaced_words"]
        self.dictionary = HashTable("dictionary", arrays)
        self.expansions = Rewriter(own_arrays(arrays, MULTIWORD))
        parts = [set(tag.split("|")) for tag in layer.tagset]
        questions = {"B", "S"}, {"E", "S"}, {MULTIWORD}, {SENTENCE}
        self.answers = np.array(
            [[bool(own & asked) for own in parts] for asked in questions], float
        )

    def __call__(self, batch: Batch) -> Segments:
        atoms = Atoms(batch, self.stand_ins)
        if not len(atoms):
            return Segments(Sentences.of([]), atoms.starts, atoms.ends, {})
        matches = self.dictionary[run_keys(atoms)]
        hints = dictionary_hints(matches)
        begins, ends, multiword, sentence = self._chances(atoms.sequences(hints))
        ends_token = ends + np.roll(begins, -1) > 1
        ends_sentence = sentence_ends(atoms, sentence) if self.finds_sentences else atoms.ends_unit
        is_bridged = hints[1] > MAX_ATOMS  # a known token spans the gap after the atom
        self._overrule(atoms, is_bridged, ends_token, ends_sentence)
        lasts = (ends_token | atoms.ends_block).nonzero()[0]
        starts, ends = atoms.starts[np.append(0, lasts[:-1] + 1)], atoms.ends[lasts]
        bounds = bounds_of_runs(_without_lone_quotes(atoms, ends_sentence)[lasts])
        return self._words(batch.joined, starts, ends, bounds, multiword[lasts] > 0.5)

    def _chances(self, sequences: Sentences) -> Floats:
        """The share of each atom's final scores that says yes to each question: (4, atoms)."""
        parts = []
        for lattice, nodes, tags in self.layer.ranked(sequences):
            parts.append(self.answers[:, tags])
            weighted = self.answers[:, nodes.tags] * nodes.scores
            parts[-1][:, lattice.ambiguous] = np.add.reduceat(weighted, nodes.bounds[:-1], axis=1)
        return np.hstack(parts)

    def _overrule(
        self, atoms: Atoms, is_bridged: Bools, ends_token: Bools, ends_sentence: Bools
    ) -> None:
        """Plain rules decide, in place, where the training text had nothing of the kind."""
        if not self.joins_across_spaces:
            ends_token |= ~atoms.touches_next
        own = situations(atoms)
        is_new = self.situations.take(self.situations.searchsorted(own), mode="clip") != own
        is_new &= (atoms.classes == classes.MARK) | (atoms.classes == classes.CHARACTER)
        gaps = (is_new | np.roll(is_new, -1)) & ~is_bridged
        if gaps.any():
            ends_token[gaps] = ~_usually_joined(atoms, own)[gaps]
            is_stop = is_new & (atoms.initials >= STOP)
            ends_sentence[is_stop] = atoms.ends_unit[is_stop]
        is_picture = atoms.classes == classes.PICTURE
        ends_token |= is_picture | np.roll(is_picture, -1)

    def _words(
        self, text: str, starts: Ints, ends: Ints, bounds: Ints, is_multiword: Bools
    ) -> Segments:
        """From the offsets of the tokens, and the tokens of each sentence."""
        types, type_of = numbered_spans(text, starts, ends)
        if self.joins_across_spaces and not "".join(types).isprintable():
            types = [word if word.isprintable() else one_clean_line(word) for word in types]
        tokens = is_multiword.nonzero()[0]
        spellings = [types[number] for number in type_of[tokens].tolist()]
        expansions = {token: self._expansion(token) for token in dict.fromkeys(spellings)}
        sizes = np.ones(len(starts), np.intp)
        sizes[tokens] = [len(expansions[token][0]) for token in spellings]
        firsts = bounds_of(sizes)
        starts, ends, type_of = starts.repeat(sizes), ends.repeat(sizes), type_of.repeat(sizes)
        number = {word: place for place, word in enumerate(types)} if len(tokens) else {}
        multiwords = {}
        for first, token in zip(firsts[tokens].tolist(), spellings, strict=True):
            words, offsets, is_range = expansions[token]
            own = slice(first, first + len(words))
            for place, word in enumerate(words, first):
                if word not in number:
                    number[word] = len(types)
                    types.append(word)
                type_of[place] = number[word]
            if offsets is not None and ends[first] - starts[first] == len(token):
                starts[own], ends[own] = starts[first] + offsets[:-1], starts[first] + offsets[1:]
            if is_range:
                multiwords[first] = len(words), token
        return Segments(Sentences(types, type_of, firsts[bounds]), starts, ends, multiwords)

    def _expansion(self, token: str) -> tuple[list[str], Ints | None, bool]:
        """Its words, their offsets if the token spells them, and whether they form a range."""
        expansion = self.expansions(token.lower(), [""])
        words = expansion.replace(NEXT_TOKEN, NEXT_WORD).split(NEXT_WORD)
        if len(words) < 2 or not all(words):
            return [token], None, False
        offsets = bounds_of([*map(len, words)])
        if "".join(words) == token.lower().replace("’", "'") and offsets[-1] == len(token):
            words = [token[start:end] for start, end in pairwise(offsets)]
            return words, offsets, NEXT_TOKEN not in expansion
        if token.isupper() and len(token) > 1:
            words = [word.upper() for word in words]
        elif token[0].isupper():
            words[0] = words[0].capitalize()
        return words, None, True


def sentence_ends(atoms: Atoms, chances: Floats) -> Bools:
    """Treebanks lose line breaks, so a model expects more ends with no mark than prose has."""

    def in_paragraph(flags: Bools) -> Floats:
        return np.bincount(atoms.block_of, flags)[atoms.block_of]

    is_mark = atoms.classes == classes.MARK
    is_bare = ~is_mark & ~atoms.ends_unit
    is_likely = is_bare & (chances > USUAL_CHANCE)
    others, stops = in_paragraph(is_likely) - is_likely, in_paragraph(is_mark & atoms.ends_unit)
    is_run_on = (others >= MIN_RUN_ON_ENDS) & (others > MIN_RUN_ON_SHARE * stops)
    needed = np.where(is_run_on, RUN_ON_CHANCE, np.where(stops > 0, PROSE_CHANCE, USUAL_CHANCE))
    return chances > np.where(is_bare, needed, USUAL_CHANCE)


def _without_lone_quotes(atoms: Atoms, ends_sentence: Bools) -> Bools:
    """A lone `»` is no sentence. It ends the one before if the rules say so, or opens the next."""
    ends_sentence = ends_sentence | atoms.ends_block
    bounds = bounds_of_runs(ends_sentence)
    encloses = (atoms.initials >= QUOTE) & (atoms.initials <= CLOSING)
    is_bare = np.logical_and.reduceat(encloses, bounds[:-1])
    befores, lasts = bounds[:-1][is_bare] - 1, bounds[1:][is_bare] - 1
    ends_sentence[np.where(atoms.ends_unit[lasts], befores, lasts)] = False
    return ends_sentence | atoms.ends_block


def situations(atoms: Atoms) -> Ints:
    """A number for each mark, with the classes that touch it; and 0 for any other atom."""
    codes = np.array([ord(spelling[0]) for spelling in atoms.types])[atoms.type_of]
    before = np.roll(atoms.classes * atoms.touches_next, 1)
    after = np.roll(atoms.classes, -1) * atoms.touches_next
    return (64 * codes + 8 * before + after) * (atoms.classes == classes.MARK)


def _usually_joined(atoms: Atoms, own: Ints) -> Bools:
    """The gaps inside `3.5`, `don't`, `...`, and the words that ICU finds in an unspaced script."""
    bridges = [(mark, classes.NUMBER) for mark in ".,:/"] + [("'", classes.WORD)]
    is_bridge = np.any([own == 64 * ord(mark) + 9 * side for mark, side in bridges], axis=0)
    is_repeated = np.any([own // 64 == ord(mark) for mark in ".!?-=*_"], axis=0)
    is_repeated &= atoms.type_of == np.roll(atoms.type_of, -1)
    is_inside = (atoms.classes == classes.CHARACTER) & ~atoms.ends_word
    return (is_bridge | np.roll(is_bridge, -1) | is_repeated | is_inside) & atoms.touches_next
