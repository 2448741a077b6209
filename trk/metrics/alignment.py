"""Scores annotation of raw text as the CoNLL 2018 shared task did (Zeman et al. 2018).

A system finds its own words and sentences, so they are matched with the gold ones by their place
among the characters of the text, white space left out. Every score is an F1.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from trk.metrics.tallies import Tally
from trk.text.span_tags import spans_of

# The shared task compared no other features.
UNIVERSAL_FEATURES = frozenset(
    """PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case Definite Degree VerbForm
    Mood Tense Aspect Voice Evident Polarity Person Polite""".split()  # noqa: SIM905
)
# Something to be found: where it starts, and what must be equal for it to count.
Mark = tuple[int, Any]


class PlacedWord(NamedTuple):
    """`start` and `end` are those of its token, which holds several words if it `is_multiword`."""

    form: str
    start: int
    end: int
    is_multiword: bool
    opens_sentence: bool
    layers: dict[str, str]


def tally_annotation(
    gold: list[PlacedWord], found: list[PlacedWord], layers: Sequence[str], has_spans: bool
) -> list[Tally]:
    """One for each gold sentence. What the system found counts where it starts."""
    starts = [word.start for word in gold if word.opens_sentence]
    tallies: list[Tally] = [{} for _ in starts]

    def count(name: str, hits: Iterable[int], sought: Iterable[int]) -> None:
        right, total = (Counter(bisect_right(starts, x) - 1 for x in xs) for xs in (hits, sought))
        for number, tally in enumerate(tallies):
            tally[name] = 2 * right[number], total[number]

    def compare(name: str, wanted: set[Mark], offered: set[Mark]) -> None:
        count(name, [x for x, _ in wanted & offered], [x for x, _ in (*wanted, *offered)])

    compare("tokens", *({(word.start, word.end) for word in words} for words in (gold, found)))
    compare("sentences", _sentences(gold), _sentences(found))
    pairs, everything = [*aligned(gold, found)], [word.start for word in gold + found]
    count("words", [ours.start for ours, _ in pairs], everything)
    for layer in layers:
        right = [a.start for a, b in pairs if _agree(layer, a.layers[layer], b.layers[layer])]
        count(layer, right, everything)
    if has_spans:
        spans = [{*_spans(words)} for words in (gold, found)]
        compare("span_f1", *spans)
        for kind in sorted({what[1] for _, what in spans[0]}):
            compare(f"span_f1:{kind}", *({s for s in own if s[1][1] == kind} for own in spans))
    return tallies


def aligned(gold: list[PlacedWord], found: list[PlacedWord]) -> Iterator[tuple[PlacedWord, ...]]:
    """Words match by their place, but inside multiword tokens by their spelling."""
    g = f = 0
    while g < len(gold) and f < len(found):
        ours, theirs = gold[g], found[f]
        if ours.is_multiword or theirs.is_multiword:
            end = ours.end if ours.is_multiword else theirs.end
            # A plain word that began before the multiword token has no match.
            f += not theirs.is_multiword and theirs.start < ours.start
            g += not ours.is_multiword and ours.start < theirs.start
            next_g, next_f = _stretch_ends(gold, found, g, f, end)
            yield from _common_subsequence(gold[g:next_g], found[f:next_f])
            g, f = next_g, next_f
        elif (ours.start, ours.end) == (theirs.start, theirs.end):
            yield ours, theirs
            g, f = g + 1, f + 1
        elif ours.start <= theirs.start:
            g += 1
        else:
            f += 1


def _stretch_ends(
    gold: list[PlacedWord], found: list[PlacedWord], g: int, f: int, end: int
) -> tuple[int, int]:
    """Where both sides leave a stretch of text, which overlapping multiword tokens prolong."""

    def is_inside(words: list[PlacedWord], i: int) -> bool:
        return i < len(words) and (
            words[i].start < end if words[i].is_multiword else words[i].end <= end
        )

    while is_inside(gold, g) or is_inside(found, f):
        if g < len(gold) and (f == len(found) or gold[g].start <= found[f].start):
            word, g = gold[g], g + 1
        else:
            word, f = found[f], f + 1
        end = max(end, word.end) if word.is_multiword else end
    return g, f


def _common_subsequence(
    gold: list[PlacedWord], found: list[PlacedWord]
) -> list[tuple[PlacedWord, ...]]:
    """The longest one, by spelling in lower case. best[f] is that of the rest with found[f:]."""
    best: list[list[tuple[PlacedWord, ...]]] = [[] for _ in range(len(found) + 1)]
    for ours in reversed(gold):
        below = best[:]
        for f in reversed(range(len(found))):
            if ours.form.lower() == found[f].form.lower():
                best[f] = [(ours, found[f]), *below[f + 1]]
            else:
                best[f] = max(below[f], best[f + 1], key=len)
    return best[0]


def _agree(layer: str, wanted: str, offered: str) -> bool:
    if wanted == offered or (layer == "lemma" and wanted == "_"):
        return True
    return layer == "feats" and _universal(wanted) == _universal(offered)


def _universal(features: str) -> list[str]:
    return sorted(f for f in features.split("|") if f.partition("=")[0] in UNIVERSAL_FEATURES)


def _by_sentence(words: list[PlacedWord]) -> Iterator[list[PlacedWord]]:
    firsts = [number for number, word in enumerate(words) if word.opens_sentence]
    return (words[first:last] for first, last in pairwise([*firsts, len(words)]))


def _sentences(words: list[PlacedWord]) -> set[Mark]:
    return {(own[0].start, own[-1].end) for own in _by_sentence(words)}


def _spans(words: list[PlacedWord]) -> Iterator[tuple[int, tuple[int, str]]]:
    for own in _by_sentence(words):
        for first, last, kind in spans_of([word.layers["tag"] for word in own]):
            yield own[first].start, (own[last - 1].end, kind)
