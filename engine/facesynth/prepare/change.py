"""Where photos of one frame differ, and a box round the strongest part of such a map."""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.imaging import blurred, shape_with_side, thumbnail
from facesynth.base.photos import Box
from facesynth.base.progress import Report, counted
from facesynth.prepare.exposure import equally_exposed
from facesynth.prepare.stacks import checksum, median_of

SIDE = 128
"""The longer side, in pixels, at which even a distant head is several pixels wide."""
MOST_PHOTOS = 48
"""More than this show nothing new about where the subject is."""
LARGEST_CHANGE = 40
"""Levels, of 255. A change is capped at this, so that a pale cheek counts as much as dark hair."""
ODD = 4.0
"""A photo that changes this many times more than the upper quartile is spoiled, and is ignored."""
NOISE_QUANTILE, SHARE_OF_PEAK, LEAST_CHANGE = 0.1, 0.2, 1.0
"""A pixel changes if it tops the quietest tenth by a fifth of the peak, and by one level."""
GAP = 5
"""Pixels. Patches that are this near to each other belong together."""
MINOR = 0.25
"""A patch with less than this share of the largest one's weight is something else, like a clock."""
PADDING = 4
"""Pixels round every box, for what is too thin to show at `SIDE`."""


def sample(images: Sequence[Image], report: Report) -> list[Image]:
    """Thumbnails of at most `MOST_PHOTOS`: the same ones, in one order, for any given order."""
    shape = shape_with_side(SIDE, images[0].shape)
    small = [thumbnail(image, shape) for image in counted(images, "Finding the subject", report)]
    return sorted(small, key=checksum)[:MOST_PHOTOS]


def change_map(thumbnails: Sequence[Image]) -> Floats:
    """(height, width): each pixel's RMS distance from its usual colour, in levels of 255.

    What a slip of half a pixel would explain does not count.
    """
    photos = equally_exposed(np.array(thumbnails, dtype=np.float32))
    usual, around = median_of(photos), np.ones((3, 3), dtype=np.uint8)
    low, high = (usual + cv2.erode(usual, around)) / 2, (usual + cv2.dilate(usual, around)) / 2
    red, green, blue = np.moveaxis(np.maximum(low - photos, photos - high), 3, 0)
    squares = np.maximum(np.maximum(red, green), blue).clip(0, LARGEST_CHANGE) ** 2
    totals = squares.sum(axis=(1, 2))
    return blurred(np.sqrt(squares[totals <= ODD * np.quantile(totals, 0.75)].mean(axis=0)), 1)


def changing(change: Floats) -> Mask:
    """The pixels of a `change_map` that stand out from its noise."""
    noise = np.quantile(change, NOISE_QUANTILE)
    return np.asarray(change > noise + max(SHARE_OF_PEAK * (change.max() - noise), LEAST_CHANGE))


def box_around(chosen: Mask, weights: Floats, margin: float) -> Box:
    """The box round the main patches of chosen pixels, plus that share of its size on each side."""
    if not chosen.any():
        return Box()
    _, patches = cv2.connectedComponents(cv2.dilate(chosen.astype(np.uint8), np.ones((GAP, GAP))))
    totals = np.bincount(patches[chosen], weights=weights[chosen])
    main = np.flatnonzero(totals > MINOR * totals.max())
    rows, columns = np.nonzero(chosen & np.isin(patches, main))
    height, width = chosen.shape
    room = margin * max(np.ptp(rows), np.ptp(columns)) + PADDING
    left, right = (columns.min() - room) / width, (columns.max() + 1 + room) / width
    top, bottom = (rows.min() - room) / height, (rows.max() + 1 + room) / height
    return Box(*np.clip([left, top, right, bottom], 0, 1).tolist())
