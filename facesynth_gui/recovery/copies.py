"""Where recovery copies lie, and which of them belong to no running window. Quick to import.

A copy is a folder. Its window holds the lock beside it, which the system frees if that one dies.
"""

import json
import secrets
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from filelock import FileLock
from PyQt6.QtCore import QStandardPaths

_PREFIX = "work-"
_OWNER_ONLY = 0o700


def default_folder() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data, "FaceSynth", "recovery")


class Copy:
    """One thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder.with_suffix(".lock"), timeout=0, thread_local=False)
        self.project = folder / "photos.facesynth"
        """Large, and written once."""
        self.changes = folder / "changes.json"
        """Small, and written after every change. A copy without it is incomplete."""

    @classmethod
    def new_in(cls, parent: Path) -> Self:
        """Nothing is made on disk before `create`."""
        return cls(parent / f"{_PREFIX}{secrets.token_hex(8)}")

    @property
    def title(self) -> str:
        try:
            return str(json.loads(self.changes.read_bytes())["title"])
        except (OSError, ValueError, LookupError, TypeError):
            return "Untitled"

    @property
    def time(self) -> datetime:
        """Of the last change."""
        return datetime.fromtimestamp(self.changes.stat().st_mtime)

    def create(self) -> None:
        """Make the folder and hold it, unless that is done already."""
        self._folder.parent.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
        self.hold()
        self._folder.mkdir(_OWNER_ONLY, exist_ok=True)

    def hold(self) -> None:
        """Raises OSError if another window has it."""
        if not self._lock.is_locked:
            self._lock.acquire()

    def release(self) -> None:
        """Leave it for the next start."""
        self._lock.release()

    def remove(self) -> None:
        with suppress(OSError):
            self.changes.unlink()  # First, so that a half-removed copy is never offered.
        shutil.rmtree(self._folder, ignore_errors=True)
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()
        self.release()


def abandoned(parent: Path) -> list[Copy]:
    """Hold and return the copies that no window has, newest first. Incomplete ones are removed."""
    found = []
    for folder in [path for path in parent.glob(f"{_PREFIX}*") if path.is_dir()]:
        copy = Copy(folder)
        with suppress(OSError):
            copy.hold()
            if copy.changes.exists():
                found.append(copy)
            else:
                copy.remove()
    return sorted(found, key=lambda copy: copy.time, reverse=True)
