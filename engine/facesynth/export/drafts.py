"""Hidden folders in which a file is written before it takes its name, and clearing stale ones.

A folder is in use for as long as the lock beside it is held. The system frees the locks of a
process that dies, so a free lock marks what a killed save left behind.
"""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".facesynth-"
_FOLDER_NAME = re.compile(re.escape(PREFIX) + "[a-z0-9_]{8}")
_PATIENCE_SECONDS = 5
"""Others hold a lock that is waited for only while they rename a file."""


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Yield a new folder in `parent`, and remove it afterwards.

    It is not `tempfile`'s: on Windows that retries for hours where an access list forbids writing
    (CPython issue 66305), and gives owner-only rights that the finished file would keep.
    """
    parent.mkdir(parents=True, exist_ok=True)
    _clear_stale_drafts(parent)
    folder = parent / f"{PREFIX}{secrets.token_hex(4)}"
    with _locked_if_possible(folder):
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def renaming_in(parent: Path) -> Iterator[None]:
    """Take turns with other processes, so that none renames between a check and its own rename."""
    with _locked_if_possible(parent / f"{PREFIX}renaming"):
        yield


def _clear_stale_drafts(parent: Path) -> None:
    for folder in list(parent.glob(f"{PREFIX}*")):
        # A lock that is held, and a folder that is another user's, both raise OSError.
        with suppress(OSError):
            if _FOLDER_NAME.fullmatch(folder.name) and _holds_only_a_draft(folder):
                with _locked(folder, seconds=0):
                    shutil.rmtree(folder)


def _holds_only_a_draft(folder: Path) -> bool:
    return all(entry.stem == "draft" for entry in folder.iterdir())


@contextmanager
def _locked_if_possible(path: Path) -> Iterator[None]:
    """Some network drives have no locks. Saving goes ahead there, and nothing counts as stale."""
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(_locked(path, _PATIENCE_SECONDS))
        yield


@contextmanager
def _locked(path: Path, seconds: float) -> Iterator[None]:
    file = path.with_name(f"{path.name}.lock")
    with FileLock(file, timeout=seconds):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses while it is open, and filelock does it there.
                file.unlink()
