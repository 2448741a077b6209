"""A question that asks for an amount or a date is answered where one stands beside its words."""

import re
from functools import cache

import numpy as np

from trk.arrays import Floats, Ints
from trk.summaries.query import english
from trk.summaries.query.index import Matches, WordIndex, term_numbers_of
from trk.text.characters import DIGIT
from trk.text.languages import ENGLISH
from trk.text.terms import lexicon_for, stem_lengths

AMOUNT, DATE = KINDS = range(2)
# In English, then the languages of Europe, then others.
_ASKS = re.compile(
    r"""(?P<amount> \b(?: how\ (?:many|much|long|old|big|large|small|far|often|high|fast|tall|wide|deep|heavy)
      | percent(?:age)? | population | size | cost | price | change[sd]?
      | wie\ ?(?:viele?n?|lange?|alt|groß|hoch|oft|weit) | combien | cu[aá]nt[oa]s? | quant[oaie]s?
      | hoeveel | hur\ (?:många|mycket) | hvor\ (?:mange|meget|mye) | kuinka\ (?:monta|paljon)
      | ile | kolik | πόσ\w+ | сколько | скільки | kaç | berapa | bao\ nhiêu | كم | כמה | कितन\w* )\b
      | 多少 | いくつ | いくら | 何[人個回歳] | 몇 | 얼마 )
    | (?P<date> \b(?: when\ (?:did|do|does|is|are|was|were|will) | (?:what|which)\ (?:year|date|day|time|century)
      | deadline | wann | welche[mns]\ jahr | quelle\ année | cuándo | qué\ año | wanneer
      | каком\ году | ne\ zaman | kapan | متى | מתי )\b
      | ^\W*(?:quand|quando|när|hvornår|kiedy|kdy|πότε|когда|коли)\b
      | 什么时候 | 何时 | 哪一?年 | いつ(?!も) | 何[年月日時] | 언제 )""",
    re.VERBOSE | re.IGNORECASE,
)
# A match counts for the first of these, and for the second too if the number is the next word.
ALONE, BESIDE = 0.5, 2.0
FADING = 0.8  # of the second, with each word between them


def kind_asked(question: str) -> int | None:
    found = _ASKS.search(question)
    return None if found is None else DATE if found["date"] else AMOUNT


class Quantities:
    """nearness[kind, word] is 1 next to a quantity of that kind, and 0 in a sentence with none."""

    def __init__(self, index: WordIndex) -> None:
        number_words, months = _english()
        is_figure = index.initials == DIGIT
        is_date = is_figure & (stem_lengths(index.terms) == 4) | np.isin(index.terms, months)
        in_date = np.convolve(is_date, [1, 1, 1])[1:-1] > 0  # such as the day of the month
        is_amount = is_figure & ~in_date | np.isin(index.terms, number_words)
        self.nearness = [_nearness(marks.nonzero()[0], index) for marks in (is_amount, is_date)]

    def favour(self, matches: Matches, kind: int) -> Matches:
        nearness = self.nearness[kind][matches.words]
        if not nearness.any():
            return matches
        return matches._replace(strengths=matches.strengths * (ALONE + BESIDE * nearness))


def _nearness(places: Ints, index: WordIndex) -> Floats:
    words = np.arange(len(index.terms))
    if not len(places):
        return np.zeros(len(words))
    following = places.searchsorted(words)
    nearest = places.take([following - 1, following], mode="clip")  # on either side
    nearness = FADING ** np.maximum(np.abs(nearest - words) - 1, 0)
    return np.maximum.reduce(nearness * (index.sentences[nearest] == index.sentences))


@cache
def _english() -> tuple[list[int], list[int]]:
    lexicon = lexicon_for(ENGLISH, ())
    return (
        term_numbers_of(lexicon, english.NUMBER_WORDS.split()),
        term_numbers_of(lexicon, english.MONTHS.split()),
    )
