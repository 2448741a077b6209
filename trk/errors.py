"""The errors that trk raises on purpose. Each message is one line: place, cause and cure."""

from collections.abc import Iterable


class TrkError(Exception):
    """Bad input: a file, a record or a model. The command line exits 1."""


class UsageError(TrkError, ValueError):
    """A bad option or argument. The command line exits 2."""


class PluginError(TrkError):
    """A plugin failed or returned something unusable."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> UsageError:
    """The error for a mistyped name, with the nearest one and the full list."""
    from difflib import get_close_matches

    names = sorted(known)
    close = get_close_matches(name.lower(), names, n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    return UsageError(f"unknown {kind} {name!r}.{guess} Choose from: {', '.join(names) or 'none'}")


def unmatched(query: str) -> str:
    """Not an error, but a note that comes with the result."""
    return f"the query {query!r} matches nothing, so the text is ranked without it"


def one_line(error: BaseException) -> str:
    """Another library's exception, fit to quote in a message."""
    return " ".join(f"{type(error).__name__}: {error}".split())
