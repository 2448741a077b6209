"""Imports a tool, or says how to get it."""

from importlib import import_module
from typing import Any

import trk

# The languages that summa and sumy both know, by the names that they use.
LANGUAGES = {
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fr": "french",
    "it": "italian",
    "pt": "portuguese",
}


def tool(module: str, package: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise trk.TrkError(f"{package} is not installed; run: pip install {package}") from error


def language_name(code: str) -> str:
    if code not in LANGUAGES:
        raise trk.TrkError(f"not set up for the language {code!r}; give -l {'|'.join(LANGUAGES)}")
    return LANGUAGES[code]
