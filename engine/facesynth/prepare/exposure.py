"""Match the exposure and white balance of photos that are in one frame."""

import cv2
import numpy as np

from facesynth.arrays import Floats, Image


def gains(thumbnails: Floats) -> Floats:
    """For each of (photos, height, width, 3), the factors that bring it to the usual photo.

    The median ratio is the background's: the head errs both ways, the background hardly at all.
    """
    levels = np.log(thumbnails.reshape(len(thumbnails), -1, 3) + 1)
    usual = np.median(levels, axis=0)
    usable = (usual.min(axis=1) > np.log(12)) & (usual.max(axis=1) < np.log(250))
    if usable.any():
        levels = levels[:, usable]
    lift = np.zeros_like(levels[:, :1])
    for _ in range(2):
        lift = np.median(np.median(levels + lift, axis=0) - levels, axis=1, keepdims=True)
    return np.asarray(np.exp(lift[:, 0]))


def exposed(image: Image, gain: Floats) -> Image:
    return np.asarray(cv2.transform(image, np.diag(gain)))
