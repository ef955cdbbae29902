"""Holding more photos than belong in memory, with no loss."""

import mmap
import sys
import time
from tempfile import TemporaryFile
from threading import Lock, Thread
from typing import IO
from weakref import finalize, ref

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError

IN_MEMORY = 150 * 2**20
"""Bytes: about fifty photos of the working size, which is more than a turn needs."""
_FILE_BYTES = 128 * 2**20
_TRIM_SECONDS = 0.2


class Spool:
    """Puts the images beyond its budget into nameless temporary files, and maps those.

    The system then reads them back as they are used, and can take the memory for other work.
    """

    def __init__(self) -> None:
        self._lock, self._bytes = Lock(), 0
        self._file: _File | None = None

    def keep(self, image: Image) -> Image:
        """The image itself, or a read-only one that equals it."""
        with self._lock:
            self._bytes += image.nbytes
            if self._bytes <= IN_MEMORY:
                return image
            try:
                if not (self._file and self._file.has_room_for(image)):
                    self._file = _File(max(_FILE_BYTES, image.nbytes))
                return self._file.append(image)
            except OSError as error:
                raise FaceSynthError(
                    f"So many photos need room in the temporary folder: {error.strerror}."
                ) from error


class _File:
    """It is written to, and not through its map, where a full disk would end the process."""

    def __init__(self, size: int) -> None:
        self._stream: IO[bytes] = TemporaryFile()  # noqa: SIM115
        finalize(self, self._stream.close)
        self._stream.truncate(size)
        self._map = mmap.mmap(self._stream.fileno(), size, access=mmap.ACCESS_READ)
        Thread(target=_trim, args=[ref(self._map)], name="trimming a spool", daemon=True).start()

    def has_room_for(self, image: Image) -> bool:
        return self._stream.tell() + image.nbytes <= len(self._map)

    def append(self, image: Image) -> Image:
        start = self._stream.tell()
        self._stream.write(np.ascontiguousarray(image).data)
        self._stream.flush()
        return np.frombuffer(self._map, np.uint8, image.size, start).reshape(image.shape)


def _trim(mapped: ref[mmap.mmap]) -> None:
    """Hand the pages that were read back to the system's cache, as Windows does unasked."""
    while sys.platform != "win32" and (pages := mapped()) is not None:
        pages.madvise(mmap.MADV_DONTNEED)
        del pages
        time.sleep(_TRIM_SECONDS)
