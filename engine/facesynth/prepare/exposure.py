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
    levels = _log_levels(thumbnails)
    usual = median_of(levels)
    usable = (usual.min(axis=1) > np.log(DARKEST)) & (usual.max(axis=1) < np.log(BRIGHTEST))
    return _median_gains(levels[:, usable] if usable.any() else levels)


def equally_exposed(thumbnails: Floats) -> Floats:
    """(photos, height, width, 3), scaled so that most pixels match the usual photo's.

    Clipped pixels count too, so a white backdrop stays white. A ninth of all pixels is enough.
    """
    factors = _median_gains(_log_levels(thumbnails[:, ::3, ::3]))
    return np.asarray(thumbnails * factors[:, None, None])


def exposed(image: Image, gain: Floats) -> Image:
    """The image with one factor for each colour, (3,)."""
    return np.asarray(cv2.transform(image, np.diag(gain)))


def _log_levels(thumbnails: Floats) -> Floats:
    """(photos, pixels, 3)."""
    return np.asarray(np.log(thumbnails.reshape(len(thumbnails), -1, 3) + 1))


def _median_gains(levels: Floats) -> Floats:
    log_gains = np.zeros_like(levels[:, 0])
    for _ in range(ROUNDS):
        log_gains = median_of((median_of(levels + log_gains[:, None]) - levels).swapaxes(0, 1))
    return np.asarray(np.exp(log_gains))
