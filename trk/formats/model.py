"""The model file: a ZIP of NumPy arrays and one JSON header. It holds no code and no pickle."""

from __future__ import annotations

import io
import json
import os
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from trk.arrays import Array, Arrays
from trk.errors import TrkError, one_line
from trk.formats.atomic_write import atomic_write

# Version 2 added the layers of a tagger. A file of version 1 is one with a single layer.
FORMAT_VERSION = 2
MAX_MODEL_BYTES = 2 << 30
BUNDLED = Path(__file__).parent.parent / "models"
HEADER = "model.json"
HEADER_FIELDS = {"task": str, "weighting": str, "plugin": str, "about": dict}

PathLike = str | os.PathLike[str]


class Model(NamedTuple):
    """What a weighting learned.

    `weighting` is its name with any parameters, and `plugin` the package that offers it. `about`
    is plain JSON: the tags, the data, the seed. `source` names the model in messages.
    """

    task: str
    weighting: str
    plugin: str
    about: dict[str, Any]
    arrays: Arrays
    source: str = "the model"

    def save(self, path: PathLike) -> None:
        """Write the file whole or not at all. The same model gives the same bytes."""
        header = {"format": FORMAT_VERSION} | {key: getattr(self, key) for key in HEADER_FIELDS}
        with atomic_write(path, "the model") as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo(HEADER), json.dumps(header, indent=1))
            for name, array in self.arrays.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                    np.lib.format.write_array(member, array, allow_pickle=False)

    @classmethod
    def load(cls, path: PathLike, task: str | None = None) -> Model:
        """Read a model, which must be for `task` if that is given."""
        place = "its index"
        try:
            with open(path, "rb") as file, _open_archive(file, path) as archive:
                place = HEADER
                header = _checked_header(json.loads(archive.read(HEADER)), path)
                arrays = {}
                for place in archive.namelist():
                    if place != HEADER:
                        arrays[place.removesuffix(".npy")] = _array(archive.read(place))
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise TrkError(f"{path}: cannot read the model: {error.strerror}") from error
        except TrkError:
            raise
        except Exception as error:  # zipfile and NumPy raise many kinds on damaged bytes
            raise TrkError(
                f"{path}: damaged or not a trk model, in {place} ({one_line(error)}); "
                "copy it again or retrain it"
            ) from error
        return cls(**header, arrays=arrays, source=str(path)).for_task(task)

    def for_task(self, task: str | None) -> Model:
        if task not in (None, self.task):
            raise TrkError(
                f"{self.source}: this is a model for `trk {self.task}`, not `trk {task}`"
            )
        return self


def as_model(model: Model | PathLike, task: str) -> Model:
    return model.for_task(task) if isinstance(model, Model) else Model.load(model, task)


def _open_archive(file: io.BufferedReader, path: PathLike) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(file)
    if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_BYTES:
        raise TrkError(f"{path}: the model is over the limit of {MAX_MODEL_BYTES >> 30} GiB")
    return archive


def _checked_header(header: Any, path: PathLike) -> dict[str, Any]:
    if header["format"] not in range(1, FORMAT_VERSION + 1):
        raise TrkError(
            f"{path}: model format {header['format']!r} is not this release's "
            f"({FORMAT_VERSION}); upgrade trk"
        )
    for key, kind in HEADER_FIELDS.items():
        if not isinstance(header[key], kind):
            raise ValueError(f"{key} is not a {kind.__name__}")
    return {key: header[key] for key in HEADER_FIELDS}


def _array(data: bytes) -> Array:
    return np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings as one array of bytes, far smaller than NumPy's padded string arrays."""
    return np.frombuffer(
        json.dumps(list(strings), ensure_ascii=False).encode(errors="surrogatepass"), np.uint8
    )


def unpack_strings(packed: Array) -> list[str]:
    return json.loads(packed.tobytes())
