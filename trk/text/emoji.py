"""Finds each emoji whole: with its skin tone, the parts joined to it, or its flag's other half."""

import re
from collections.abc import Iterator

from trk.arrays import Ints

_PICTURE = "[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_MODIFIER = "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
# Compiled when first needed, which for most texts is never.
_EMOJI = f"{_FLAG}|(?:{_PICTURE}|\\S(?={_MODIFIER}))(?:{_MODIFIER}|\u200d[^\\w\\s])*"


def find_emoji(text: str, codes: Ints) -> Iterator[tuple[int, int]]:
    """The offsets of each. `codes` are the text's code points."""
    high = codes[codes >= 0x20E3]
    if ((high < 0x2C00) | (high >> 4 == 0xFE0) | (high >= 0x1F000)).any():
        yield from map(re.Match.span, re.finditer(_EMOJI, text))
