"""Keep a head whole where it reaches beyond the part of the frame that every photo covers.

The frame is widened to take it in. A photo that falls short of the new edge repeats its own.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Mask
from facesynth.base.progress import Report, counted
from facesynth.prepare.exposure import gains
from facesynth.prepare.frame import (
    Placement,
    Rectangle,
    covered,
    cut_out,
)
from facesynth.prepare.stacks import median_of

SIDE = 96
CHANGE = 25
"""A pixel that is this many levels from its usual colour shows something that moves."""
ROOM = 2
"""Pixels left round the head, at `SIDE`."""


def widened(
    shared: Rectangle, images: Sequence[Image], placements: Sequence[Placement], report: Report
) -> Rectangle:
    """The shared view, grown sideways and upwards to hold the head, within the usual frame."""
    height, width = np.median([np.divide(i.shape[:2], max(i.shape)) for i in images], axis=0)
    whole = Rectangle(-complex(width, height) / 2, complex(width, height) / 2)
    photos = list(zip(images, placements, strict=True))
    small = [cut_out(*photo, whole, SIDE) for photo in counted(photos, "Finding the head", report)]
    inside = np.array([covered(*photo, whole, SIDE) for photo in photos])
    rows, columns = np.nonzero(_head(np.array(small, np.float32), inside))
    if not rows.size:
        return shared
    left, right = (np.array([columns.min() - ROOM, columns.max() + 1 + ROOM]) / SIDE).clip(0, width)
    top = max(rows.min() - ROOM, 0) / SIDE
    low, high = shared
    return Rectangle(
        complex(min(low.real, left - width / 2), min(low.imag, top - height / 2)),
        complex(max(high.real, right - width / 2), high.imag),
    )


def _head(photos: Floats, inside: Mask) -> Mask:
    """The largest patch that moves, without the shoulders, which run out of any frame."""
    photos = photos * gains(photos[:, ::3, ::3])[:, None, None]
    usual = median_of(photos[:: 1 + len(photos) // 48])
    differs = inside & (np.abs(photos - usual).max(axis=3) > CHANGE)
    # An edge that is slightly out of line differs only along a thin strip.
    solid = [cv2.morphologyEx(d.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3))) for d in differs]
    moving = np.max(solid, axis=0)[: 3 * photos.shape[1] // 4]
    _, parts = cv2.connectedComponents(moving)
    return np.asarray(
        (moving > 0) & (parts == np.bincount(parts[moving > 0], minlength=1).argmax())
    )
