"""Splits text into tokens as the English Web Treebank does: do n't, well - known, U.S., :-)."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trk.arrays import Ints, bounds_of, ranges, sizes_of
from trk.text.characters import DIGIT, ODD_SPACE, SPACE, UNSPACED, code_points, kinds_of
from trk.text.emoji import find_emoji
from trk.text.numbering import numbered
from trk.text.words import Words, unspaced_cuts

# A hyphen after one of these stays in its word.
_PREFIXES = (
    "anti bi co counter cross de e ex extra inter intra macro micro mid mini mis multi neo non "
    "over post pre pro pseudo quasi re semi sub super tri ultra un uni vice"
)
_ABBREVIATIONS = (
    "mr mrs ms dr drs prof st jr sr inc corp co ltd bros vs v etc ave blvd rd dept gen gov sen rep "
    "capt col lt sgt rev mt ft approx ext fig vol pp al cf jan feb aug sept sep oct nov dec ph.d "
    "tue thu thur thurs fri attn esp"
)
_ENDINGS = "com org net edu gov htm html doc docx xls xlsx pdf txt jpg gif"
_FUSED = (
    "can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt ca|nt wo|nt is|nt was|nt are|nt "
    "ai|nt have|nt would|nt could|nt should|nt i|m i|ve that|s what|s there|s you|re they|re a|lot"
)
_SHORTENED = frozenset(_ABBREVIATIONS.split())
_FUSED_WORDS = frozenset(_FUSED.replace("|", "").split())
_CLITIC = r"(?:n['’]t|['’](?:s|m|d|ll|re|ve))\b"
_FIRST_PARTS = "|".join(r"{}(?={}\b)".format(*word.split("|")) for word in _FUSED.split())


def _alternatives(words: str) -> str:
    return "|".join(map(re.escape, words.split()))


# The first that matches wins. Repeats that may fail are bounded, or time would be quadratic.
_TOKEN = re.compile(
    rf"""
      (?:(?:https?|ftp)://|www\.|mailto:) [^<>"“”]{{0,2000}} [\w/=]
    | \w[\w.+-]{{0,63}}+ @ \w+ (?:[.-]\w+)*
    | \w[\w.-]{{0,63}} \. (?:{_alternatives(_ENDINGS)})\b (?:/[\w/.-]*\w)?
    | (?:{_alternatives(_ABBREVIATIONS)})\.(?!\.)
    | (?:[a-z]\.){{1,9}}[a-z]\b(?:\.(?!\.))? | (?-i:[A-HJ-Z])\.$        # U.S., an initial
    | {_FIRST_PARTS} | {_CLITIC}
    | (?:\d{{3}}[-/])?\d{{3}}-\d{{4}}\b | (?:\d|\d{{5}})-\d{{4}}\b      # telephone, postcode
    | \d\d?[/-](?:\d\d?|[a-z]{{3}})[/-]\d{{2,4}}\b                      # date
    | ['’]\d\ds?\b | \d++(?:['’]?s|st|nd|rd|th)\b                       # '90s, 21st
    | (?:\d++|(?<![\w.])\.\d++) (?:[.,:/]\d++)* (?![a-z]{{1,9}}\d)      # a number, less its unit
    | (?:[bw]/[co]|n/a)\b | w/ | (?-i:[A-Z]{{1,3}}&[A-Z]{{1,2}})\b
    | (?<!\w)[@\#][a-z]\w*
    | (?:(?:{_alternatives(_PREFIXES)})-(?=\w))*+ \w (?:(?!{_CLITIC})(?:\w|['’](?=[a-z])))*
    | [:;=]-?[()DP](?!\w) | <3 | [.!?]+ | [-=]+>* | [()\[\]"] | (?P<mark>.)(?P=mark)*
    """,
    re.VERBOSE | re.IGNORECASE,
)


class TreebankTokens(NamedTuple):
    """Token i is text[starts[i]:ends[i]], which is types[type_of[i]]."""

    types: list[str]
    type_of: Ints
    starts: Ints
    ends: Ints


def tokenize(words: Words) -> TreebankTokens:
    """The tokens of `words.text`. Each distinct run between spaces is split only once."""
    text, kinds = words.text, words.kinds
    is_solid = np.zeros(len(text) + 2, bool)
    np.greater(kinds, SPACE, out=is_solid[1:-1])
    if (kinds == ODD_SPACE).any():
        text = _as_text(np.where(is_solid[1:-1], words.codes, ord(" ")))
    run_starts = (is_solid[1:] > is_solid[:-1]).nonzero()[0]
    runs, run_of = numbered(text.split(), len(run_starts))
    pieces = [[run] if _is_plain(run) else _split(run) for run in runs]
    types, piece_types = numbered(piece for split in pieces for piece in split)
    piece_bounds = bounds_of([*map(len, pieces)])
    lengths = np.fromiter(map(len, types), np.intp, len(types))[piece_types]
    offsets = bounds_of(lengths)
    offsets = offsets[:-1] - offsets[piece_bounds[:-1]].repeat(sizes_of(piece_bounds))
    counts = sizes_of(piece_bounds)[run_of]
    tokens = ranges(piece_bounds[run_of], counts)
    starts = run_starts.repeat(counts) + offsets[tokens]
    return TreebankTokens(types, piece_types[tokens], starts, starts + lengths[tokens])


def _is_plain(run: str) -> bool:
    return run.isalpha() and run.isascii() and run.lower() not in _FUSED_WORDS


def _split(run: str) -> list[str]:
    # The commonest case, for speed.
    word, mark = run[:-1], run[-1]
    if mark in ",.)" and len(word) > 1 and _is_plain(word) and word.lower() not in _SHORTENED:
        return [word, mark]
    if run.isascii():
        return [match[0] for match in _TOKEN.finditer(run)]
    codes = code_points(run)
    kinds = kinds_of(codes)
    # `\w` lacks combining marks and joiners, so the pattern sees a stand-in for them.
    seen = _as_text(np.where((kinds > DIGIT) & (codes > 127), ord("é"), codes))
    cuts = {0, *(match.end() for match in _TOKEN.finditer(seen))}
    for start, end in find_emoji(run, codes):
        cuts.difference_update(range(start, end))
        cuts.update((start, end))
    if kinds.max() == UNSPACED:
        cuts.update(unspaced_cuts(codes, kinds).tolist())
    return [run[start:end] for start, end in pairwise(sorted(cuts))]


def _as_text(codes: Ints) -> str:
    return str(codes.astype("<u4").data, "utf-32-le")
