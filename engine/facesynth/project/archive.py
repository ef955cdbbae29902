"""The zip archive under a project: its index, pictures and arrays. Equal ones are stored once."""

import hashlib
import io
import math
import warnings
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from facesynth.base.arrays import Image
from facesynth.base.photos import WORKING_SIDE
from facesynth.base.spool import Spool
from facesynth.export.encoders import png_bytes
from facesynth.project import records

_MAX_INDEX_BYTES = 32 * 10**6
_MAX_MEMBER_BYTES = 64 * 10**6
_ALLOWANCE_BYTES = 300 * 10**6
_MAX_EXPANSION = 100
"""Beyond the allowance, a project unpacks to at most this many times its size."""


class Damaged(ValueError):
    """The file is not as FaceSynth writes it. The message is a clause that says how."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Damaged(fault)


class Writer:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members: dict[tuple[object, ...], str] = {}

    def index(self, text: bytes) -> None:
        self._write(records.INDEX, text, ZIP_DEFLATED)

    def picture(self, pixels: Image) -> str:
        key = pixels.shape, hashlib.sha256(pixels.tobytes()).digest()
        if key not in self._members:
            self._members[key] = f"pictures/{len(self._members)}.png"
            self._write(self._members[key], png_bytes(pixels), ZIP_STORED)
        return self._members[key]

    def array(self, array: NDArray[Any]) -> records.Array:
        """The memory order is kept, since it decides how a matrix product rounds."""
        dtype: Any = array.dtype.newbyteorder("<").str
        order: Any = "F" if array.flags.fnc else "C"
        data = array.astype(dtype, copy=False).tobytes(order)
        key = (hashlib.sha256(data).digest(),)
        if key not in self._members:
            self._members[key] = f"arrays/{len(self._members)}.bin"
            self._write(self._members[key], data, ZIP_DEFLATED)
        return records.Array(self._members[key], dtype, array.shape, order)

    def _write(self, member: str, data: bytes, compression: int) -> None:
        # A bare ZipInfo has a fixed date, so the same work makes the same file.
        self._archive.writestr(ZipInfo(member), data, compression, compresslevel=1)


class Reader:
    """Each member's size is checked before it is unpacked, and each use of it counts in all."""

    def __init__(self, archive: ZipFile, size: int) -> None:
        self._archive = archive
        self._budget = _ALLOWANCE_BYTES + _MAX_EXPANSION * size
        self._data: dict[str, bytes] = {}
        self._pictures: dict[str, Image] = {}
        self._spool = Spool()

    def index(self) -> bytes:
        return self._read(records.INDEX, _MAX_INDEX_BYTES)

    def picture(self, member: str) -> Image:
        if member not in self._pictures:
            data = io.BytesIO(self._read(member, _MAX_MEMBER_BYTES))
            with (
                warnings.catch_warnings(action="ignore"),
                PIL.Image.open(data, "r", ["PNG"]) as png,
            ):
                require(png.mode == "RGB", "a photo is not in colour")
                require(max(png.size) <= 2 * WORKING_SIDE, "a photo is too large")
                self._pictures[member] = self._spool.keep(np.array(png))
        self._spend(self._pictures[member].nbytes)
        return self._pictures[member]

    def array(self, record: records.Array, kind: str, *shape: int | None) -> NDArray[Any]:
        """A read-only array of kind "i" or "f" and of this shape, where None is any length."""
        dtype = np.dtype(record.dtype)
        fits = len(shape) == len(record.shape) and all(
            wanted in (None, found) for wanted, found in zip(shape, record.shape, strict=True)
        )
        require(fits and dtype.kind == kind, "an array has the wrong shape or type")
        if record.member not in self._data:
            self._data[record.member] = self._read(record.member, _MAX_MEMBER_BYTES)
        data = self._data[record.member]
        self._spend(len(data))
        require(len(data) == math.prod(record.shape) * dtype.itemsize, "an array is incomplete")
        return np.frombuffer(data, dtype).reshape(record.shape, order=record.order)

    def _read(self, member: str, limit: int) -> bytes:
        try:
            info = self._archive.getinfo(member)
        except KeyError:
            raise Damaged("a part of it is missing") from None
        require(info.compress_type in (ZIP_STORED, ZIP_DEFLATED), "its compression is unknown")
        require(info.file_size <= limit, "a part of it is too large")
        with self._archive.open(info) as file:
            # Without a size, a member that lies about its own would be inflated whole.
            return file.read(info.file_size)

    def _spend(self, size: int) -> None:
        self._budget -= size
        require(self._budget >= 0, "it is too large once unpacked")
