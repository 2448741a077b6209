"""Makes up the spacing of a corpus that shows none, so that a segmenter can learn from it."""

import random
import re
from collections.abc import Sequence
from itertools import pairwise

from trk.formats.corpora.tagged.conllu import SurfaceToken
from trk.text.characters import DIGIT, UNSPACED, kind_of

_CLOSES = re.compile(r"[.,;:!?%)\]}»”…。，、।؟،]+|\w?['’][^\W\d]{1,2}")
_OPENS = re.compile(r"[(\[{«“¿¡$£#]|\w+['’]")
# The chances that no space comes between two words: by custom, and beside any other mark.
CUSTOMARY, OPTIONAL = 0.85, 0.4


def shows_spacing(sentences: Sequence[list[SurfaceToken]]) -> bool:
    """Whether marks touch the word before them, as they do in print."""
    pairs = (
        pair for tokens in sentences[:: len(sentences) // 1000 + 1] for pair in pairwise(tokens)
    )
    spaces = [token.space_after for token, after in pairs if _CLOSES.fullmatch(after.text)]
    return sum(spaces) < 0.9 * len(spaces)


def respaced(tokens: list[SurfaceToken], chance: random.Random) -> list[SurfaceToken]:
    spaced, is_quoting = [], False
    for token, following in pairwise(tokens):
        is_quoting ^= token.text == '"'
        if token.space_after and chance.random() < _touching(
            token.text, following.text, is_quoting
        ):
            token = token._replace(space_after=False)
        spaced.append(token)
    return spaced + tokens[-1:]


def _touching(word: str, following: str, is_quoting: bool) -> float:
    if word[-1].isalnum() and following.isalpha() and word.isascii() and following.isascii():
        return 0
    kinds = kind_of(word[-1]), kind_of(following[0])
    if UNSPACED in kinds:
        return 1
    if _CLOSES.fullmatch(following) or _OPENS.fullmatch(word):
        return CUSTOMARY
    if '"' in (word, following):
        return CUSTOMARY * is_quoting
    if _CLOSES.fullmatch(word) or _OPENS.fullmatch(following):
        return 0
    if word[-1].isdigit() or following[0].isdigit():
        return 0  # or dates and scores would look like several tokens
    is_mark = [
        len(side) <= 2 and kind < DIGIT for side, kind in zip((word, following), kinds, strict=True)
    ]
    return OPTIONAL * any(is_mark)
