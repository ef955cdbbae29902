"""Carrying values forwards along a field, where `warped` fetches them backwards."""

from typing import cast

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import resized
from facesynth.flow.fields import pixel_grid, scaled

_SMALLEST_SIDE = 4
"""Where the pyramid that fills holes ends."""


def splatted(values: Floats, field: Floats) -> Floats:
    """The sum of the values that land on each pixel, when that at p goes to p + field(p).

    `values` is (height, width, channels). Each is shared among the four pixels about its landing
    place, so the result is continuous in the field. What leaves the frame is lost.
    """
    from scipy.sparse import csc_array

    height, width = field.shape[:2]
    # A margin round the frame catches what leaves it.
    stride, count = width + 3, height * width
    across, down = cv2.split(pixel_grid(height, width) + field + 1)
    x, y = across.clip(0, width + 1), down.clip(0, height + 1)
    left, top = np.floor(x), np.floor(y)
    x, y, corner = x - left, y - top, (top * stride + left).astype(np.int32)
    parts = cv2.merge([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y])
    targets = cv2.merge([corner, corner + 1, corner + stride, corner + stride + 1])
    starts = np.arange(0, 4 * count + 1, 4, dtype=np.int32)
    carry = csc_array((parts.ravel(), targets.ravel(), starts), ((height + 3) * stride, count))
    sums = (carry @ values.reshape(count, -1)).reshape(height + 3, stride, -1)
    return np.asarray(sums[1 : height + 1, 1 : width + 1])


def coverage(field: Floats) -> Floats:
    """How many pixels land on each pixel, (height, width). It is 0 in a hole."""
    return splatted(np.ones(field.shape[:2], np.float32), field)[..., 0]


def filled(sums: Floats, weights: Floats, slight: float) -> Floats:
    """`sums / weights`, and where a weight is `slight` or less, the mean of what lies around.

    They are (height, width, channels) and (height, width). This is Gortler et al.'s push-pull.
    """
    if min(weights.shape) <= _SMALLEST_SIDE:
        return scaled(sums, 1 / (weights + np.float32(1e-12)))
    around = filled(cast(Floats, cv2.pyrDown(sums)), cast(Floats, cv2.pyrDown(weights)), slight)
    return scaled(sums + slight * resized(around, weights.shape), 1 / (weights + slight))


def inverted(field: Floats, priority: Floats | None = None) -> Floats:
    """The field that leads back from p + field(p) to p.

    Pixels that land on one spot are averaged by their `priority`, (height, width) and up to 1, as
    in Niklaus and Liu's softmax splatting (2020). Holes are filled from their rims.
    """
    weights = np.ones(field.shape[:2], np.float32) if priority is None else priority
    across, down = cv2.split(field)
    landed = splatted(cast(Floats, cv2.merge([across * weights, down * weights, weights])), field)
    *sums, total = cv2.split(landed)
    return -filled(cast(Floats, cv2.merge(sums)), cast(Floats, total), 1e-5)
