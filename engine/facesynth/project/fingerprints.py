"""Recognising a file without keeping its path or its content."""

import hashlib
import os
from pathlib import Path
from typing import BinaryIO

_END_BYTES = 2**20
"""Enough for a zip archive's directory, which ends it and has a checksum of every member."""


def fingerprint(file: BinaryIO) -> str:
    """SHA-256 of the size and of both ends, which is as quick for a video as for a photo."""
    size = file.seek(0, os.SEEK_END)
    digest = hashlib.sha256(str(size).encode())
    for start in 0, max(0, size - _END_BYTES):
        file.seek(start)
        digest.update(file.read(_END_BYTES))
    return digest.hexdigest()


def fingerprint_at(path: Path) -> str | None:
    """None where there is no file to be read."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return fingerprint(file)
    except OSError:
        return None
