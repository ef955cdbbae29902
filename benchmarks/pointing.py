"""Pointing'04 as ground truth."""

from pathlib import Path

from facesynth.base.photos import Photo
from facesynth.inputs.loading import load
from facesynth.inputs.pointing import catalogue
from facesynth.inputs.source import Source

HEAD_CROP_LEFT = 62


def sweep(root: Path, person: int, tilt: int = 0, full_frame: bool = False) -> tuple[Photo, ...]:
    """One turn of one person, in true pose order."""
    source = Source((root,), person=person, series=1, tilt=tilt, full_frame=full_frame)
    photos, database = {photo.name: photo for photo in load(source).photos}, catalogue(root)
    assert database
    return tuple(photos[path.name] for path in database.select(person, source.series, tilt))


def face_box(root: Path, person: int, name: str) -> tuple[tuple[int, int], int]:
    """The middle of the face in the head crop, and its height, from the database's own labels."""
    x, y, _, height = map(
        int, (root / f"Person{person:02}" / name).with_suffix(".txt").read_text().split()[-4:]
    )
    return (max(x - HEAD_CROP_LEFT, 10), y), max(height, 100)
