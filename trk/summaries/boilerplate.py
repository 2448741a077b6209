"""Finds what surrounds the matter of a text: licences, notices, forms and a site's own chatter."""

import re
from functools import cache, lru_cache

import numpy as np

from trk.arrays import Bools, Ints, segment_sum
from trk.text.documents import Batch
from trk.text.sections import set_aside
from trk.text.terms import Lexicon, term_numbers

# Sentences with a formula condemn their whole paragraph, if it is short and they are much of it.
MAX_NOTICE_WORDS, MIN_FORMULA_SHARE = 130, 0.25
# Each formula is looked for only in the sentences that have one of its cue words.
FORMULAS = {
    "reserved vorbehalten réservés reservados riservati": r"all rights (?:are )?reserved"
    r"|alle rechte vorbehalten|tous droits réservés|(?:derechos|direitos) reservados"
    r"|diritti riservati",
    "permission": r"^permission (?:to (?:make|copy|use)|is hereby|is granted to (?:copy|make))"
    r"|(?:reproduced|reprinted|transmitted)\b.{0,200}\b(?:with|without|by)\b.{0,40}permission",
    "copyright": r"^\W*copyright (?:©|\(c\)|\d)|copyright (?:©|\(c\)|on this)",
    "license licence licensed": r"under the terms of\b.{0,60}licen[cs]e|copy of the licen[cs]e"
    r"|(?:^licensed|is (?:licensed|available|distributed)) under\b.{0,60}licen[cs]e",
    "isbn cataloging": r"isbn.{0,5}\d{3}|cataloging.in.publication",
    "getty": r"[/(]getty images|via getty",
    "corresponding": r"corresponding author",
    "grant": r"this (?:work|research|study) (?:was|is)\b.{0,20}(?:supported|funded)",
    "warranty warranties": r"without (?:any )?warrant|provided \W?as.is",
    "gutenberg proofreading transcriber etext": r"project gutenberg(?:-tm|™| e-?book| licen)"
    r"|distributed proofreading|transcriber['’]s note|this etext",
    "mark checkmark box": r"\bby check ?mark|\b(?:check|tick) the (?:appropriate|following) box",
    "registrant": r"^(?:indicate|state|securities registered)\b.*\bregistrant",
    "item": r"information (?:required|called for) by this item",
    "integral": r"notes are an integral part of",
    "forward": r"forward.looking statements",
    "incorporated": r"incorporated (?:herein )?by reference",
    "recipient confidential": r"(?:not the|for the|by the) intended recipient"
    r"|this (?:e-?mail|message)\b.{0,60}\bconfidential",
    "newsletter subscribe unsubscribe": r"(?:to|for) our\b.{0,30}newsletter|to unsubscribe"
    r"|subscribe (?:now|today|here|to our)",
    "cookies javascript": r"(?:we use|site uses) cookies|enable javascript",
    "contributed": r"contributed (?:to this (?:report|story|article)|reporting)",
}
_CUE_SLOTS = 1 << 16


def is_set_aside(batch: Batch) -> Bools:
    """Whether each sentence starts in a span that is set aside: (sentences,)."""
    if limits := set_aside(batch):
        return np.searchsorted(limits, batch.starts, "right") % 2 == 1
    return np.zeros(len(batch), bool)


def outside_body(batch: Batch) -> Bools:
    """The spans that are set aside, and boilerplate: (sentences,).

    Headings are part of the body, for scores must not depend on whether a format marks them.
    """
    outside = batch.shared(is_set_aside)
    if not (formulaic := _formulaic(batch)):
        return outside
    block_of = batch.opens_block.cumsum()
    words = segment_sum(block_of, batch.word_counts, 0)
    in_formulas = segment_sum(block_of[formulaic], batch.word_counts[formulaic], len(words))
    notices = ((words <= MAX_NOTICE_WORDS) & (in_formulas > MIN_FORMULA_SHARE * words))[block_of]
    notices[formulaic] = True
    # Where they are most of a text, as in a licence itself, they are its matter.
    surplus = segment_sum(batch.text_of, np.where(notices, 1, -1) * batch.word_counts, 0)
    return outside | (notices & (surplus <= 0)[batch.text_of])


def _formulaic(batch: Batch) -> list[int]:
    cued = _cues(frozenset(batch.lexicons)).take(_slots(batch.terms))
    words = (cued > 0).nonzero()[0]
    units = batch.word_bounds.searchsorted(words, "right") - 1
    return [
        unit
        for unit, formula in set(zip(units.tolist(), cued[words].tolist(), strict=True))
        if _compiled(formula).search(batch.sentence_text(unit).lower())
    ]


@cache
def _compiled(formula: int) -> re.Pattern[str]:
    return re.compile(
        [*FORMULAS.values()][formula - 1].replace(" ?", r"\s*").replace(" ", r"\s+"), re.DOTALL
    )


@lru_cache(maxsize=16)
def _cues(lexicons: frozenset[Lexicon]) -> Ints:
    """A hash table from a cue's term to its formula, from 1. A false hit costs only a search."""
    cues = np.zeros(_CUE_SLOTS, np.uint8)
    for lexicon in lexicons:
        for formula, words in enumerate(FORMULAS, 1):
            cues[_slots(term_numbers(lexicon.stems(words.split())[0]))] = formula
    return cues


def _slots(terms: Ints) -> Ints:
    return terms >> 7 & _CUE_SLOTS - 1  # the last seven bits hold only the stem's length
