"""From photos as they were read to a set that is ready for learning."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from facesynth.edits import Edits
from facesynth.errors import FaceSynthError
from facesynth.photos import Box, Photo, PhotoSet, SetAside
from facesynth.prepare.frame import common_frame
from facesynth.progress import Report, silent

SMALLEST_SIDE = 16


def prepare(
    photos: Sequence[Photo],
    edits: Edits = Edits(),  # noqa: B008
    *,
    align: bool = True,
    keep_all: bool = False,
    report: Report = silent,
) -> PhotoSet:
    """Return the photos in one frame and in their given order, without duplicates."""
    report("Preparing the photos", 0.0)
    aside = tuple(SetAside(p, "you left it out") for p in photos if p.name in edits.left_out)
    distinct: dict[int, Photo] = {}
    notices = []
    for photo in (p for p in photos if p.name not in edits.left_out):
        if min(photo.pixels.shape[:2]) < SMALLEST_SIDE:
            raise FaceSynthError(f"{photo.name} is too small: under {SMALLEST_SIDE} pixels a side.")
        first = distinct.setdefault(zlib.crc32(photo.pixels.tobytes()), photo)
        if first is not photo:
            notices.append(f"{photo.name} is a duplicate of {first.name}, and was merged with it.")
    if len(distinct) < 2:
        raise FaceSynthError("At least two different photos are needed.")
    images = common_frame([photo.pixels for photo in distinct.values()])
    window = (edits.crop or Box()).slices(*images[0].shape[:2])
    ready = tuple(
        replace(photo, pixels=np.ascontiguousarray(image[window]))
        for photo, image in zip(distinct.values(), images, strict=True)
    )
    return PhotoSet(ready, set_aside=aside, notices=tuple(notices))
