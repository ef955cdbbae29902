"""Carrying a hidden photo into the frame that the other photos got without it."""

from collections.abc import Sequence

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import as_bytes, blurred, grey, resized, shape_with

_PIXELS = 20_000
"""Framings are compared at this size, which is ample for six numbers."""
_STOP = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 30, 1e-6
"""ECC stops after this many rounds, or when the correlation gains less than this."""
_BLURS = 8, 3, 1
"""In pixels, coarse to fine: a wide blur finds a large move, and a narrow one refines it."""


def reframed(photo: Image, guides: Sequence[tuple[Image, Image]]) -> Image:
    """Move and relight a photo as the guides were on average, giving their new shape.

    Each guide is one photo in its old framing, which is this photo's, and in its new one.
    """
    if all(np.array_equal(before, after) for before, after in guides):
        return photo
    height, width = guides[0][1].shape[:2]
    matrix = np.mean([_affine(before, after) for before, after in guides], axis=0)

    def moved(image: Image) -> Floats:
        how = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        found = cv2.warpAffine(image, matrix, (width, height), None, how, cv2.BORDER_REPLICATE)
        return found.astype(np.float32)

    old = np.mean([moved(before).mean(axis=(0, 1)) for before, _ in guides], axis=0)
    new = np.mean([after.mean(axis=(0, 1)) for _, after in guides], axis=0)
    return as_bytes(moved(photo) * (new + 1) / (old + 1))


def _affine(before: Image, after: Image) -> Floats:
    """(2, 3), from pixels of `after` to those of `before` (Evangelidis and Psarakis's ECC)."""
    shape = shape_with(_PIXELS, after.shape)
    old, new = (resized(grey(image), shape) for image in (before, after))
    matrix = np.eye(2, 3, dtype=np.float32)
    for sigma in _BLURS:
        pair = blurred(new, sigma), blurred(old, sigma)
        try:
            cv2.findTransformECC(*pair, matrix, cv2.MOTION_AFFINE, _STOP)
        except cv2.error as error:
            raise FaceSynthError(
                "Without the hidden photo the others are framed too differently to compare. "
                "Try again without steadying (--align off)."
            ) from error
    small = np.vstack([matrix, [0, 0, 1]])
    return np.asarray(_scaling(shape, before.shape) @ small @ _scaling(after.shape, shape))[:2]


def _scaling(source: tuple[int, ...], target: tuple[int, ...]) -> Floats:
    x, y = target[1] / source[1], target[0] / source[0]
    return np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
