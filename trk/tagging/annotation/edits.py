"""An edit turns one spelling into another, in a way that may fit other words too."""

from functools import cache
from os.path import commonprefix
from typing import NamedTuple
from unicodedata import combining, normalize

MAX_COMPARED = 100


class Edit(NamedTuple):
    """With an `accent`, the word loses its own, and the result has it on a letter that is counted
    from the end among those that can bear it. So `ωφελείας` and `αληθείας` share an edit.
    """

    lowers: bool
    old_prefix: str
    new_prefix: str
    old_suffix: str
    new_suffix: str
    accent: str = ""
    accent_place: int = 0

    @classmethod
    def between(cls, word: str, result: str) -> "Edit":
        lowers = word != word.lower() and not result.startswith(word[:2])
        lowers = lowers and (result == result.lower() or word[0] == result[0])
        edited = word.lower() if lowers else word
        start, new_start, size = _shared(edited, result)
        plain = cls(lowers, *_affixes(edited, result, start, new_start, size))
        if result.isascii() or len(marks := [*filter(combining, normalize("NFD", result))]) != 1:
            return plain
        bare_word, bare_result = unaccented(edited), unaccented(result)
        shared = _shared(bare_word, bare_result)
        places = [
            i
            for i, place in enumerate(_bearers(bare_result, marks[0]))
            if result[place] != bare_result[place]
        ]
        if shared[2] <= size or not places:
            return plain
        return cls(lowers, *_affixes(bare_word, bare_result, *shared), marks[0], places[0])

    def apply(self, word: str) -> str | None:
        """None if the edit does not fit the word."""
        lowers, old_prefix, new_prefix, old_suffix, new_suffix, accent, accent_place = self
        word = word.lower() if lowers else word
        word = unaccented(word) if accent else word
        first, last = len(old_prefix), len(word) - len(old_suffix)
        if first > last or not (word.endswith(old_suffix) and word.startswith(old_prefix)):
            return None
        result = new_prefix + word[first:last] + new_suffix
        if not accent:
            return result
        for place in _bearers(result, accent)[accent_place:]:
            return result[:place] + _accented(result[place], accent) + result[place + 1 :]
        return None


UNCHANGED = Edit(False, "", "", "", "")


class _BaseLetters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        base, *marks = list(normalize("NFD", chr(code)))
        self[code] = base if all(map(combining, marks)) else chr(code)
        return self[code]


_BASE_LETTERS = _BaseLetters()


def unaccented(word: str) -> str:
    """It keeps the length."""
    return word.translate(_BASE_LETTERS)


@cache
def _accented(letter: str, accent: str) -> str:
    return normalize("NFC", letter + accent)


def _bearers(word: str, accent: str) -> list[int]:
    """The places of the letters that can bear an accent, from the last to the first."""
    return [i for i in reversed(range(len(word))) if len(_accented(word[i], accent)) == 1]


def _shared(word: str, result: str) -> tuple[int, int, int]:
    """Where the stem starts in each, and its length."""
    size = len(commonprefix([word, result]))  # noqa: RUF071
    if 2 * size < min(len(word), len(result)) <= MAX_COMPARED:
        from difflib import SequenceMatcher  # only training needs it

        return SequenceMatcher(None, word, result).find_longest_match()
    return 0, 0, size


def _affixes(
    word: str, result: str, start: int, new_start: int, size: int
) -> tuple[str, str, str, str]:
    return word[:start], result[:new_start], word[start + size :], result[new_start + size :]
