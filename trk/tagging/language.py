"""A model's language, and the refusal of a text that is clearly in another."""

from typing import Any

import numpy as np

from trk.errors import TrkError
from trk.tagging.sentences import Sentences
from trk.text.detection import detect_language
from trk.text.languages import NAMES, language_code, stop_words
from trk.text.words import Words

COMMON_WORDS, SAMPLE_WORDS, SAMPLE_CHARACTERS = 100, 4000, 2000
# A text is in another language if so many different words, and such a share of all its words,
# are stop words of that language alone; and if they outnumber those of the model's so many times.
MIN_FOREIGN_WORDS, MIN_FOREIGN_SHARE, MIN_LEAD = 3, 0.15, 3


def describe_language(text: Sentences, given: str | None) -> dict[str, Any]:
    """The commonest words are kept too, for a language that trk has no stop words of."""
    sample = text.type_of[:: len(text) // SAMPLE_WORDS + 1].tolist()
    language = (
        language_code(given)
        if given
        else detect_language(" ".join([text.types[i] for i in sample]))
    )
    commonest = np.argsort(-np.bincount(text.type_of), kind="stable")[:COMMON_WORDS].tolist()
    words = {text.types[i].lower() for i in commonest if text.types[i].isalpha()}
    return {"language": language, "common_words": sorted(words)}


def check_language(text: str, language: str, common_words: list[str]) -> None:
    if other := other_language(text, language, common_words):
        raise TrkError(
            f"the text is in {NAMES[other].title()}, and the model is for "
            f"{NAMES[language].title()}; give -m a model for it, or -l {language} to tag it anyway"
        )


def other_language(text: str, language: str, common_words: list[str]) -> str | None:
    """The text's language, if that is clearly not the model's."""
    if (detected := detect_language(text)) == language:
        return None
    step, size = max(len(text), SAMPLE_CHARACTERS) // 4, SAMPLE_CHARACTERS // 4
    words = Words(" ".join([text[i * step :][:size] for i in range(4)]).lower()).spellings()
    own, other = stop_words(language) | {*common_words}, stop_words(detected)
    foreign = [word for word in words if word in other and word not in own]
    native = {word for word in words if word in own and word not in other}
    is_varied = len({*foreign}) >= max(MIN_FOREIGN_WORDS, MIN_LEAD * len(native))
    return detected if is_varied and len(foreign) >= MIN_FOREIGN_SHARE * len(words) else None
