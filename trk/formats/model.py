"""The model file: a ZIP of NumPy arrays and one JSON header. It holds no code and no pickle."""

from __future__ import annotations

import io
import json
import math
import mmap
import os
import struct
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
# A ZIP member's header ends with the sizes of its name and its extra fields. Those and then its
# data follow. Readers skip an extra field whose number they do not know.
MEMBER_HEADER_BYTES, ALIGNMENT, PADDING_FIELD = 30, 16, 0x6B74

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
                with archive.open(_aligned_member(f"{name}.npy", archive), "w") as member:
                    np.lib.format.write_array(member, array, allow_pickle=False)

    @classmethod
    def load(cls, path: PathLike, task: str | None = None, mapped: bool = False) -> Model:
        """Read a model, which must be for `task` if that is given.

        A `mapped` one is read only as far as it is used, and its checksums are not tested. That is
        for a file that was installed, and so neither changes nor was damaged in a copy.
        """
        place = "its index"
        try:
            with open(path, "rb") as file, _open_archive(file, path) as archive:
                place = HEADER
                header = _checked_header(json.loads(archive.read(HEADER)), path)
                arrays, whole = {}, mapped and mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                for member in archive.infolist():
                    if (place := member.filename) != HEADER:
                        if whole and member.compress_type == zipfile.ZIP_STORED:
                            array = _mapped_array(whole, member)
                        else:
                            array = _array(archive.read(member))
                        arrays[place.removesuffix(".npy")] = array
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise TrkError(f"{path}: cannot read the model: {error.strerror}") from error
        except TrkError:
            raise
        except Exception as error:  # zipfile and NumPy raise many kinds on damaged bytes
            place = place if place.isprintable() else repr(place)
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


def _aligned_member(name: str, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """The next one, padded with an extra field so that its array can be mapped without a copy."""
    assert archive.fp
    member = zipfile.ZipInfo(name)
    padding = -(archive.fp.tell() + MEMBER_HEADER_BYTES + len(name.encode()) + 4) % ALIGNMENT
    member.extra = struct.pack("<HH", PADDING_FIELD, padding) + bytes(padding)
    return member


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


def _mapped_array(whole: mmap.mmap, member: zipfile.ZipInfo) -> Array:
    end = member.header_offset + MEMBER_HEADER_BYTES
    whole.seek(end + sum(struct.unpack_from("<HH", whole, end - 4)))
    np.lib.format.read_magic(whole)
    shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(whole)
    array = np.frombuffer(whole, dtype, math.prod(shape), whole.tell())
    return np.require(array.reshape(shape, order="F" if is_fortran else "C"), requirements="A")


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings as one array of bytes, far smaller than NumPy's padded string arrays."""
    return np.frombuffer(
        json.dumps(list(strings), ensure_ascii=False).encode(errors="surrogatepass"), np.uint8
    )


def unpack_strings(packed: Array) -> list[str]:
    return json.loads(packed.tobytes())
