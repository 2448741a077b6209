"""What the readers share: telling prose from data and code, and building a text of paragraphs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from trk.text.documents import Text

PARAGRAPH_BREAK = "\n\n"
# A list item begins with this, as it might in plain text. It is no part of a sentence.
BULLET = "• "
# Anything longer is a paragraph, whatever its style.
MAX_HEADING_CHARACTERS = 200
MIN_SENTENCE_WORDS = 3
MIN_CLAUSE_WORDS = 6
# So many words are prose even without a full stop.
MIN_UNPUNCTUATED_WORDS = 12

_CLOSERS = "\"'”’»«“)]」』）"
_SENTENCE_ENDS = tuple(".!?…。！？؟۔।።։")
# In Thai, Chinese and Japanese, which have no spaces, two characters stand for a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\W\d_][^\s\u3040-\u9fff]*")
_CODE_SIGN = re.compile(r"[={}<>_$\\|#~]|\w\(|[^\w\s];$|\S {4,}\S|\.{4}|\s--?\w", re.MULTILINE)
_ADDRESS = re.compile(r"<?https?://\S*")
_COMMENT_OR_PROMPT = ("#", "//", "/*", "--", "%", "$", ">>>", '"""')
_BLANK_LINE = re.compile(r"\n\s*\n")
_SCRIPTS = "0123456789+-−–=()n"
_SUPERSCRIPTS = str.maketrans(_SCRIPTS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans(_SCRIPTS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ")
_NOTE_MARK = re.compile(r"[\d,\s*†‡–-]+|\(\w\)")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_RAISED_ENDING = re.compile(r"[^\W\d_]{2,4}|[aeoºª®™©℠*†‡°]")  # 1st, Mme, 2o


class Paragraph(NamedTuple):
    """A paragraph, a list item or a heading, on one line.

    `pages` has a page's number, from 1, and an offset in `text`, for each page that it is on.
    """

    text: str
    is_heading: bool = False
    pages: tuple[tuple[int, int], ...] = ()


def join_paragraphs(paragraphs: Iterable[Paragraph]) -> Text:
    texts, headings, offset = [], [], 0
    pages: list[int] = []
    for paragraph in paragraphs:
        if paragraph.text:
            if paragraph.is_heading and len(paragraph.text) <= MAX_HEADING_CHARACTERS:
                headings.append(offset)
            for page, start in paragraph.pages:
                pages += [offset + start] * (page - len(pages))
            texts.append(paragraph.text)
            offset += len(paragraph.text) + len(PARAGRAPH_BREAK)
    return Text(PARAGRAPH_BREAK.join(texts), headings=tuple(headings), pages=tuple(pages))


def ends_sentence(text: str) -> bool:
    return text[-8:].rstrip().rstrip(_CLOSERS).endswith(_SENTENCE_ENDS)


def is_prose(text: str) -> bool:
    """Whether this is running text, and not a label, a name or a figure."""
    words = len(_WORD.findall(text, 0, 500))
    return words >= (MIN_SENTENCE_WORDS if ends_sentence(text) else MIN_UNPUNCTUATED_WORDS)


def is_clause(text: str) -> bool:
    """Whether this may be a sentence that lacks its full stop, as in a table's cell."""
    words = _WORD.findall(text, 0, 500)
    is_worded = 2 * sum(not word[0].isupper() for word in words) > len(words)
    return len(words) >= MIN_CLAUSE_WORDS and is_worded and not looks_like_code(text)


def could_be_heading(text: str) -> bool:
    """Whether a paragraph that stands out, as in bold type, is a heading and not a sentence."""
    if (
        len(text) > MAX_HEADING_CHARACTERS
        or text.endswith((",", ";"))
        or text.lstrip("*(")[:1].islower()
    ):
        return False
    words = _WORD.findall(text)
    if not ends_sentence(text) or text.endswith(("?", "？")):
        return bool(words)
    long_words = [word for word in words if len(word) > 4]
    return bool(long_words[1:]) and all(word[0].isupper() for word in long_words)


def looks_like_code(text: str) -> bool:
    signs = len(_CODE_SIGN.findall(_ADDRESS.sub("", text)))
    return text.lstrip().startswith(_COMMENT_OR_PROMPT) or signs > len(_WORD.findall(text)) / 10


def preformatted_prose(text: str) -> list[str]:
    """The passages of preformatted text, less any code. None, if there is no sentence in them."""
    passages = [passage.strip() for passage in _BLANK_LINE.split(text)]
    plain = [passage for passage in passages if passage and not looks_like_code(passage)]
    sentences = [p for p in plain if is_prose(p) and (ends_sentence(p) or ". " in p or "," in p)]
    return plain if sum(map(len, sentences)) > sum(map(len, passages)) / 10 else []


def superscript(text: str, before: str) -> str:
    """Raised text as plain text: 10⁶, 2^k, 1st, and nothing for the mark of a note."""
    bare, ending = text.strip(), before[-4:]
    follows_word = len(ending) == 4 and (ending.isalpha() or bool(_YEAR.fullmatch(ending)))
    follows_stop = ending.endswith((*_SENTENCE_ENDS, *',;:”"'))
    if bare.startswith("[") or ((follows_word or follows_stop) and _NOTE_MARK.fullmatch(bare)):
        spelled = ""
    elif not bare.strip(_SCRIPTS):
        spelled = bare.translate(_SUPERSCRIPTS)
    elif _RAISED_ENDING.fullmatch(bare) or not ending[-1:].isalnum():
        spelled = bare
    else:
        spelled = f"^({bare})" if bare[1:] else f"^{bare}"
    return text.replace(bare, spelled)


def subscript(text: str, before: str) -> str:
    """Lowered text as it is typed, as in CO2, unless it would join a number."""
    return text.translate(_SUBSCRIPTS) if before[-1:].isdigit() else text
