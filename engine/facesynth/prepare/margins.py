"""Keep the subject whole where it reaches beyond the part of the frame that every photo covers.

The frame is widened to take it in. A photo that falls short of the new edge repeats its own.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Image, Mask
from facesynth.base.imaging import shape_with_side, thumbnail
from facesynth.base.photos import Box
from facesynth.base.progress import Report, counted
from facesynth.prepare.camera import Lock
from facesynth.prepare.exposure import equally_exposed
from facesynth.prepare.frame import Rectangle, covered, cut_out
from facesynth.prepare.stacks import median_of
from facesynth.prepare.subject import find_subject

SIDE = 96
"""The longer side, in pixels, at which the head is looked for."""
CHANGE = 25
"""A pixel that is this many levels, of 255, from its usual colour shows something that moves."""
ROOM = 2
"""Pixels left round the head."""
ABOVE_SHOULDERS = 3 / 4
"""Shoulders run out of any frame, so only this upper share of the height is kept whole."""


def widened(shared: Rectangle, images: Sequence[Image], lock: Lock, report: Report) -> Rectangle:
    """The shared rectangle, grown to hold the subject, but not beyond the usual frame."""
    height, width = np.median([np.divide(i.shape[:2], max(i.shape)) for i in images], axis=0)
    whole = Rectangle(-complex(width, height) / 2, complex(width, height) / 2)
    photos = [
        (thumbnail(image, shape_with_side(SIDE, image.shape)), at)
        for image, at in zip(
            counted(images, "Finding the head", report), lock.placements, strict=True
        )
    ]
    views = [cut_out(*photo, whole, SIDE) for photo in photos]
    if lock.is_on_subject:
        box: Box | None = find_subject(views, report, margin=0)
    else:
        box = _head(views, np.array([covered(*photo, whole, SIDE) for photo in photos]))
    if box is None:
        return shared
    if box.bottom == 1:
        box = box._replace(bottom=box.top + ABOVE_SHOULDERS * (1 - box.top))
    left, top, right, bottom = (np.array(box) - 0.5) * (width, height, width, height)
    low, high = shared
    return Rectangle(
        complex(min(low.real, left), min(low.imag, top)),
        complex(max(high.real, right), max(high.imag, bottom)),
    )


def _head(views: Sequence[Image], inside: Mask) -> Box | None:
    """The largest patch that moves in any view, where `inside`, (views, height, width), is set."""
    photos = equally_exposed(np.array(views, np.float32))
    differs = inside & (np.abs(photos - median_of(photos)).max(axis=3) > CHANGE)
    # An edge that is slightly out of line differs only along a thin strip.
    solid = [cv2.morphologyEx(d.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3))) for d in differs]
    height, width = inside.shape[1:]
    moving = np.max(solid, axis=0)[: int(ABOVE_SHOULDERS * height)]
    _, _, patches, _ = cv2.connectedComponentsWithStats(moving)
    if len(patches) == 1:
        return None
    x, y, across, down, _ = max(patches[1:], key=lambda patch: int(patch[cv2.CC_STAT_AREA]))
    edges = np.array([x - ROOM, y - ROOM, x + across + ROOM, y + down + ROOM])
    return Box(*(edges / (width, height, width, height)).clip(0, 1).tolist())
