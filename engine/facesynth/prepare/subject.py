"""Find the subject in prepared photos: the part that does not behave as the background does.

Before a still background it is what changes. Before a passing one it is what stays.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred, with_side
from facesynth.base.photos import Box, PhotoSet
from facesynth.base.progress import Report, silent
from facesynth.prepare.change import box_around, change_map, changing, sample
from facesynth.prepare.detail import channel_sum, coarse_detail
from facesynth.prepare.subject_lock import central_weights

MARGIN = 0.06
"""The share of the subject's size that is added on each side."""
QUIET_EDGE, PASSING = 0.25, 0.3
"""The background passes if even the quietest quarter of the frame's edge changes by this share of
the peak change. A head that reaches the edge changes only a part of it."""
EDGE_WIDTH, ABOVE_SHOULDERS = 4, 2 / 3
"""That edge: its width in pixels, and how far down the sides it runs."""
SHAPE_SIDE, SHAPE_SIGMA = 96, 3.0
"""Pixels: the longer side at which shapes are compared, and the size of one shape."""
LEAST_SHAPE, SHARE_OF_PEAK = 0.15, 0.25
"""Unless the middle holds a shape this strong, nothing stays in place: the crop is tight already.
Shapes with this share of the strongest one's strength belong to the subject."""
CROWN = 0.15
"""The top of a head is a level edge, like a shelf, so it is added: this share of the height."""


def find_subject(images: Sequence[Image], report: Report = silent, margin: float = MARGIN) -> Box:
    """The box that holds the subject in all these images of one frame; at worst, the whole frame.

    The order of the images has no effect.
    """
    thumbnails = sample(images, report)
    change = change_map(thumbnails)
    if np.quantile(_edge(change), QUIET_EDGE) <= PASSING * change.max():
        box = box_around(changing(change), change, margin)
    else:
        box = _what_stays(thumbnails, margin)
    # What runs from one side to the other was not told from the background, so its height is moot.
    return Box() if box.right - box.left == 1 else box


def subject_crop(photos: PhotoSet, report: Report = silent) -> Box | None:
    """The crop that fits the subject, in whole per cent, or None if it fills the frame."""
    images = [photo.pixels for photo in photos.photos if not photo.mirror_of]
    per_cent = 100 * np.array(find_subject(images, report))
    box = Box(*(np.append(np.floor(per_cent[:2]), np.ceil(per_cent[2:])) / 100).tolist())
    return None if box == Box() else box


def _what_stays(thumbnails: Sequence[Image], margin: float) -> Box:
    shapes = _shared_shapes(thumbnails)
    if (shapes * central_weights(shapes.shape)).max() < LEAST_SHAPE:
        return Box()
    box = box_around(shapes > SHARE_OF_PEAK * shapes.max(), shapes, margin)
    return box._replace(top=max(box.top - CROWN * (box.bottom - box.top), 0))


def _edge(picture: Floats) -> Floats:
    """(pixels,): the top and the upper sides, where the background shows if anywhere."""
    sides = picture[EDGE_WIDTH : round(ABOVE_SHOULDERS * len(picture))]
    parts = picture[:EDGE_WIDTH], sides[:, :EDGE_WIDTH], sides[:, -EDGE_WIDTH:]
    return np.concatenate(parts, axis=None)


def _shared_shapes(thumbnails: Sequence[Image]) -> Floats:
    """(height, width): how strongly different photos show the same two-dimensional shape there.

    It is Shi and Tomasi's corner measure, √λ_min of the structure tensor, with every product of
    gradients taken between two photos. A shelf that slides along itself also looks the same in all
    of them, but in one direction only.
    """
    details = [coarse_detail(with_side(image, SHAPE_SIDE)) for image in thumbnails]
    across, down = (
        np.array([cv2.Sobel(detail, -1, *axis, scale=1 / 8) for detail in details], np.float32)
        for axis in ((1, 0), (0, 1))
    )
    xx, xy, yy = _between(across, across), _between(across, down), _between(down, down)
    return np.asarray(np.sqrt(np.maximum((xx + yy) / 2 - np.hypot((xx - yy) / 2, xy), 0)))


def _between(first: Floats, second: Floats) -> Floats:
    """Of two (photos, height, width, 3), the local mean of first[i] · second[j] over all i ≠ j."""
    products = first.sum(axis=0) * second.sum(axis=0) - (first * second).sum(axis=0)
    pairs = max(len(first) * (len(first) - 1), 1)
    return blurred(channel_sum(products), SHAPE_SIGMA) / pairs
