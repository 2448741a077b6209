"""Messages on stderr, and what the terminal on stdout can show."""

from __future__ import annotations

import os
import sys

# Messages quote file names and records, which must not be able to drive the terminal.
_ESCAPED = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)]}


def tell(message: str) -> None:
    if sys.stderr:
        print(f"trk: {message.translate(_ESCAPED)}", file=sys.stderr, flush=True)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def columns() -> int | None:
    """The terminal's width, or None for a pipe."""
    return os.get_terminal_size().columns or 80 if sys.stdout.isatty() else None
