"""Match the exposure and white balance of photos that are in one frame."""

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.prepare.stacks import median_of

DARKEST, BRIGHTEST = 12, 250
"""Beyond these levels a pixel is noise or clipped, and says nothing of the exposure."""
ROUNDS = 2
"""The usual photo is found again once the first gains have brought the photos together."""


def gains(thumbnails: Floats) -> Floats:
    """The factors, (photos, 3), that bring each of (photos, height, width, 3) to the usual photo.

    The median ratio is the background's: the head errs both ways, the background hardly at all.
    """
    levels = np.log(thumbnails.reshape(len(thumbnails), -1, 3) + 1)
    usual = median_of(levels)
    usable = (usual.min(axis=1) > np.log(DARKEST)) & (usual.max(axis=1) < np.log(BRIGHTEST))
    if usable.any():
        levels = levels[:, usable]
    log_gains = np.zeros_like(levels[:, 0])
    for _ in range(ROUNDS):
        log_gains = median_of((median_of(levels + log_gains[:, None]) - levels).swapaxes(0, 1))
    return np.asarray(np.exp(log_gains))


def equally_exposed(thumbnails: Floats) -> Floats:
    """(photos, height, width, 3) with their `gains`, for which a ninth of the pixels is enough."""
    return np.asarray(thumbnails * gains(thumbnails[:, ::3, ::3])[:, None, None])


def exposed(image: Image, gain: Floats) -> Image:
    """The image with one factor for each colour, (3,)."""
    return np.asarray(cv2.transform(image, np.diag(gain)))
