"""Find a small head in a large frame: it is what changes from photo to photo."""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred
from facesynth.base.photos import Box
from facesynth.base.progress import Report
from facesynth.prepare.exposure import gains
from facesynth.prepare.stacks import median_of, thumbnails

SIDE = 128
MARGIN = 0.2
"""The share of the moving part's size that is added on each side."""
LARGEST = 0.3
"""A box that would cover more of the frame than this is not worth having."""


def find_focus(images: Sequence[Image], report: Report) -> Box:
    """The box round what moves in images of one frame, or the whole frame if that is large."""
    sample = thumbnails(images[:: 1 + len(images) // 48], SIDE, report)
    change = _change(sample * gains(sample[:, ::3, ::3])[:, None, None])
    noise = np.quantile(change, 0.1)
    moving = change > noise + max(0.2 * (change.max() - noise), 1)
    if not moving.any():
        return Box()
    _, parts = cv2.connectedComponents(cv2.dilate(moving.astype(np.uint8), np.ones((5, 5))))
    weights = np.bincount(parts[moving], weights=change[moving])
    rows, columns = np.nonzero(
        moving & np.isin(parts, np.flatnonzero(weights > 0.25 * weights.max()))
    )
    height, width = change.shape
    margin = MARGIN * max(np.ptp(rows), np.ptp(columns)) + 4
    left, right = (columns.min() - margin) / width, (columns.max() + 1 + margin) / width
    top, bottom = (rows.min() - margin) / height, (rows.max() + 1 + margin) / height
    box = Box(*np.clip([left, top, right, bottom], 0, 1).tolist())
    return box if (box.right - box.left) * (box.bottom - box.top) < LARGEST else Box()


def _change(photos: Floats) -> Floats:
    """How far each pixel strays from its usual colour, beyond what a slight slip would explain."""
    usual = median_of(photos)
    around = np.ones((3, 3), dtype=np.uint8)
    low, high = (usual + cv2.erode(usual, around)) / 2, (usual + cv2.dilate(usual, around)) / 2
    channels = (np.moveaxis(np.maximum(low - photo, photo - high), 2, 0) for photo in photos)
    excess = [reduce(np.maximum, each).clip(0, 40) for each in channels]
    return blurred(np.sqrt(np.square(excess).mean(axis=0)), 1)
