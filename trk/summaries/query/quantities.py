"""A question that asks for an amount or a date is answered where one stands beside its words."""

import re
from functools import cache

import numpy as np

from trk.arrays import Floats, Ints
from trk.summaries.query import english
from trk.summaries.query.index import Matches, WordIndex, term_numbers_of
from trk.text.characters import DIGIT, code_points
from trk.text.languages import ENGLISH
from trk.text.terms import lexicon_for

AMOUNT, DATE = range(2)
_ASKS = re.compile(
    rf"""(?P<amount> \b(?: how\ (?:many|much|{"|".join(english.MEASURES)})
      | percent(?:age)? | population | size | cost | price
      | how\ (?:did|has|have)\ .{{,80}}\ changed?
      | wie\ ?(?:viele?n?|lange?|alt|groß|hoch|oft|weit) | combien | cu[aá]nt[oa]s | cuánto
      | quant[oaie]s | hoeveel | hur\ (?:många|mycket) | hvor\ (?:mange|meget|mye)
      | kuinka\ (?:monta|paljon) | kolik | πόσ\w+ | сколько | скільки | kaç | berapa
      | bao\ nhiêu | كم | כמה )\b
      | ^\W*(?:ile|quanto)\b | 多少 | いくつ | いくら | 何[人個回歳] | 몇 | 얼마 )
    | (?P<date> \b(?: when\ (?:did|do|does|is|are|was|were|will) | deadline
      | (?:what|which)\ (?:year|date|day|time|century) | wann | welche[mns]\ jahr
      | quelle\ année | cuándo | qué\ año | каком\ году | ne\ zaman | kapan | متى | מתי )\b
      | ^\W*(?:quand|quando|wanneer|när|hvornår|kiedy|kdy|πότε|когда|коли)\b
      | 什么时候 | 何时 | 哪一?年 | いつ(?!も) | 何[年月日時] | 언제 )""",
    re.VERBOSE,
)
# A match counts so many times more beside a quantity, and less with each word between them.
BESIDE, FADING = 3, 0.8
_NUMBER_WORD, _DATE_WORD, _LABEL = 1, 2, 3
_YEARS = range(1001, 2100)
_NO_AMOUNT = code_points("[§.")[:, None]


def kind_asked(question: str) -> int | None:
    found = _ASKS.search(question.lower())
    return None if found is None else DATE if found["date"] else AMOUNT


class Quantities:
    """nearness[kind, word] is 1 next to a quantity of that kind, and 0 in a sentence with none."""

    def __init__(self, index: WordIndex) -> None:
        known, roles = _roles()
        place = known.searchsorted(index.terms)
        role = roles[place] * (known[place] == index.terms)
        is_date = role == _DATE_WORD
        # No amounts: the day of a month, "Figure 2", "[33]", and the second half of "4.4".
        is_figure = (index.initials == DIGIT) & ~is_date
        is_figure[is_figure] = (index.codes[index.starts[is_figure] - 1] != _NO_AMOUNT).all(axis=0)
        is_figure[1:] &= role[:-1] < _DATE_WORD
        is_figure[:-1] &= ~is_date[1:]
        is_amount = is_figure | (role == _NUMBER_WORD)
        self.nearness = [_nearness(marks.nonzero()[0], index) for marks in (is_amount, is_date)]

    def favour(self, matches: Matches, kind: int) -> Matches:
        nearness = self.nearness[kind][matches.words]
        return matches._replace(strengths=matches.strengths * (1 + BESIDE * nearness))


def _nearness(places: Ints, index: WordIndex) -> Floats:
    words = np.arange(len(index.terms))
    if not len(places):
        return np.zeros(len(words))
    following = places.searchsorted(words)
    nearest = places.take([following - 1, following], mode="clip")  # on either side
    nearness = FADING ** np.maximum(np.abs(nearest - words) - 1, 0)
    return np.maximum.reduce(nearness * (index.sentences[nearest] == index.sentences))


@cache
def _roles() -> tuple[Ints, Ints]:
    """The terms that have a role, in order, and their roles. The last is above any term."""
    words = {
        _NUMBER_WORD: english.NUMBER_WORDS.split(),
        _DATE_WORD: [*english.MONTHS.split(), *map(str, _YEARS)],
        _LABEL: english.LABELS.split(),
    }
    lexicon = lexicon_for(ENGLISH, ())
    rows = [(term, role) for role in words for term in term_numbers_of(lexicon, words[role])]
    known, roles = np.array([*sorted(rows), (np.iinfo(np.int64).max, 0)]).T.copy()
    return known, roles
