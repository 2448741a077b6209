"""The languages that trk knows by name, and their stop words."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from trk.errors import unknown_name

ENGLISH = "en"
NO_LANGUAGE = "none"
# A language is stemmed if Snowball has an algorithm of this name.
NAMES = dict(
    pair.split("=")
    for pair in """
    af=afrikaans ar=arabic bg=bulgarian bn=bengali br=breton ca=catalan cs=czech da=danish
    de=german el=greek en=english eo=esperanto es=spanish et=estonian eu=basque fa=persian
    fi=finnish fr=french ga=irish gl=galician gu=gujarati ha=hausa he=hebrew hi=hindi hr=croatian
    hu=hungarian hy=armenian id=indonesian it=italian ja=japanese ko=korean ku=kurdish la=latin
    lt=lithuanian lv=latvian mr=marathi ms=malay ne=nepali nl=dutch no=norwegian pl=polish
    pt=portuguese ro=romanian ru=russian sk=slovak sl=slovenian so=somali sr=serbian st=sesotho
    sv=swedish sw=swahili ta=tamil th=thai tl=tagalog tr=turkish uk=ukrainian ur=urdu
    vi=vietnamese yi=yiddish yo=yoruba zh=chinese zu=zulu none=none
    """.split()  # noqa: SIM905
)
_CODES = {name: code for code, name in NAMES.items()} | {code: code for code in NAMES}
_CODES |= {"nb": "no", "nn": "no"}
# These write an ordinal as a number and a full stop.
ORDINAL_STOP = frozenset("cs da de et eu fi hr hu lv no pl sk sl sr tr".split())  # noqa: SIM905
# A model-written list of function words for each language. The words of a file's first paragraph
# often open a clause: conjunctions, subject pronouns and the like.
_LISTS = Path(__file__).parent / "stopwords"


def language_code(name: str) -> str:
    """`German`, `DE`, `de-AT` and `de_DE.UTF-8` are all `de`."""
    code = _CODES.get(re.split("[-_.]", name.strip().lower())[0])
    if code is None:
        raise unknown_name("language", name, _CODES)
    return code


@cache
def stop_words(code: str) -> frozenset[str]:
    return frozenset(_stop_list(code).split())


@cache
def clause_openers(code: str) -> frozenset[str]:
    return frozenset(_stop_list(code).partition("\n\n")[0].split())


def _stop_list(code: str) -> str:
    return "" if code == NO_LANGUAGE else (_LISTS / f"{code}.txt").read_text("utf-8")
