"""Why a sentence is in a summary, or is not."""

from enum import StrEnum
from typing import NamedTuple


class Cause(StrEnum):
    CHOSEN = "chosen"  # for its own score
    CONTEXT = "context"  # added because `other` leans on it
    OUTRANKED = "outranked"  # the summary was full before its turn
    REPEAT = "repeat"  # the same, or nearly the same, as `other`
    SIMILAR = "similar"  # marked down, for the summary had much of it already, most in `other`
    COVERED = "covered"  # marked down, for its part of the text had had its share
    LEANS = "leans"  # it needs `other`, which could not come or was not worth the room
    TOO_LONG = "too long"  # for what was left of the budget
    FRAGMENT = "fragment"  # half a sentence or quotation, or a list item with no full stop
    NOT_PROSE = "not prose"  # a heading, caption, code, table row, address, reference or notice


class Reason(NamedTuple):
    """`other` is a sentence of the same document, by its node, where the cause names one."""

    cause: Cause
    other: int | None = None
