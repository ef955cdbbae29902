"""What is usual in a set of photos."""

import zlib
from collections.abc import Sequence
from statistics import median_high

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import shape_with_side, thumbnail
from facesynth.base.photos import Photo
from facesynth.base.progress import Report, counted


def thumbnails(images: Sequence[Image], side: int, report: Report) -> Floats:
    """Images of one shape, made small: (photos, height, width, 3), from 0 to 255."""
    shape = shape_with_side(side, images[0].shape)
    small = [thumbnail(image, shape) for image in counted(images, "Comparing the photos", report)]
    return np.array(small, dtype=np.float32)


def checksum(image: Image) -> int:
    return zlib.crc32(np.ascontiguousarray(image).data)


def in_order_of_pixels(photos: Sequence[Photo], report: Report) -> list[Photo]:
    """An order that owes nothing to the given one, so that no later tie or rounding does."""
    sums = {p: checksum(p.pixels) for p in counted(photos, "Checking the photos", report)}
    return sorted(photos, key=sums.__getitem__)


def median_of(stack: Floats) -> Floats:
    """The median along the first axis. Over so few values, sorting beats `np.median`."""
    ranked = np.sort(stack, axis=0)
    return np.asarray((ranked[len(stack) // 2] + ranked[(len(stack) - 1) // 2]) / 2)


def usual_side(images: Sequence[Image] | Sequence[Floats]) -> int:
    """The median of the pictures' longer sides, in pixels."""
    return int(median_high(max(image.shape) for image in images))
