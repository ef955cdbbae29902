"""The Pointing'04 head pose database: what a copy of it holds, and choosing from it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError

FRAME_SHAPE = (288, 384)
Crop = tuple[int, int, int, int]
"""Left, top, right and bottom in pixels."""
HEAD_CROP: Crop = (62, 0, 321, 288)
FACE_SHAPE = (167, 150)
"""A face fills it, and it has the proportions of the paper's 100 × 90."""

PERSON_FOLDER = re.compile(r"personn?e?\d\d", re.IGNORECASE)
SHOT_NAME = re.compile(r"person(?:ne)?(\d\d)(\d)\d\d([+-]\d+)([+-]\d+)\.jpg", re.IGNORECASE)


class Shot(NamedTuple):
    """One file of the database, and what its name says. Angles are in degrees."""

    person: int
    series: int
    tilt: int
    pan: int
    path: Path


@dataclass(frozen=True)
class Catalogue:
    """The shots in a copy of the database, sorted. A person or series of None is the first."""

    shots: tuple[Shot, ...]

    @property
    def people(self) -> tuple[int, ...]:
        return _distinct(shot.person for shot in self.shots)

    def series(self, person: int | None = None) -> tuple[int, ...]:
        return _distinct(shot.series for shot in self._of_person(person))

    def tilts(self, person: int | None = None, series: int | None = None) -> tuple[int, ...]:
        """The tilts with a turn to learn from: the database has one photo each at ±90 degrees."""
        tilts = Counter(shot.tilt for shot in self._of_series(person, series))
        return _distinct(tilt for tilt, photos in tilts.items() if photos > 1)

    def select(self, person: int | None, series: int | None, tilt: int | None) -> list[Path]:
        """The files at one tilt, or at every tilt for None, in order of tilt and then pan."""
        shots = self._of_series(person, series)
        if tilt is not None:
            _choose(tilt, self.tilts(person, series), "turn at tilt")
        return [shot.path for shot in shots if tilt in (None, shot.tilt)]

    def _of_person(self, person: int | None) -> list[Shot]:
        person = _choose(person, self.people, "person")
        return [shot for shot in self.shots if shot.person == person]

    def _of_series(self, person: int | None, series: int | None) -> list[Shot]:
        series = _choose(series, self.series(person), "series")
        return [shot for shot in self._of_person(person) if shot.series == series]


def catalogue(folder: Path) -> Catalogue | None:
    """What the database's root or one of its PersonNN folders holds. None for anything else."""
    folder = folder.resolve()
    people = [folder] if PERSON_FOLDER.fullmatch(folder.name) else _entries(folder)
    shots = [
        Shot(int(match[1]), int(match[2]), int(match[3]), int(match[4]), path)
        for person in people
        if PERSON_FOLDER.fullmatch(person.name)
        for path in _entries(person)
        if (match := SHOT_NAME.fullmatch(path.name))
    ]
    return Catalogue(tuple(sorted(shots))) if shots else None


def face_crop(photos: Sequence[Path]) -> Crop:
    """One crop for all these photos, about the mean centre of the database's boxes of their faces.

    It stays still, so that a turn carries the face across it much as a shift would.
    """
    size = np.array(FACE_SHAPE[::-1])
    corner = np.mean([_face_centre(photo) for photo in photos], axis=0) - size / 2
    left, top = corner.round().clip(0, FRAME_SHAPE[::-1] - size).astype(int).tolist()
    return left, top, left + FACE_SHAPE[1], top + FACE_SHAPE[0]


def _face_centre(photo: Path) -> tuple[int, int]:
    """The text file beside a photo ends with its box: centre x, centre y, width and height."""
    box = photo.with_suffix(".txt")
    try:
        x, y, _, _ = map(int, box.read_bytes().split()[-4:])
    except (OSError, ValueError) as error:
        raise FaceSynthError(
            f"The face crop needs the face box in {box.name}, which is missing or damaged."
        ) from error
    return x, y


def cropped(pixels: Image, crop: Crop = HEAD_CROP) -> Image:
    """That part of a frame of the database. A photo that was already resized stays whole."""
    left, top, right, bottom = crop
    is_original = pixels.shape[:2] == FRAME_SHAPE
    return np.ascontiguousarray(pixels[top:bottom, left:right]) if is_original else pixels


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _distinct(values: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(values)))


def _choose(wanted: int | None, present: tuple[int, ...], what: str) -> int:
    if wanted is None:
        return present[0]
    if wanted not in present:
        choices = ", ".join(map(str, present)) or "none"
        raise FaceSynthError(f"This Pointing'04 folder has no {what} {wanted}; it has {choices}.")
    return wanted
