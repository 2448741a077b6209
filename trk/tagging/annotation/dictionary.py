"""Tells the segmenter which runs of atoms were tokens in training."""

import numpy as np

from trk.arrays import Arrays, Ints, sizes_of
from trk.tagging.annotation.atoms import Atoms
from trk.tagging.neural.features import Spellings, salted
from trk.tagging.neural.hash_table import HashTable, pack_table

MAX_ATOMS = 7
FOLDS = 10
# A run that is a token more rarely than this, such as `today,`, is a slip of the corpus.
MIN_SHARE = 0.05
_FACTOR = np.uint64(0x9E3779B97F4A7C15)


def run_keys(atoms: Atoms) -> Ints:
    """keys[n, i] stands for the n + 2 atoms from i on, in lower case; 0 if past their block."""
    own = np.append(Spellings(atoms.types).lower[atoms.type_of], np.zeros(MAX_ATOMS, np.uint64))
    hashes, keys = own[: len(atoms)], []
    for extra in range(1, MAX_ATOMS):
        hashes = (hashes ^ (hashes >> 31)) * _FACTOR + own[extra:][: len(atoms)]
        is_whole = atoms.block_of[extra:] == atoms.block_of[:-extra]
        keys.append(salted(hashes, 0))
        keys[-1][: len(is_whole)] *= is_whole
        keys[-1][len(is_whole) :] = 0
    return np.stack(keys)


def fit_dictionary(keys: Ints, tokens: Ints, start: Arrays | None) -> tuple[Arrays, Ints]:
    """The table for new text, and the matches that the other folds give the training text.

    `tokens` holds the atoms of each token.
    """
    firsts, sizes = tokens[:-1], sizes_of(tokens)
    is_entry = (sizes > 1) & (sizes <= MAX_ATOMS)
    entries, firsts = keys[sizes[is_entry] - 2, firsts[is_entry]], firsts[is_entry]
    distinct, number, counts = np.unique(entries, return_inverse=True, return_counts=True)
    numbering = pack_table("run", [distinct], [np.arange(len(distinct)) + 1])
    runs = np.bincount(HashTable("run", numbering)[keys].ravel(), minlength=len(distinct) + 1)[1:]
    is_usual = (counts >= MIN_SHARE * runs)[number]
    entries, firsts = entries[is_usual], firsts[is_usual]
    earlier = start["dictionary_keys"] if start else entries[:0]
    fold_of = np.arange(keys.shape[1]) * FOLDS // keys.shape[1]
    matches = np.empty(keys.shape, np.uint8)
    for fold in range(FOLDS):
        others = _table(np.append(earlier, entries[fold_of[firsts] != fold]))
        matches[:, fold_of == fold] = HashTable("dictionary", others)[keys[:, fold_of == fold]]
    return _table(np.append(earlier, entries)), matches


def _table(entries: Ints) -> Arrays:
    entries = entries[entries > 0]
    return pack_table("dictionary", [entries], [np.ones(len(entries), np.uint8)])


def dictionary_hints(matches: Ints) -> Ints:
    """From whether each of `run_keys` is known: the sizes of the longest matches near each atom."""
    count = matches.shape[1]
    beginning, ending, bridging = np.zeros((3, count + MAX_ATOMS), np.intp)
    for size, found in enumerate(matches, 2):
        firsts = found.nonzero()[0]
        beginning[firsts] = ending[firsts + size - 1] = size
        bridging[firsts[:, None] + np.arange(size - 1)] = size  # the gap after each but the last
    pairs = [
        (beginning, ending),
        (bridging, np.roll(bridging, 1)),
        (np.roll(beginning, -1), np.roll(ending, 1)),
        (np.roll(bridging, -1), np.roll(bridging, 2)),
    ]
    return np.stack([(MAX_ATOMS + 1) * one + other for one, other in pairs])[:, :count]
