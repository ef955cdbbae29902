"""How alike the subject looks in two frames, and how sharp it is in one."""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred, resized

SAME_VIEW = 0.25
"""The distance between two views of a head that are a few degrees apart."""

_SIDE, _MARGIN, _SHIFT = 32, 6, 2
"""Pixels: a crop's size, what is left off each side, and how far the subject may have moved."""
_SMOOTHING = 0.6


def distances(crops: Sequence[Image]) -> Floats:
    """(frames, frames): √(2 − 2r), where r is the best correlation under a small shift."""
    small = np.array(
        [blurred(resized(crop, (_SIDE, _SIDE)).astype(np.float32), _SMOOTHING) for crop in crops]
    )
    middle = _normalized(small, _MARGIN, _MARGIN)
    offsets = range(_MARGIN - _SHIFT, _MARGIN + _SHIFT + 1)
    best = np.eye(len(crops), dtype=np.float32)
    for top, left in product(offsets, offsets):
        np.maximum(best, middle @ _normalized(small, top, left).T, out=best)
    return np.asarray(np.sqrt((2 - best - best.T).clip(0)))


def _normalized(small: Floats, top: int, left: int) -> Floats:
    """A round window of each picture, (frames, pixels), with a mean of 0 and a length of 1."""
    side = _SIDE - 2 * _MARGIN
    squares = np.linspace(-1, 1, side + 2, dtype=np.float32)[1:-1] ** 2
    window = (1 - squares - squares[:, None]).clip(0).ravel()
    levels = small[:, top : top + side, left : left + side].reshape(len(small), -1)
    levels = (levels - (levels @ window / window.sum())[:, None]) * np.sqrt(window)
    return np.asarray(levels / (np.linalg.norm(levels, axis=1, keepdims=True) + 1e-3))


def sharpness(crop: Image) -> float:
    """The strength of fine detail in the middle of a crop, relative to its contrast."""
    quarter = len(crop) // 4
    middle = crop[quarter:-quarter, quarter:-quarter]
    return (cv2.norm(cv2.Laplacian(middle, cv2.CV_16S, ksize=3)) + 1) / (float(middle.std()) + 1)
