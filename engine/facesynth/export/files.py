"""Where results may be written, and writing them whole or not at all."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from facesynth.base.errors import FaceSynthError
from facesynth.export import drafts
from facesynth.inputs.names import printable

_FRAME_NAME = re.compile(r"\d{4}\.png")
_CLUTTER = drafts.PREFIX, ".DS_Store", "Thumbs.db"


def check_file(path: Path, suffixes: Sequence[str], overwrite: bool = False) -> None:
    """Refuse a file that is of the wrong type, cannot be written or is there already."""
    if path.suffix.lower() not in suffixes:
        raise _refusal(path, f"its name must end in {' or '.join(suffixes)}")
    with _explained(path):
        if path.exists() and not path.is_file():
            raise _refusal(path, "it is a folder or a device, not a file")
        if path.exists() and not overwrite:
            raise _refusal(path, "it exists already. Choose another name, or use --overwrite")
        _check_access(path, _real(path), _real(path).parent)


def check_folder(path: Path, overwrite: bool = False) -> None:
    """Refuse a folder for frames unless it is new, empty, or holds only frames to overwrite."""
    with _explained(path):
        _check_access(path, _real(path))
        entries = _visible(path)
        if not all(_FRAME_NAME.fullmatch(entry.name) and entry.is_file() for entry in entries):
            raise _refusal(path, "it holds other files. Choose a new or empty folder")
        if entries and not overwrite:
            raise _refusal(path, "it holds frames. Choose an empty folder, or use --overwrite")


def protect_inputs(
    path: Path, inputs: Iterable[Path], is_input: Callable[[Path], bool] = lambda file: False
) -> None:
    """Refuse a destination that is, or holds, a file that the photos were read from.

    `is_input` recognises those whose paths are not known.
    """
    with _explained(path):
        doomed = _visible(path) if path.is_dir() else [path]
        files = [entry for entry in doomed if entry.is_file()]
        if _identities(files) & _identities(inputs) or any(map(is_input, files)):
            raise _refusal(path, "that would overwrite an input. Choose another name")


@contextmanager
def writing_file(
    path: Path,
    suffixes: Sequence[str],
    overwrite: bool = False,
    last_check: Callable[[], None] = lambda: None,
) -> Iterator[Path]:
    """Yield a draft to write to, which takes the place of `path` only once it is complete.

    `last_check` may raise to prevent that. No other save can come between it and the renaming.
    """
    check_file(path, suffixes, overwrite)
    target = _real(path)
    with _explained(path), drafts.draft_folder(target.parent) as scratch:
        draft = scratch / f"draft{path.suffix.lower()}"
        if target.exists():  # Before anything is written, since the file may be private.
            draft.touch()
            shutil.copymode(target, draft)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with drafts.renaming_in(target.parent):
            check_file(path, suffixes, overwrite)
            last_check()
            draft.replace(target)


@contextmanager
def writing_folder(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yield a folder to write frames to, which reach `path` only once they are all there."""
    check_folder(path, overwrite)
    target = _real(path)
    # A folder that exists is filled, not replaced: it may be a mount or the working directory.
    parent = target if target.exists() else target.parent
    with _explained(path), drafts.draft_folder(parent) as scratch:
        draft = scratch / "draft"
        draft.mkdir()
        yield draft
        check_folder(path, overwrite)
        if target.exists():
            for earlier in _visible(target):
                earlier.unlink()
            for frame in list(draft.iterdir()):
                frame.rename(target / frame.name)
        else:
            draft.rename(target)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(path, error.strerror or str(error)) from error


def _check_access(path: Path, *places: Path) -> None:
    """Each place, or else the folder that it would be made in, must be writable."""
    for place in places:
        nearest = next((found for found in (place, *place.parents) if found.exists()), None)
        if nearest is None:
            raise _refusal(path, f"there is no drive {printable(place.anchor)}")
        if nearest != place and not nearest.is_dir():
            raise _refusal(path, f"{printable(nearest.name)} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise _refusal(path, f"{printable(nearest)} is read-only")


def _identities(files: Iterable[Path]) -> set[tuple[int, int]]:
    statuses = (file.stat() for file in files if file.exists())
    return {(status.st_dev, status.st_ino) for status in statuses}


def _visible(folder: Path) -> list[Path]:
    """A folder's entries, less the clutter that file managers and killed exports leave."""
    entries = folder.iterdir() if folder.exists() else ()
    return [entry for entry in entries if not entry.name.startswith(_CLUTTER)]


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _refusal(path: Path, cause: str) -> FaceSynthError:
    return FaceSynthError(f"Cannot write {printable(path)}: {cause}.")
