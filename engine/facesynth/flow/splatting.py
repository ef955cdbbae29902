"""Carrying values forwards along a field, where `warped` fetches them backwards."""

from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import resized
from facesynth.flow.fields import pixel_grid

_SMALLEST_SIDE = 4
"""Where the pyramid that fills holes ends."""
_HOLE = 1e-5
"""A pixel on which less weight lands than this is filled in."""
_NOTHING = np.float32(1e-20)


def splatted(values: Floats, field: Floats) -> Floats:
    """The sum of the values that land on each pixel, when that at p goes to p + field(p).

    `values` is (height, width, channels). Each is shared among the four pixels about its landing
    place, so the result is continuous in the field. What leaves the frame is lost.
    """
    from scipy.sparse import csc_array

    height, width = field.shape[:2]
    # A margin round the frame catches what leaves it.
    stride, count = width + 3, height * width
    across, down = cv2.split(pixel_grid(height, width) + field)
    x, y = across.clip(-1, width) + 1, down.clip(-1, height) + 1
    left, top = np.floor(x), np.floor(y)
    x, y, corner = x - left, y - top, (top * stride + left).astype(np.int32)
    both = x * y
    right, below = x - both, y - both
    parts = cv2.merge([1 - x - below, right, below, both])
    targets = cv2.merge([corner, corner + 1, corner + stride, corner + stride + 1])
    starts = np.arange(0, 4 * count + 1, 4, dtype=np.int32)
    carry = csc_array((parts.ravel(), targets.ravel(), starts), ((height + 3) * stride, count))
    sums = (carry @ values.reshape(count, -1)).reshape(height + 3, stride, -1)
    return np.asarray(sums[1 : height + 1, 1 : width + 1])


def coverage(field: Floats) -> Floats:
    """How many pixels land on each pixel, (height, width). It is 0 in a hole."""
    return splatted(np.ones(field.shape[:2], np.float32), field)[..., 0]


def weighted(field: Floats, weights: Floats) -> Floats:
    """A field and its weights (height, width) as (w x, w y, w, w), which can be summed or blurred.

    OpenCV and SciPy are quicker on four channels than on three.
    """
    across, down = cv2.split(field)
    return cast(Floats, cv2.merge([across * weights, down * weights, weights, weights]))


def filled(sums: Floats, slight: float) -> Floats:
    """The field of these `weighted` sums, and where a weight is `slight`, the mean around.

    This is Gortler et al.'s push-pull (1996).
    """
    pyramid = [sums]
    while min(pyramid[-1].shape[:2]) > _SMALLEST_SIDE and _has_holes(pyramid[-1], slight):
        pyramid.append(cast(Floats, cv2.pyrDown(pyramid[-1])))
    total = pyramid.pop()
    while pyramid:
        finer, weights = pyramid.pop(), total[..., 2] + _NOTHING
        around = resized(total / cast(Floats, cv2.merge([weights] * 4)), finer.shape)
        total = cast(Floats, cv2.scaleAdd(around, slight, finer))
    # As complex numbers, x and y are scaled in one pass.
    field = total.view(np.complex64)[..., 0] * (1 / (total[..., 2] + _NOTHING))
    return field.view(np.float32).reshape(*field.shape, 2)


def _has_holes(sums: Floats, slight: float) -> bool:
    """Whether what lies around would count for a thousandth anywhere."""
    return bool(sums[..., 2].min() < 1000 * slight)


def inverted(field: Floats, priority: Floats | None = None) -> Floats:
    """The field that leads back from p + field(p) to p.

    Pixels that land on one spot are averaged by their `priority`, (height, width) and up to 1, as
    in Niklaus and Liu's softmax splatting (2020). Holes are filled from their rims.
    """
    weights = np.ones(field.shape[:2], np.float32) if priority is None else priority
    return filled(splatted(weighted(-field, weights), field), _HOLE)
