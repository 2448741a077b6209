"""The corpora that trk knows by name: their manifests, and their files in the download cache."""

from __future__ import annotations

import hashlib
import os
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from trk.errors import TrkError, one_line
from trk.formats.corpora.examples import ANSWER_FIELDS
from trk.learning import Progress

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the folder inside the package; a checkout has it alongside.
FOLDER = _PACKAGE / "corpora" if (_PACKAGE / "corpora").is_dir() else _PACKAGE.parent / "corpora"
TIMEOUT_SECONDS = 30


class Download(NamedTuple):
    """`file` is its place in the cache."""

    file: str
    url: str
    sha256: str

    @property
    def path(self) -> Path:
        return cache_folder() / self.file

    def read(self, progress: Progress | None = None) -> bytes:
        """The bytes, fetched if need be, and checked on every use."""
        try:
            if not self.path.exists():
                self._fetch(progress)
            data = self.path.read_bytes()
        except OSError as error:
            raise TrkError(
                f"{self.path}: {error.strerror}; set TRK_DATA to another folder"
            ) from error
        if hashlib.sha256(data).hexdigest() != self.sha256:
            raise TrkError(f"{self.path}: wrong checksum; delete it, and it is fetched again")
        return data

    def _fetch(self, progress: Progress | None) -> None:
        import pooch

        pooch.get_logger().setLevel("WARNING")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        bar = _Bar(progress) if progress else False
        downloader = pooch.HTTPDownloader(bar, 1 << 16, timeout=TIMEOUT_SECONDS)
        try:
            pooch.retrieve(
                self.url, self.sha256, self.path.name, self.path.parent, None, downloader
            )
        except (OSError, ValueError) as error:
            cause = "wrong checksum" if "SHA256" in str(error) else type(error).__name__
            raise TrkError(
                f"cannot download {self.url} ({cause}); get it and save it as {self.path}"
            ) from error


class _Bar:
    """The part of tqdm's interface that pooch calls."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.done, self.total = progress, 0, 0

    def update(self, count: int) -> None:
        self.done += count
        self.progress(min(self.done, self.total), self.total)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        pass


class Split(NamedTuple):
    """A split: a file, or its `members` if an archive, with `only` or `without` some documents.

    The last three are regular expressions.
    """

    file: str
    members: str | None = None
    only: str | None = None
    without: str | None = None


class Manifest(NamedTuple):
    """docs/evaluation.md describes the fields."""

    name: str
    folder: Path
    downloads: dict[str, Download]
    splits: dict[str, Split]
    paths: dict[str, str]
    published: dict[str, Any]
    tasks: list[str]
    description: str = ""
    size: str = ""
    credit: str = ""
    terms: str = ""
    reader: str | dict[str, str] | None = None
    language: str | None = None
    words: int | dict[str, int] | None = None

    @classmethod
    def load(cls, path: Path) -> Manifest:
        try:
            fields = tomllib.loads(path.read_text("utf-8-sig"))
            files = {name: Download(name, **row) for name, row in fields.pop("files", {}).items()}
            splits = {name: Split(**row) for name, row in fields.pop("splits", {}).items()}
            used = {part.file: files[part.file] for part in splits.values()}
            paths, published = fields.pop("paths", {}), fields.pop("published", {})
            manifest = cls(path.stem, path.parent, used, splits, paths, published, **fields)
            manifest._check()
        except (OSError, ValueError, TypeError, KeyError, AttributeError, re.error) as error:
            raise TrkError(f"{path}: not a corpus manifest ({one_line(error)})") from error
        return manifest

    def _check(self) -> None:
        if not self.tasks or not set(self.tasks) <= set(ANSWER_FIELDS):
            raise ValueError(f"tasks must be a list of {', '.join(ANSWER_FIELDS)}")
        if not self.splits and not set(self.tasks) <= self.paths.keys():
            raise ValueError("it needs [splits] or [paths]")
        if not all(isinstance(self.for_task(task).words, int | None) for task in self.tasks):
            raise ValueError("words must be a whole number")
        for part in self.splits.values():
            for pattern in filter(None, part[1:]):
                re.compile(pattern)

    def for_task(self, task: str) -> Any:
        """The manifest with this task's value in each field that has one for each task."""
        tables = {name: getattr(self, name) for name in ("reader", "words")}
        own: Any = {k: v.get(task) for k, v in tables.items() if isinstance(v, dict)}
        return self._replace(**own)

    @property
    def cached(self) -> bool:
        return all(download.path.exists() for download in self.downloads.values())


def cache_folder() -> Path:
    return Path(os.environ.get("TRK_DATA") or platformdirs.user_cache_dir("trk")).expanduser()


@cache
def manifests() -> dict[str, Manifest]:
    return {path.stem: Manifest.load(path) for path in sorted(FOLDER.glob("*.toml"))}
