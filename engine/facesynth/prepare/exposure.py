"""Match the exposure and white balance of photos that are in one frame."""

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.prepare.frame import usual_values


def gains(thumbnails: Floats) -> Floats:
    """For each of (photos, height, width, 3), the factors that bring it to the usual photo.

    The median ratio is the background's: the head errs both ways, the background hardly at all.
    """
    levels = np.log(thumbnails.reshape(len(thumbnails), -1, 3) + 1)
    usual = usual_values(levels)
    usable = (usual.min(axis=1) > np.log(12)) & (usual.max(axis=1) < np.log(250))
    if usable.any():
        levels = levels[:, usable]
    lift = np.zeros_like(levels[:, 0])
    for _ in range(2):
        lift = usual_values((usual_values(levels + lift[:, None]) - levels).swapaxes(0, 1))
    return np.asarray(np.exp(lift))


def exposed(image: Image, gain: Floats) -> Image:
    return np.asarray(cv2.transform(image, np.diag(gain)))
