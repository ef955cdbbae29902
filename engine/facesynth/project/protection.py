"""No export replaces a file that the photos came from, even through a project."""

import re
import warnings
from pathlib import Path

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.imaging import thumbnail
from facesynth.base.photos import Loaded
from facesynth.export.files import protect_inputs
from facesynth.inputs.names import printable
from facesynth.inputs.pointing import cropped
from facesynth.inputs.stills import Unreadable, read_still
from facesynth.project.fingerprints import fingerprint_at
from facesynth.project.provenance import FromProject, as_project

_COMPARED_SHAPE = 32, 32
_SAME_LEVELS = 3.0
"""The mean difference, of 255, that another decoder or saving a JPEG again stays below."""


def protect_sources(path: Path, loaded: Loaded) -> None:
    """Refuse a destination that is, or holds, a file that these photos were read from."""
    known = as_project(loaded)
    protect_inputs(path, known.files, lambda file: is_source(file, known))


def is_source(file: Path, known: FromProject) -> bool:
    """A project has no paths. It knows a file by its fingerprint, or else by name and picture.

    Where it has neither a fingerprint nor the whole picture, the name alone has to do.
    """
    if known.source_fingerprints and fingerprint_at(file) in known.source_fingerprints:
        return True
    names = {printable(each.name).casefold() for each in (file, file.resolve())}
    whole = () if known.applied_crop else known.photos
    if namesakes := [photo.pixels for photo in whole if _file_name(photo.name) in names]:
        return _shows_one_of(file, namesakes)
    return any(name.casefold() in names for name in known.source_names)


def _file_name(photo: str) -> str:
    """Undo `unique_names`."""
    return re.sub(r"^.*/| \(\d+\)$", "", photo).casefold()


def _shows_one_of(file: Path, pictures: list[Image]) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            shown = read_still(file)
    except Unreadable:
        return False
    return any(_are_alike(a, b) for a in (shown, cropped(shown)) for b in pictures)


def _are_alike(first: Image, second: Image) -> bool:
    a, b = (thumbnail(picture, _COMPARED_SHAPE).astype(float) for picture in (first, second))
    return bool(np.abs(a - b).mean() < _SAME_LEVELS)
