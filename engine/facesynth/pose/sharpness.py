"""How sharp a photo is in each direction."""

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred, grey, shape_with, thumbnail

_PIXELS = 16_000
"""Blur that does not show at this size does not spoil a face."""
_DIRECTIONS = (0, 1), (1, 0), (1, 1), (1, -1)
"""A shaken photo stays sharp across the shake, so each is measured by itself."""
_FINE_SIGMA = 0.7
_COARSER = 3
_EDGE = 7
_NOISE = 1e-4
"""Of grey from 0 to 1. It keeps a blank picture from counting as sharp."""


def sharpness(image: Image) -> Floats:
    """Fine curvature over coarse, along four directions, (4,). Contrast does not change it."""
    levels = grey(thumbnail(image, shape_with(_PIXELS, image.shape)))
    fine, coarse = (_curvature(levels, scale) for scale in (1, _COARSER))
    return np.asarray((fine + _NOISE) / (coarse + 10 * _NOISE))


def _curvature(levels: Floats, scale: int) -> Floats:
    """The root mean square of second differences over `scale` pixels, away from the edges."""
    smooth, (height, width) = blurred(levels, scale * _FINE_SIGMA), levels.shape

    def inner(down: int, across: int) -> Floats:
        return smooth[_EDGE + down : height - _EDGE + down, _EDGE + across : width - _EDGE + across]

    middle, steps = 2 * inner(0, 0), scale * np.array(_DIRECTIONS)
    norms = [cv2.norm(middle, inner(*step) + inner(*-step)) for step in steps]
    return np.asarray(np.array(norms) / np.sqrt(middle.size))
