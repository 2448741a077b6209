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
# Lists for the languages that stopwordsiso lacks, and for English, where it has content words.
_OWN_LISTS = Path(__file__).parent / "stopwords"


def language_code(name: str) -> str:
    """`German`, `DE`, `de-AT` and `de_DE.UTF-8` are all `de`."""
    code = _CODES.get(re.split("[-_.]", name.strip().lower())[0])
    if code is None:
        raise unknown_name("language", name, _CODES)
    return code


@cache
def stop_words(code: str) -> frozenset[str]:
    own = _OWN_LISTS / f"{code}.txt"
    if own.exists():
        return frozenset(own.read_text("utf-8").split())
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(code))
