"""Where sentences end.

Most stops plainly end a sentence, as the few characters around them show. A stop that is in doubt
is judged by evidence that most languages share: the shape of the word before it, and whether a
function word with a capital follows, for that opens a sentence where a name would not.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from trk.arrays import Ints
from trk.text.abbreviations import (
    ABBREVIATION,
    INITIAL,
    LEADING,
    NUMBER,
    PLAIN,
    SHORT,
    SHORT_WORD,
    UNIT,
    listed_endings,
    shape_of,
    stop_ends_sentence,
)
from trk.text.characters import (
    CLOSING,
    COMMA,
    DIGIT,
    LOWER,
    NEWLINE,
    QUESTION,
    QUOTE,
    SPACE,
    STOP,
    UNSPACED,
    UPPER,
)
from trk.text.languages import ORDINAL_STOP, clause_openers, stop_words
from trk.text.lines import BULLETS, follows_name
from trk.text.words import Words

# These end a sentence even with no space after them.
_FULL_STOPS = "。！？｡।॥۔؟։።፧፨။។៕།"
_STOPS = ".!?…．\u037e" + _FULL_STOPS
_CLOSERS = re.escape("\"'”’»›)]}）】」』》〉*_")
_OPENERS = "\"'“”‘’„‚«»‹([{（¿¡*_`"
_EMOJI = "\u2600-\u27bf\ufe0f\u200d\U0001f000-\U0001faff"
# A stop with all that still belongs to its sentence, the space after that, and the next word.
_END = re.compile(
    rf"""(?P<stops>[{_STOPS};](?:[{_STOPS}]|\s\.(?!\w))*+)
    (?P<tail>(?:[{_CLOSERS}]|[“‘«](?!\w)
        |[^\S\n][»”)](?!\w)                                  # French spacing
        |\s?\[\d[\d,–\s-]{{0,20}}\](?!\s[a-z])|\[[^][]{{1,20}}\]  # a citation
        |[¹²³⁰⁴-⁹]|(?<=[^\W\d]{{4}}\.)\d{{1,3}}(?=\s[A-Z])    # a footnote
        |\s?(?:[{_EMOJI}]{{1,20}}+|[:;]-?[()DP]+)(?!\w)      # a smiley
    )*+)
    (?P<space>\s*+)(?=[{re.escape(_OPENERS)}–—\s-]{{0,4}}(?P<word>\w{{0,30}})(?P<after>.{{0,2}}))""",
    re.VERBOSE,
)
_FIRST_CJK, _LAST_CJK = "\u3001", "\ud7af"
# Who spoke, after a quotation: "Stop!" Ann said.
_SPEAKER = re.compile(r"[A-Z]\w* [a-z]+[.,]")
_ORDINAL = re.compile(r"(?:\d{1,2}\.[-–/]?)?\d{1,3}|[IVX]{1,5}")
# What numbers a heading or a list item: 2. or 2.1. or b. or IV.
_LABEL = re.compile(rf"[{BULLETS}]?(?:(?:\d{{1,2}}\.)+|[a-z]\.|[IVX]{{1,4}}\.)\)?")
# Function words that also begin surnames: J. De Vries.
_PARTICLES = frozenset("al da de del den der di do dos du el la le van von".split())  # noqa: SIM905
_GERMAN_DATES = frozenset(
    """Januar Jänner Februar März April Mai Juni Juli August September Oktober November Dezember
    Jahrhundert Jahrhunderts Jh""".split()  # noqa: SIM905
)
# How far apart the items of a list within a paragraph may be.
LIST_CHARACTERS = 600


# In place of a gap: the stop ends its block anyway; it is inside a word; it needs a closer look.
_LAST, _INSIDE, _IN_DOUBT = -2, -1, 0


def _usual_gaps() -> Ints:
    """By the kinds of the three characters after a stop, how many lie before the next sentence."""
    gaps = np.full((UNSPACED + 1,) * 3, _IN_DOUBT, np.int8)
    gaps[SPACE, UPPER] = gaps[SPACE, [SPACE, QUOTE], UPPER] = 1
    gaps[QUOTE, SPACE, [UPPER, QUOTE]] = 2
    gaps[LOWER] = gaps[UPPER, STOP] = gaps[COMMA] = _INSIDE
    gaps[NEWLINE] = gaps[[SPACE, QUOTE, CLOSING], NEWLINE] = _LAST
    return gaps


_USUAL_GAPS = _usual_gaps()
# By code point, up to the last stop and one more.
_IS_STOP = np.zeros(ord(max(_STOPS)) + 2, bool)
_IS_STOP[[*map(ord, _STOPS + ";")]] = True


def sentence_starts(
    words: Words, parts: Sequence[tuple[int, int, str, bool]], blocks: Ints
) -> Ints:
    """The offsets where a sentence follows another, or of white space before such a place.

    The text of `words` has a space for every line end inside a paragraph. `parts` are its
    TextSpans, and `blocks` are the offsets where blocks begin.
    """
    text, kinds = words.text, words.kinds
    if text.isascii():
        marks = ((kinds == STOP) | (kinds == QUESTION)).nonzero()[0]
    else:
        marks = ((kinds > SPACE) & (kinds < DIGIT)).nonzero()[0]
        marks = marks[_IS_STOP.take(words.codes[marks], mode="clip")]
    # A text ends in two line ends, so no stop is nearer to the end than that.
    gaps = _USUAL_GAPS[kinds[1:][marks], kinds[2:][marks], kinds.take(marks + 3, mode="clip")]
    block_starts = blocks.tolist()
    starts, start, judged = [], 0, 0
    later_parts, limit = iter(parts), 0
    for mark, gap in zip(marks.tolist(), gaps.tolist(), strict=True):
        while mark >= limit:
            _, limit, language, lines = next(later_parts)
            judged, listed = limit if lines else judged, listed_endings(language)
        if gap == _LAST or mark < judged:
            continue
        if gap != _IN_DOUBT and text[mark] == ".":
            if gap == _INSIDE:
                continue
            ending = text[mark - SHORT_WORD - 1 : mark]
            is_end: bool | None = ending.isalpha() and ending.islower() and ending not in listed
            if not is_end:
                is_end = stop_ends_sentence(text[mark - 9 : mark].rpartition(" ")[2], language)
            if is_end:
                starts.append(start := mark + gap + 1)
            if is_end is not None:
                continue
        elif gap == 1 and text[mark] in "!?" and text[mark - 1].isalpha():
            starts.append(start := mark + 2)
            continue
        elif text[mark + 1].isdigit() and text[mark - 1].isdigit():
            continue
        # A Greek question ends in a semicolon.
        if (text[mark] != ";" or language == "el") and (end := _END.match(text, mark)):
            judged = end.end("tail")
            block = block_starts[bisect_right(block_starts, mark) - 1]
            if _ends_sentence(end, max(start, block), block, language):
                starts.append(start := end.end())
    return np.array(starts, np.intp)


def _ends_sentence(end: re.Match[str], start: int, block: int, language: str) -> bool:
    """Whether a match of `_END` ends the sentence that began at `start`."""
    stops, tail, space, word, after = end.groups()
    text, mark = end.string, end.start()
    if stops[-1] in _FULL_STOPS:
        return not (tail and word.startswith(("と", "っ")))  # 「はい。」と言った
    opens = _opens_sentence(word, after, language)
    if not space:
        is_typo = opens and after[:1] in (" ", "'") and text[mark - 2 : mark].islower()  # it.The
        return not tail and (is_typo or _ends_unspaced(text[mark - 1], stops, text[end.end()]))
    if text[mark - 1] in "([":  # [...] or (!)
        return False
    in_lower_case = word[:1].islower() and not word[1:2].isupper()  # but not iPhone
    is_informal = text[start].islower() and not tail
    if stops == ".":
        *earlier, last = text[max(start, mark - 40) : mark + 1].rsplit(None, 2)
        previous = earlier[-1] if earlier and earlier[-1] not in BULLETS else ""
        if not previous and _LABEL.fullmatch(last + tail):
            return False
        before = last[:-1].lstrip(_OPENERS)
        shape = shape_of(before, language)
        if in_lower_case:
            return shape < NUMBER and (is_informal or (shape == PLAIN and not tail))
        if shape == NUMBER:
            is_ordinal = not (opens or tail) and _is_ordinal(before, previous, word, language)
            return not (is_ordinal or _numbers_an_item(text, block, mark - len(before), before))
        return _ends_after_word(end, previous, before, opens, language)
    if stops[-1] in ".…":
        return word[:1].isalpha() and not in_lower_case and word != "I"
    if tail[:1] in ('"', "”", "’", "'") and _SPEAKER.match(text, end.end()):
        return opens and word != "I"
    # Before a word in lower case, the mark may belong to a name or a cry: Yahoo! and Oh!
    last = text[max(start, mark - 40) : mark].rpartition(" ")[2]
    opens_clause = last.islower() and not tail and word in clause_openers(language)
    return is_informal or not in_lower_case or opens_clause


def _ends_after_word(
    end: re.Match[str], previous: str, before: str, opens: bool, language: str
) -> bool:
    """Whether a full stop after the words `previous` and `before` ends the sentence."""
    _, tail, _, word, after = end.groups()
    shape = shape_of(before, language)
    if shape in (PLAIN, LEADING):
        return shape == PLAIN
    if word[:1].isdigit() or (not word and after[:1] in ("§", "¶", "№", "/")):
        is_item = after == ". " and len(word) < 3
        return shape == SHORT and bool(tail or is_item or (before.islower() and before[2:]))
    if tail or shape == UNIT:
        return True
    if shape == INITIAL:
        in_name = not previous or (word.lower() in _PARTICLES and after[1:].isupper())
        return opens and not in_name
    if shape == ABBREVIATION:
        return opens
    # A run of short words with stops is a citation: Fed. R. Civ. P., Phys. Rev. Lett.
    goes_on = after == ". " and word.istitle() and len(word) <= SHORT_WORD
    goes_on = goes_on and shape_of(word, language) != LEADING
    went_on = previous.endswith(".") and shape_of(previous[:-1], language) < NUMBER
    after_initial = len(previous) == 2 and previous.endswith(".")
    in_run = before.istitle() and (after_initial or before.lower() not in stop_words(language))
    return opens or not (in_run and (goes_on or went_on))


def _ends_unspaced(before: str, stops: str, after: str) -> bool:
    """Chinese and Japanese may have Western stops with no space, but so have 1.緒言 and 圖.png."""
    if _FIRST_CJK <= after <= _LAST_CJK:
        return stops[-1] in "!?" or (stops in ".．" and not (before.isdigit() or before.isupper()))
    return _FIRST_CJK <= before <= _LAST_CJK and (after.isdigit() or after.isupper())


def _opens_sentence(word: str, after: str, language: str) -> bool:
    """Whether it is a function word with a capital, and no initial or acronym."""
    is_initial = after[:1] in (".", "&") and len(word) <= 2 and shape_of(word, language) != LEADING
    return word.istitle() and not is_initial and word.lower() in stop_words(language)


def _is_ordinal(number: str, previous: str, word: str, language: str) -> bool:
    if language not in ORDINAL_STOP or not _ORDINAL.fullmatch(number):
        return False
    if previous.endswith(".") and previous[-2:-1].isalpha():  # Nr. 5
        return word in _GERMAN_DATES
    is_attribute = not previous[-1:].isalpha() or previous.lower() in stop_words(language)
    # German nouns have capitals, so there a capital after the stop proves little.
    is_german = language == "de" and (previous.islower() or number.isalpha())
    return is_attribute or is_german or word in _GERMAN_DATES


def _numbers_an_item(text: str, block: int, place: int, number: str) -> bool:
    """Whether the number at `place` counts on in a list within a sentence: Bring: 1. A pen, 2."""
    if len(number) > 2 or not number.isdecimal():
        return False
    for earlier in range(int(number) - 1, 0, -1):
        if follows_name(text, place):
            return False
        place = text.rfind(f"{earlier}. ", max(block, place - LIST_CHARACTERS), place)
        if place < 0 or text[place - 1].isalnum():
            return False
    return int(number) > 0 and text[max(block, place - 2) : place].strip() in ("", *":.!?")
