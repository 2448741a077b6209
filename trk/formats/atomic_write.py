"""Writes a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from trk.errors import TrkError


@contextmanager
def atomic_write(path: str | os.PathLike[str], what: str) -> Iterator[BinaryIO]:
    """A draft that takes the place of `path` if the block ends well. `what` names it in errors."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError(0, "it is not a regular file")
        with open(draft, "wb", opener=partial(_create_like, target)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise TrkError(f"{path}: cannot write {what}: {error.strerror}") from error
    finally:
        if os.path.exists(draft):
            draft.unlink()


def _create_like(target: Path, draft: str, flags: int) -> int:
    """Opens a draft with the owner and mode of the file that it will replace."""
    if not target.exists():
        return os.open(draft, flags, 0o666)
    descriptor, old = os.open(draft, flags, 0o600), target.stat()
    # Only root may give a file away, and some systems have no owners or modes.
    with suppress(OSError, AttributeError):
        os.fchown(descriptor, -1, old.st_gid)
        os.fchown(descriptor, old.st_uid, -1)
    with suppress(OSError):
        shutil.copymode(target, draft)
    return descriptor
